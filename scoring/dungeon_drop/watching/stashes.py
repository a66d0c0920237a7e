"""Which cubes on a watched table lie in a stash rather than in the dungeon."""

from collections.abc import Mapping, Set

import shapely

from scoring.cubes import Cube, Kind
from scoring.tracking.clusters import Reach, clusters

# Small cube edges, middle to middle, at which cubes lie in one heap. Loot is put down loosely, but
# so wide a reach would gather the dungeon's own cubes too, so it serves only for new ones.
CLOSELY, LOOSELY = 3.0, 5.0


def beyond_the_pillars(
    cubes: Mapping[int, Cube], stashed: Set[int], but: Set[int] = frozenset()
) -> set[int]:
    """The cubes that no room can hold, going by all the pillars `but` some.

    In a crowded stash gold is easily read as a pillar, so none counts among the `stashed` cubes.
    """
    pillars = {n for n, cube in cubes.items() if cube.kind is Kind.PILLAR and not cube.maybe} - but
    for heap in heaps(cubes, pillars | (cubes.keys() & stashed)) if stashed else ():
        if heap & stashed:
            pillars -= heap
    corners = [corner for number in pillars for corner in cubes[number].footprint]
    dungeon = shapely.MultiPoint(corners).convex_hull
    return {
        number
        for number, cube in cubes.items()
        if number not in pillars and not dungeon.intersects(shapely.Polygon(cube.footprint))
    }


def heaps(cubes: Mapping[int, Cube], among: Set[int], reach: float = CLOSELY) -> list[set[int]]:
    """Those `among` the cubes, in groups that lie together."""
    chosen = {number: cubes[number] for number in sorted(among)}
    return [set(heap) for heap in clusters(chosen, Reach(reach, reach))]
