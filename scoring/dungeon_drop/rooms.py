"""Every room on a table, and what is in it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray

from scoring.cubes import Cube, Kind, Point, Table
from scoring.dungeon_drop.floor import Floor, Ids
from scoring.dungeon_drop.house_rules import Walls
from scoring.dungeon_drop.limits import check_listing, check_table
from scoring.text import LootlensError, text

_SAMPLE = 100  # Rooms looked at to foresee how long the whole list would be.


@dataclass(frozen=True, slots=True)
class Room:
    """A room by cube ids, each in rising order.

    `pillars` are its corners. Other pillars in it are `blockers`, which spoil it, and the rest
    of what it holds is `cubes`. `close_calls` may be inside or outside.
    """

    pillars: tuple[int, ...]
    cubes: tuple[int, ...] = ()
    close_calls: tuple[int, ...] = ()
    blockers: tuple[int, ...] = ()


def find_rooms(
    table: Table, walls: Walls = Walls.THICK, left_out: Set[int] = frozenset()
) -> list[Room]:
    """Every legal room, and every near room: one whose `blockers` are all close calls."""
    check_table(table)
    present = _present(table, left_out)
    pillars = present[[table.cubes[cube].kind is Kind.PILLAR for cube in present]]
    if len(pillars) < 3:
        return []
    floor = Floor(table.cubes, walls)
    triangles = _hopeful_triangles(floor, pillars)
    return [
        room
        for room in _furnished(table.cubes, floor, triangles, present)
        if set(room.blockers) <= set(room.close_calls)
    ]


def room_between(
    table: Table, corners: Sequence[int], walls: Walls, left_out: Set[int] = frozenset()
) -> Room:
    """What lies between any three or more cubes, whether or not the rules call it a room."""
    check_table(table)
    present, chosen = _present(table, left_out), sorted(set(corners))
    if not set(chosen) <= set(present.tolist()):
        raise LootlensError(text("That corner is not a cube in the dungeon. Choose it again."))
    if len(chosen) < 3:
        raise LootlensError(text("A room needs three different corners."))
    return _furnished(table.cubes, Floor(table.cubes, walls), np.array([chosen]), present)[0]


def overrule(table: Table, room: Room, overruled: Set[int]) -> Room:
    """`room` with each close call in `overruled` moved to the other side of its wall.

    Other cubes named there stay where they are: a correction may have settled them since.
    """
    inside = sorted({*room.cubes, *room.blockers} ^ set(room.close_calls).intersection(overruled))
    return replace(
        room,
        cubes=tuple(cube for cube in inside if table.cubes[cube].kind is not Kind.PILLAR),
        blockers=tuple(cube for cube in inside if table.cubes[cube].kind is Kind.PILLAR),
    )


def wall_outline(table: Table, corners: Sequence[int], walls: Walls) -> tuple[Point, ...]:
    """The outer side of a room's walls, as a polygon to draw."""
    floor = Floor([table.cubes[corner] for corner in corners], walls)
    points = shapely.get_coordinates(floor.rooms(np.arange(len(corners))[None]))
    return tuple(dict.fromkeys((x, y) for x, y in points.tolist()))


def _present(table: Table, left_out: Set[int]) -> Ids:
    return np.array([cube for cube in range(len(table.cubes)) if cube not in left_out], np.intp)


def _hopeful_triangles(floor: Floor, pillars: Ids) -> Ids:
    """The triples of pillars, less those that another pillar plainly spoils.

    Of n pillars' n³/6 triples only about n² are rooms, so this sieve sets the cost of a large
    table. It works on bit sets of pillars, one for each wall.
    """
    left_of, across = _well_left_of(floor, pillars), _well_across(floor, pillars)
    itself = np.packbits(np.eye(len(pillars), dtype=bool), axis=-1)
    triples = []
    for a in range(len(pillars) - 2):
        b, c = np.array(np.triu_indices(len(pillars) - a - 1, 1)) + a + 1
        within = left_of[a, b] & left_of[b, c] & left_of[c, a]
        within |= left_of[b, a] & left_of[c, b] & left_of[a, c]
        within |= across[a, b] | across[b, c] | across[a, c]
        clear = ~(within & ~(itself[a] | itself[b] | itself[c])).any(axis=1)
        triples.append(np.stack([np.full_like(b, a), b, c], axis=1)[clear])
    return np.asarray(pillars[np.concatenate(triples)])


def _well_left_of(floor: Floor, pillars: Ids) -> NDArray[np.uint8]:
    """For each line from one pillar to another, the pillars more than a close call to its left."""
    centres, margins = floor.centres[pillars], floor.margins[pillars]
    rows = []
    for start in centres:
        x, y = (centres - start).T
        rows.append(np.outer(x, y) - np.outer(y, x) > np.outer(np.hypot(x, y), margins))
    return np.packbits(np.array(rows), axis=-1)


def _well_across(floor: Floor, pillars: Ids) -> NDArray[np.uint8]:
    """For each wall from a pillar to a later one, the pillars more than a close call into it."""
    a, b = np.triu_indices(len(pillars), 1)
    across = np.zeros((len(pillars),) * 3, bool)
    # On a wall with no thickness, every pillar is a close call.
    walls = pillars[np.stack([a, b], axis=1)] if floor.walls is Walls.THICK else pillars[:0]
    for wall, cube, inside, close in floor.contacts(walls, pillars):
        across[a[wall], b[wall], np.searchsorted(pillars, cube)] = inside & ~close
    return np.packbits(across, axis=-1)


def _furnished(cubes: Sequence[Cube], floor: Floor, corners: Ids, present: Ids) -> list[Room]:
    """The room of each row of `corners`."""
    if (stride := len(corners) // _SAMPLE) > 1:
        sampled = sum(len(batch.cube) for batch in floor.contacts(corners[::stride], present))
        check_listing(rooms=len(corners), cubes_in_them=sampled * stride)
    held: list[list[int]] = [[] for _ in corners]
    close_calls: list[list[int]] = [[] for _ in corners]
    blockers: list[list[int]] = [[] for _ in corners]
    lists = [blockers if cube.kind is Kind.PILLAR else held for cube in cubes]
    for batch in floor.contacts(corners, present):
        for room, cube, inside, close in zip(*(part.tolist() for part in batch), strict=True):
            if inside:
                lists[cube][room].append(cube)
            if close:
                close_calls[room].append(cube)
    parts = zip(corners.tolist(), held, close_calls, blockers, strict=True)
    return [Room(*map(tuple, room)) for room in parts]
