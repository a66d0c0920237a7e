"""Whether what has left a watched table is a haul beyond doubt, and what to ask if it is not."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from scoring.corrections import Dungeon
from scoring.cubes import Cube, Kind
from scoring.dungeon_drop.game.events import NO_SPEND
from scoring.dungeon_drop.game.spending import completed_spend
from scoring.dungeon_drop.game.state import State
from scoring.dungeon_drop.house_rules import Walls
from scoring.dungeon_drop.kinds import LOOT, Piece, kind_name, pieces_of, size_nearest
from scoring.dungeon_drop.loot import Spend, refusal, why_not_allowed
from scoring.dungeon_drop.rooms import Room, find_rooms
from scoring.dungeon_drop.watching.second_look import as_loot
from scoring.dungeon_drop.watching.turns import Loot
from scoring.text import Text, text
from scoring.tracking.changes import room_emptied

NOTHING_GONE = text("More cubes were dropped, but none was seen to go.")
NO_DROP = text("No cubes were seen to be dropped for this turn.")
NO_ROOM = text("What has gone is not one room.")
PART_OF_A_ROOM = text("That is only part of a room so far.")
STRAYED = text("A cube now lies beyond the pillars. It may have been taken, or only flicked.")
UNEXPLAINED = text("A cube that was not seen in the dungeon may have been taken too.")
PILLAR_GONE = text("One cube that has gone looked like a pillar.")
SPENDING = text("Shields or potions may be spent on this haul.")
PAWNS = text("A pawn may have stood in the room.")


@dataclass(frozen=True, slots=True)
class Haul:
    """The likeliest `pieces`, and the `room` that they fit. With a `doubt`, the players must say.

    If the doubt is of one cube's kind, `otherwise` has its other kind and the haul with that.
    """

    pieces: tuple[Piece, ...]
    room: Room | None = None
    doubt: Text | None = None
    otherwise: tuple[Kind, tuple[Piece, ...]] | None = None


def haul_seen(loot: Loot, floor: Dungeon, walls: Walls) -> Haul | None:
    """What was taken, going by the `floor` as the players have corrected it. None, if nothing."""

    def ids(numbers: Set[int]) -> set[int]:
        return {at for at, n in enumerate(loot.floor.numbers) if n in numbers} - floor.left_out

    taken, strayed = ids(loot.taken), ids(loot.strayed)
    if not (taken or strayed):
        return Haul((), doubt=NOTHING_GONE) if loot.over else None
    settled = as_loot({at: floor.table.cubes[at] for at in taken}, loot.stashed)
    taken, no_cubes = set(settled), taken - settled.keys()
    cubes = tuple(settled.get(at, cube) for at, cube in enumerate(floor.table.cubes))
    rooms = find_rooms(replace(floor.table, cubes=cubes), walls, floor.left_out | no_cubes)
    # The camera cannot see a cube go that only the players saw, nor one that is not there.
    aside = ids(loot.moved) | floor.added | {at for at, cube in enumerate(cubes) if cube.maybe}
    # A lone cube is not the start of a stash if the rest of the loot was seen to reach one.
    if strayed and not loot.stashed and (room := room_emptied(rooms, taken | strayed, aside)):
        return Haul(_pieces(cubes, taken | strayed), room, STRAYED)
    if not taken:
        return Haul((), doubt=NOTHING_GONE) if loot.over else None
    room = room_emptied(rooms, taken, aside | strayed)
    if room and (added := floor.added.intersection(room.cubes)):
        return Haul(_pieces(cubes, taken | added), room, UNEXPLAINED)
    haul = Haul(_pieces(cubes, taken), room)
    if doubtful := [at for at in sorted(taken) if cubes[at].unsure or cubes[at].kind not in LOOT]:
        at = min(doubtful, key=lambda at: cubes[at].confidence)
        if floor.table.cubes[at].kind is Kind.PILLAR:
            return replace(haul, doubt=PILLAR_GONE)
        return _doubted(haul, cubes, taken, at)
    if room is None:
        part = any(taken <= {*each.cubes, *each.close_calls} for each in rooms)
        return replace(haul, doubt=PART_OF_A_ROOM if part and not loot.over else NO_ROOM)
    return replace(haul, doubt=UNEXPLAINED) if loot.unexplained else haul


def choice_in(haul: Haul, loot: Loot, state: State) -> Text | None:
    """What the player whose turn it is must still decide about a haul that was seen for sure."""
    (seat,) = state.waiting_for
    hero, rules = state.players[seat].hero, state.setup.house_rules
    if state.turns and not loot.dropped:
        return NO_DROP
    if reason := why_not_allowed(hero, haul.pieces, rules):
        return text("%(reason)s Put the cubes back, and take another room.", reason=reason)
    if spends_for(haul, state):
        return SPENDING
    return PAWNS if state.setup.advanced else None


def spends_for(haul: Haul, state: State) -> tuple[Spend, ...]:
    """The ways to pay for a haul, if any of them spends anything.

    Each has the fewest potions for its shields: a potion that is not needed now is as good later.
    """
    (seat,) = state.waiting_for
    hero, rules = state.players[seat].hero, state.setup.house_rules
    if why_not_allowed(hero, haul.pieces, rules):
        return ()
    ways = (completed_spend(hero, haul.pieces, rules, shields=n) for n in range(hero.shields + 1))
    spends = tuple(way for way in ways if refusal(hero, haul.pieces, way, rules) is None)
    return () if spends == (NO_SPEND,) else spends


def _doubted(haul: Haul, cubes: Sequence[Cube], taken: Set[int], at: int) -> Haul:
    cube = cubes[at]
    doubt = text("One cube that has gone was hard to read: %(kind)s?", kind=kind_name(cube.kind))
    if (kind := cube.runner_up) is None or kind not in LOOT:
        return replace(haul, doubt=doubt)
    other = (*_pieces(cubes, taken - {at}), Piece(kind, size_nearest(kind, cube.size)))
    return replace(haul, doubt=doubt, otherwise=(kind, other))


def _pieces(cubes: Sequence[Cube], ids: Set[int]) -> tuple[Piece, ...]:
    return pieces_of(cubes[at] for at in sorted(ids))
