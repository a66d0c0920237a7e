"""Stashes in a photo: which cubes lie together, and whether they can all be seen."""

from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np
import shapely

from scoring.cubes import Cube, Kind, Notice, Table
from scoring.dungeon_drop.floor import small_edges
from scoring.dungeon_drop.notices import pillars_in
from scoring.text import ntext, text

# Between the middles of two cubes, in small edges. A stash that is spread out for a photo has gaps
# of a cube or two; players leave more than that between one stash and the next.
STASH_REACH = 4.0
# One or two cubes have more likely rolled away, unless they lie about a hand's width apart.
STRAYS, STRAY_REACH = 2, 8.0
# The share of a footprint that another covers. Touching cubes overlap a little, through error.
HEAP_OVERLAP = 0.4


class _Link(NamedTuple):
    length: float
    parent: int
    child: int


def group_stashes(
    table: Table, left_out: Set[int] = frozenset(), count: int | None = None
) -> list[tuple[int, ...]]:
    """The ids of the cubes in each stash, from left to right.

    Told the `count` of stashes, it parts them at the widest gaps. Pillars belong to none.
    """
    ids = [
        number
        for number, cube in enumerate(table.cubes)
        if number not in left_out and cube.kind is not Kind.PILLAR
    ]
    if not ids:
        return []
    cubes = [table.cubes[number] for number in ids]
    links = _shortest_links(cubes)
    if count is None:
        parted = _too_long(links, edge=float(np.median(small_edges(cubes))))
    else:
        parted = set(sorted(links, reverse=True)[: count - 1])
    stash_of = {0: 0}
    for link in links:
        stash_of[link.child] = link.child if link in parted else stash_of[link.parent]
    stashes = [
        tuple(number for place, number in enumerate(ids) if stash_of[place] == stash)
        for stash in set(stash_of.values())
    ]
    return sorted(stashes, key=lambda stash: min(table.cubes[number].x for number in stash))


def heap_notices(table: Table, left_out: Set[int] = frozenset()) -> tuple[Notice, ...]:
    """A warning if cubes lie on one another, because others may be hidden under them."""
    ids = [number for number in range(len(table.cubes)) if number not in left_out]
    if not ids:
        return ()
    shapes = shapely.convex_hull([shapely.multipoints(table.cubes[each].footprint) for each in ids])
    tree = shapely.STRtree(shapes)
    heaped = []
    for place, shape in enumerate(shapes):
        others = (shapes[other] for other in tree.query(shape) if other != place)
        if any(shape.intersection(other).area > HEAP_OVERLAP * shape.area for other in others):
            heaped.append(ids[place])
    if not heaped:
        return ()
    advice = text("Some cubes lie on top of others. Spread the heap out and take another photo.")
    return (Notice("heap", advice, tuple(heaped)),)


def pillar_notices(table: Table, left_out: Set[int] = frozenset()) -> tuple[Notice, ...]:
    """A warning if there are pillars: nobody loots one, so it may be gold that was misread."""
    pillars = pillars_in(table, left_out)
    if not pillars:
        return ()
    advice = ntext(
        "%(num)d cube was read as a pillar and is not counted. If it is loot, tap it and name it.",
        "%(num)d cubes were read as pillars and are not counted. If one is loot, tap and name it.",
        len(pillars),
    )
    return (Notice("pillars_left_out", advice, pillars),)


def _too_long(links: Sequence[_Link], edge: float) -> set[_Link]:
    beyond = [1] * (len(links) + 1)  # each cube with all that hang from it
    for _, parent, child in reversed(links):
        beyond[parent] += beyond[child]

    def reach(link: _Link) -> float:
        smaller_side = min(beyond[link.child], beyond[0] - beyond[link.child])
        return STASH_REACH if smaller_side > STRAYS else STRAY_REACH

    return {link for link in links if link.length > reach(link) * edge}


def _shortest_links(cubes: Sequence[Cube]) -> list[_Link]:
    """Prim's spanning tree from the first cube, parents before their children."""
    middles = np.array([(cube.x, cube.y) for cube in cubes])
    gaps = np.full(len(cubes), np.inf)
    parents = np.zeros(len(cubes), dtype=int)
    waiting = np.ones(len(cubes), dtype=bool)
    links, latest = [], 0
    for _ in cubes[1:]:
        waiting[latest] = False
        distances = np.hypot(*(middles - middles[latest]).T)
        parents[distances < gaps] = latest
        gaps = np.minimum(gaps, distances)
        latest = int(np.where(waiting, gaps, np.inf).argmin())
        links.append(_Link(float(gaps[latest]), int(parents[latest]), latest))
    return links
