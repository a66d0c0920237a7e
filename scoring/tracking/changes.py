"""A table at rest, and how it differs from the rest before."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cached_property

from scoring.cubes import Cube, Table
from scoring.dungeon_drop.house_rules import Walls
from scoring.dungeon_drop.rooms import Room, find_rooms
from scoring.tracking.tracks import SAME_PLACE, edges_apart


@dataclass(frozen=True)
class Rest:
    """The table as it lay, `time` seconds into a film.

    Each cube has one of the `numbers`, which it keeps until it moves. Those that have `arrived`
    and are `gone` since the last rest are given by number. A cube that was only overlooked has
    not arrived, and one under a hand has not gone.
    """

    time: float
    table: Table
    numbers: tuple[int, ...]
    arrived: frozenset[int] = frozenset()
    gone: frozenset[int] = frozenset()

    @cached_property
    def cubes(self) -> Mapping[int, Cube]:
        return dict(zip(self.numbers, self.table.cubes, strict=True))

    def looks_like(self, other: "Rest") -> bool:
        """Whether both have the same cubes, read alike and in the same places in the frame."""
        return self.cubes.keys() == other.cubes.keys() and all(
            (cube.kind, cube.unsure) == (twin.kind, twin.unsure)
            and edges_apart(cube, twin) < SAME_PLACE / 2
            for cube, twin in ((cube, other.cubes[number]) for number, cube in self.cubes.items())
        )


@dataclass(frozen=True, slots=True)
class Change:
    """`added` are ids in this `table`; `removed` and the `room` are of the change before."""

    time: float
    table: Table
    added: tuple[int, ...]
    removed: tuple[int, ...]
    room: Room | None
    before: Table


def changes(rests: Iterable[Rest], walls: Walls) -> Iterator[Change]:
    """The first rest with cubes, and then those at which cubes have come or gone.

    What may be no cube at all makes no change by itself, and is told with the next.
    """
    last, arrived, gone = Rest(0, Table(()), ()), set[int](), set[int]()
    for rest in rests:
        arrived = arrived.union(rest.arrived).intersection(rest.numbers)
        gone = gone.union(rest.gone).intersection(last.numbers)
        added, removed = (
            _ids(rest, arrived if last.numbers else set(rest.numbers)),
            _ids(last, gone),
        )
        moved = [*(rest.table.cubes[at] for at in added), *(last.table.cubes[at] for at in removed)]
        if any(not cube.maybe for cube in moved):
            rooms = find_rooms(last.table, walls) if removed else []
            room = room_emptied((room for room in rooms if not room.blockers), set(removed))
            yield Change(rest.time, rest.table, added, removed, room, last.table)
            last, arrived, gone = rest, set(), set()


def room_emptied(
    rooms: Iterable[Room], taken: Set[int], aside: Set[int] = frozenset()
) -> Room | None:
    """The room that best fits the cubes `taken`, of those that fit but for their close calls.

    Cubes set `aside` may have been left in it.
    """
    fitting = (
        room
        for room in rooms
        if taken <= {*room.cubes, *room.close_calls}
        and set(room.cubes) <= {*taken, *room.close_calls, *aside}
    )
    return min(
        fitting,
        key=lambda room: (len(taken ^ set(room.cubes)), len(room.close_calls)),
        default=None,
    )


def _ids(rest: Rest, numbers: Set[int]) -> tuple[int, ...]:
    return tuple(at for at, number in enumerate(rest.numbers) if number in numbers)
