"""Which doubtful cubes are worth a question to the players."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from scoring.cubes import Cube, Kind, Table
from scoring.dungeon_drop.advice import Advisor
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.kinds import size_nearest
from scoring.dungeon_drop.limits import MAX_PILLARS
from scoring.dungeon_drop.outlook import Outlook
from scoring.dungeon_drop.rooms import Room, find_rooms, room_between

MAX_DOUBTS = 12  # The least sure are tried. A photo with more doubts than this needs retaking.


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
    rooms = find_rooms(table, rules.walls, left_out) if hints else []
    advisor = Advisor(table, hero, rules, outlook, left_out)
    advised = min(_best(advisor, rooms), default=None)
    room = None if chosen is None else room_between(table, chosen, rules.walls, left_out)

    def matters(at: int, other: Cube) -> bool:
        walls_move = Kind.PILLAR in (other.kind, table.cubes[at].kind)
        if room and (at in (*room.cubes, *room.blockers) or (at in room.pillars and walls_move)):
            return True
        reading = replace(table, cubes=(*table.cubes[:at], other, *table.cubes[at + 1 :]))
        if not hints or sum(cube.kind is Kind.PILLAR for cube in reading.cubes) > MAX_PILLARS:
            return False
        rooms_now = find_rooms(reading, rules.walls, left_out) if walls_move else rooms
        best = _best(advisor.for_table(reading), rooms_now)
        return advised not in best if advised else bool(best)

    return tuple(
        at
        for at in unsure[:MAX_DOUBTS]
        if any(matters(at, other) for other in _other_readings(table.cubes[at]))
    )


def _best(advisor: Advisor, rooms: list[Room]) -> set[tuple[int, ...]]:
    """The corners of the allowed rooms that tie for first place."""
    ranked = advisor.ranked(room for room in rooms if not room.blockers)
    return {each.room.pillars for each in ranked if each.allowed and each.value == ranked[0].value}


def _other_readings(cube: Cube) -> Iterator[Cube]:
    """The cube as its runner-up or, if it has none, as every other kind."""
    for kind in [cube.runner_up] if cube.runner_up else Kind:
        if kind is not cube.kind:
            yield replace(cube, kind=kind, size=size_nearest(kind, cube.size))
