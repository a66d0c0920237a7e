"""Which doubtful cubes are worth a question to the players."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace

from scoring.cubes import Cube, Kind, Table
from scoring.dungeon_drop.advice import Advisor
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.kinds import size_nearest
from scoring.dungeon_drop.notices import pillars_in
from scoring.dungeon_drop.outlook import Outlook
from scoring.dungeon_drop.rooms import Room, find_rooms

MAX_DOUBTS = 12  # The least sure are tried. A photo with more doubts than this needs retaking.
# Two boxes. On a larger table, finding the best room for each reading would keep the players
# waiting, so every doubt is taken to matter.
_MOST_CUBES, _MOST_PILLARS = 200, 26


def doubts_in(table: Table, room: Room) -> tuple[int, ...]:
    """The unsure cubes whose other reading would change a room's haul or legality."""

    def matters(at: int) -> bool:
        cube = table.cubes[at]
        moves_walls = any(_moves_walls(cube, other) for other in _other_readings(cube))
        return at not in room.pillars or moves_walls

    return tuple(filter(matters, _unsure(table, (*room.pillars, *room.cubes, *room.blockers))))


def doubts_that_matter(
    table: Table,
    hero: Hero,
    rules: HouseRules = STANDARD,
    outlook: Outlook | None = None,
    left_out: Set[int] = frozenset(),
) -> tuple[int, ...]:
    """The unsure cubes whose other reading would change which room is best."""
    unsure = _unsure(table, (at for at in range(len(table.cubes)) if at not in left_out))
    large = len(table.cubes) > _MOST_CUBES or len(pillars_in(table, left_out)) > _MOST_PILLARS
    if large or not unsure:
        return unsure
    rooms = find_rooms(table, rules.walls, left_out)
    advisor = Advisor(table, hero, rules, outlook, left_out)
    advised = min(_best(advisor, rooms), default=None)

    def matters(at: int, other: Cube) -> bool:
        reading = replace(table, cubes=(*table.cubes[:at], other, *table.cubes[at + 1 :]))
        moved = _moves_walls(table.cubes[at], other)
        rooms_now = find_rooms(reading, rules.walls, left_out) if moved else rooms
        best = _best(advisor.for_table(reading), rooms_now)
        return advised not in best if advised else bool(best)

    return tuple(
        at for at in unsure if any(matters(at, other) for other in _other_readings(table.cubes[at]))
    )


def _unsure(table: Table, ids: Iterable[int]) -> tuple[int, ...]:
    """The least sure first."""
    unsure = (at for at in ids if table.cubes[at].unsure)
    return tuple(sorted(unsure, key=lambda at: table.cubes[at].confidence)[:MAX_DOUBTS])


def _moves_walls(cube: Cube, other: Cube) -> bool:
    return Kind.PILLAR in (cube.kind, other.kind)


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
