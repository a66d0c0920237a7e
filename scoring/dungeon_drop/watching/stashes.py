"""Which cubes on a watched table lie in a stash rather than in the dungeon."""

from collections.abc import Mapping, Set

import shapely

from scoring.cubes import Cube, Kind
from scoring.tracking.clusters import Reach, clusters

_TOGETHER = Reach(3.0, 3.0)


def beyond_the_pillars(cubes: Mapping[int, Cube], stashed: Set[int]) -> set[int]:
    """The cubes that no room can hold. Gold that is `stashed` may have been read as a pillar."""
    pillars = {n for n, cube in cubes.items() if cube.kind is Kind.PILLAR and n not in stashed}
    corners = [corner for number in pillars for corner in cubes[number].footprint]
    dungeon = shapely.MultiPoint(corners).convex_hull
    return {
        number
        for number, cube in cubes.items()
        if number not in pillars and not dungeon.intersects(shapely.Polygon(cube.footprint))
    }


def heaps(cubes: Mapping[int, Cube], among: Set[int]) -> list[set[int]]:
    """Those `among` the cubes, in groups that lie together."""
    return [set(heap) for heap in clusters({n: cubes[n] for n in sorted(among)}, _TOGETHER)]
