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
from scoring.dungeon_drop.referee import judge
from scoring.dungeon_drop.rooms import Room, find_rooms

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

    def verdict(reading: Table) -> object:
        if chosen is None:
            return None
        found = judge(reading, chosen, hero, rules, left_out=left_out)
        return found.faults, found.option.haul

    def best(reading: Table, rooms: list[Room]) -> Set[tuple[int, ...]]:
        advisor = Advisor(reading, hero, rules, outlook, left_out)
        ranked = advisor.ranked(room for room in rooms if not room.blockers)
        return {o.room.pillars for o in ranked if o.allowed and o.value == ranked[0].value}

    def matters(at: int, other: Cube) -> bool:
        reading = replace(table, cubes=(*table.cubes[:at], other, *table.cubes[at + 1 :]))
        if verdict(reading) != verdict_as_read:
            return True
        if not hints or sum(cube.kind is Kind.PILLAR for cube in reading.cubes) > MAX_PILLARS:
            return False
        walls_move = Kind.PILLAR in (other.kind, table.cubes[at].kind)
        now = best(reading, find_rooms(reading, rules.walls, left_out) if walls_move else rooms)
        return advised not in now if advised else bool(now)

    verdict_as_read, advised = verdict(table), min(best(table, rooms), default=None)
    return tuple(
        at
        for at in unsure[:MAX_DOUBTS]
        if any(matters(at, other) for other in _other_readings(table.cubes[at]))
    )


def _other_readings(cube: Cube) -> Iterator[Cube]:
    """The cube as its runner-up or, if it has none, as every other kind."""
    for kind in [cube.runner_up] if cube.runner_up else Kind:
        if kind is not cube.kind:
            yield replace(cube, kind=kind, size=size_nearest(kind, cube.size))
