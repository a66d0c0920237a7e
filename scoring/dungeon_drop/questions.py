"""Which doubtful cubes are worth a question to the players."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from scoring.cubes import Cube, Kind, Table
from scoring.dungeon_drop.advice import Advisor
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.kinds import size_nearest
from scoring.dungeon_drop.notices import pillars_in
from scoring.dungeon_drop.outlook import Outlook
from scoring.dungeon_drop.rooms import Room, find_rooms, room_between

MAX_DOUBTS = 12  # The least sure are tried. A photo with more doubts than this needs retaking.
# Two boxes. On a larger table, finding the best room for each reading would keep the players
# waiting, so every doubt is taken to matter.
_MOST_CUBES, _MOST_PILLARS = 200, 26


def doubts_that_matter(
    table: Table,
    hero: Hero,
    rules: HouseRules = STANDARD,
    *,
    chosen: Sequence[int] | None = None,
    hints: bool = True,
    outlook: Outlook | None = None,
    left_out: Set[int] = frozenset(),
) -> tuple[int, ...]:
    """The unsure cubes whose other reading would change something, the least sure first.

    That is the legality or haul of the room between the `chosen` corners, or which room is best.
    Without `hints` the best room is not considered, since a question would give it away.
    """
    unsure = [at for at, cube in enumerate(table.cubes) if cube.unsure and at not in left_out]
    if not unsure:
        return ()
    unsure.sort(key=lambda at: table.cubes[at].confidence)
    large = len(table.cubes) > _MOST_CUBES or len(pillars_in(table, left_out)) > _MOST_PILLARS
    if hints and large:
        return tuple(unsure[:MAX_DOUBTS])
    rooms = find_rooms(table, rules.walls, left_out) if hints else []
    advisor = Advisor(table, hero, rules, outlook, left_out)
    advised = min(_best(advisor, rooms), default=None)
    room = None if chosen is None else room_between(table, chosen, rules.walls, left_out)

    def matters(at: int, other: Cube) -> bool:
        walls_move = Kind.PILLAR in (other.kind, table.cubes[at].kind)
        if room and (at in (*room.cubes, *room.blockers) or (at in room.pillars and walls_move)):
            return True
        if not hints:
            return False
        reading = replace(table, cubes=(*table.cubes[:at], other, *table.cubes[at + 1 :]))
        rooms_now = find_rooms(reading, rules.walls, left_out) if walls_move else rooms
        best = _best(advisor.for_table(reading), rooms_now)
        return advised not in best if advised else bool(best)

    # The chosen room's doubts come first, so that none is crowded out by doubts elsewhere.
    in_room = {*room.pillars, *room.cubes, *room.blockers} if room else set()
    tried = sorted(unsure, key=lambda at: at not in in_room)[:MAX_DOUBTS]
    return tuple(
        at for at in tried if any(matters(at, other) for other in _other_readings(table.cubes[at]))
    )


def _best(advisor: Advisor, rooms: list[Room]) -> set[tuple[int, ...]]:
    """The corners of the allowed rooms that tie for first place."""
    ranked = advisor.ranked(room for room in rooms if not room.blockers)
    return {each.room.pillars for each in ranked if each.allowed and each.value == ranked[0].value}


def _other_readings(cube: Cube) -> Iterator[Cube]:
    """The cube as its runner-up or, if it has none, as every other kind.

    What may be no cube is also read as unknown, which counts for as little.
    """
    kinds = [cube.runner_up] if cube.runner_up else list(Kind)
    for kind in dict.fromkeys([*kinds, Kind.UNKNOWN] if cube.maybe else kinds):
        if kind is not cube.kind:
            yield replace(cube, kind=kind, size=size_nearest(kind, cube.size))
