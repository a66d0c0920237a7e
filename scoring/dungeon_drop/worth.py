"""What a haul is worth to a hero, in points, counting what it leads to.

The weights are estimates. Changing one alone moved `benchmarks.advice` by less than its noise.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.cubes import Kind
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.kinds import Piece, damage_of
from scoring.dungeon_drop.outlook import Outlook

CHEST_ROLL = 3.5  # Points: the mean of a die.

# Outside a game, in points. An odd key or chest must stay under half a roll, or else finding its
# partner could lower a value.
_ODD_ONE, _SUPPLY, _DAMAGE = 1.0, 0.5, 0.5

# In a game. The chance that one later turn brings a cube that the hero is looking for:
FIND_CHANCE = 0.4
# Points lost on each later turn by a hero who can take no damage at all, and the hearts that
# halve that loss.
FRAILTY, HEARTS_TO_HALVE = 2.0, 2.0
DRAGON_CHANCE = 1.0  # Points a later turn for being fit to take a dragon that is on the table.
TURN_ORDER = 1.0  # Points for playing before every rival rather than after them.
# Treasure cubes that a rival's turn adds, and how far off that guess usually is.
_USUAL_HAUL, _HAUL_SPREAD = 5.0, 1.5


@dataclass(frozen=True, slots=True)
class Worth:
    """Sure `points`, and an estimate of each other thing. A haul's worth is after less before."""

    points: int
    chests: float = 0
    safety: float = 0
    sets: float = 0
    turn_order: float = 0

    def __sub__(self, other: "Worth") -> "Worth":
        return Worth(*(getattr(self, part) - getattr(other, part) for part in self.__slots__))

    @property
    def total(self) -> float:
        return self.points + self.chests + self.safety + self.sets + self.turn_order


def worth_now(hero: Hero) -> Worth:
    """What a hero's holdings are worth outside a game: more for every point, key and chest."""
    keys, chests = hero.keys, hero.chests
    odd_ones = _ODD_ONE * math.sqrt(abs(keys - chests))
    return Worth(hero.points, chests=CHEST_ROLL * min(keys, chests) + odd_ones)


def safety_now(haul: Sequence[Piece]) -> float:
    """Outside a game, a flat price for damage, so that equal damage never outweighs a point."""
    supplies = sum(kind in (Kind.POTION, Kind.SHIELD) for kind, _ in haul)
    return _SUPPLY * supplies - _DAMAGE * damage_of(haul)


def worth_ahead(hero: Hero, outlook: Outlook, dragon_waits: bool) -> Worth:
    """What a hero's holdings are worth in a game. `dragon_waits` if one stays on the table."""
    turns = outlook.turns_left
    return Worth(
        hero.points,
        chests=_chests(hero, turns),
        safety=_safety(hero, turns, dragon_waits),
        sets=_begun_sets(hero, turns),
        turn_order=_turn_order(hero, outlook),
    )


def _chance_to_find(cubes: int, turns: int) -> float:
    return (1 - (1 - FIND_CHANCE) ** turns) ** cubes


def _chests(hero: Hero, turns: int) -> float:
    """The chests that the hero can open, and those whose other half may yet turn up."""
    keys, chests = hero.keys, hero.chests
    later = sum(_chance_to_find(nth + 1, turns) for nth in range(abs(keys - chests)))
    return CHEST_ROLL * (min(keys, chests) + later)


def _safety(hero: Hero, turns: int, dragon_waits: bool) -> float:
    """Hearts are worth only the later rooms that they allow, and so nothing on the last turn."""
    healed = sorted((wound.hearts for wound in hero.wounds), reverse=True)[: hero.potions]
    spare = max(0, hero.hearts - 1 + hero.shields + sum(healed) + hero.potions - len(healed))
    fit_for_dragon = dragon_waits and hero.shields > 0 and spare >= 8
    frailty = FRAILTY * math.pow(0.5, spare / (HEARTS_TO_HALVE * max(turns, 1)))
    return turns * (DRAGON_CHANCE * fit_for_dragon - frailty)


def _begun_sets(hero: Hero, turns: int) -> float:
    """Each set's bonus, by the chance of finding the cubes that the next one lacks."""
    worth = 0.0
    for bonus in hero.quest.sets:
        sets = bonus.completed(hero.pieces) + 1
        short = (sets * bonus.kinds.count(kind) - hero.count(kind) for kind in set(bonus.kinds))
        worth += bonus.points * _chance_to_find(sum(max(0, each) for each in short), turns)
    return worth


def _turn_order(hero: Hero, outlook: Outlook) -> float:
    """The share of rivals whom the hero can expect to play before, next round."""
    if not outlook.turns_left or not outlook.rivals:
        return 0
    ahead = 0.0
    for rival in outlook.rivals:
        lead = rival.weight - hero.weight + (0.5 if outlook.initiative < rival.initiative else -0.5)
        if rival.has_played:
            ahead += lead > 0
        else:
            ahead += (1 + math.tanh((lead + _USUAL_HAUL) / (2 * _HAUL_SPREAD))) / 2
    return TURN_ORDER * ahead / len(outlook.rivals)
