"""Taking a haul: what it costs in hearts, shields and potions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.cubes import Kind
from scoring.dungeon_drop.hero import Hero, Wound
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.kinds import DAMAGE, TREASURE, Piece, damage_of
from scoring.text import Text, ntext, text


@dataclass(frozen=True, slots=True)
class Spend:
    """What a hero discards in order to take a haul."""

    shields: int = 0
    potions: int = 0


def take(hero: Hero, haul: Sequence[Piece], spend: Spend, rules: HouseRules = STANDARD) -> Hero:
    """The hero after spending and then taking `haul`. Ask `refusal` whether that is allowed.

    Potions lift the monsters that cover the most hearts.
    """
    lifted = sorted(hero.wounds, key=lambda wound: -wound.hearts)[: spend.potions]
    wounds = list(hero.wounds)
    for wound in lifted:
        wounds.remove(wound)
    fresh = _shielded(haul, spend.shields, rules)
    stash = _without(_without(hero.stash, Kind.SHIELD, spend.shields), Kind.POTION, spend.potions)
    return replace(
        hero,
        stash=(*stash, *(piece for piece in haul if piece.kind in TREASURE)),
        wounds=(*wounds, *(wound for wound in fresh if wound.hearts)),
        beside=(
            *hero.beside,
            *(wound.monster for wound in lifted),
            *(wound.monster for wound in fresh if not wound.hearts),
        ),
    )


def cheapest_spend(hero: Hero, haul: Sequence[Piece], rules: HouseRules = STANDARD) -> Spend | None:
    """The fewest shields and potions that allow `haul`, or None if no number does.

    Of equally cheap ways it picks the one that leaves the most hearts, then the most shields.
    """
    dragons = _dragons(haul)
    if not dragons and damage_of(haul) < hero.hearts:
        return Spend()
    lifts = sorted((wound.hearts for wound in hero.wounds), reverse=True)[: hero.potions]
    ways = []
    for shields in range(dragons, min(hero.shields, _useful_shields(haul, rules)) + 1):
        hearts = hero.hearts - sum(wound.hearts for wound in _shielded(haul, shields, rules))
        potions = 0
        while hearts < 1 and potions < len(lifts):
            hearts += lifts[potions]
            potions += 1
        if hearts >= 1:
            ways.append((shields + potions, -hearts, shields, potions))
    return Spend(*min(ways)[2:]) if ways else None


def refusal(
    hero: Hero, haul: Sequence[Piece], spend: Spend, rules: HouseRules = STANDARD
) -> Text | None:
    """Why the hero may not take `haul` with this `spend`, or None if they may."""
    if not (0 <= spend.shields <= hero.shields and 0 <= spend.potions <= hero.potions):
        return text("Only shields and potions held before this loot can be spent on it.")
    if spend.potions > len(hero.wounds):
        return text("A potion needs a monster on the hearts to lift.")
    if spend.shields > _useful_shields(haul, rules):
        return text("That is more shields than these monsters call for.")
    if spend.shields < _dragons(haul):
        return text("It takes a shield to face the dragon.")
    if take(hero, haul, spend, rules).hearts < 1:
        return ntext(
            "%(num)d damage would take your last heart.",
            "%(num)d damage would take your last heart.",
            damage_of(haul),
        )
    return None


def why_not_allowed(hero: Hero, haul: Sequence[Piece], rules: HouseRules = STANDARD) -> Text | None:
    """Why the hero may not take `haul` whatever they spend, or None if they may."""
    everything = Spend(
        min(hero.shields, _useful_shields(haul, rules)), min(hero.potions, len(hero.wounds))
    )
    return refusal(hero, haul, everything, rules)


def _shielded(haul: Sequence[Piece], shields: int, rules: HouseRules) -> list[Wound]:
    """The haul's monsters, strongest first, with the hearts that each covers after shields."""
    monsters = sorted((kind for kind, _ in haul if kind in DAMAGE), key=lambda kind: -DAMAGE[kind])
    hearts = [DAMAGE[monster] for monster in monsters]
    if rules.shield_stops_monster:
        hearts = [0 if place < shields else each for place, each in enumerate(hearts)]
    else:
        for place in range(min(shields, _dragons(haul))):
            hearts[place] -= 1
            shields -= 1
        # The weakest first: few big wounds leave more for a later potion to heal.
        for place in reversed(range(len(hearts))):
            stopped = min(shields, hearts[place])
            hearts[place] -= stopped
            shields -= stopped
    return list(map(Wound, monsters, hearts))


def _useful_shields(haul: Sequence[Piece], rules: HouseRules) -> int:
    if rules.shield_stops_monster:
        return sum(kind in DAMAGE for kind, _ in haul)
    return damage_of(haul)


def _dragons(haul: Sequence[Piece]) -> int:
    return sum(kind is Kind.DRAGON for kind, _ in haul)


def _without(stash: Sequence[Piece], kind: Kind, count: int) -> list[Piece]:
    gone = [place for place, piece in enumerate(stash) if piece.kind is kind][:count]
    return [piece for place, piece in enumerate(stash) if place not in gone]
