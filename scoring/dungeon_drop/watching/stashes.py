"""Which cubes on a watched table lie in a stash rather than in the dungeon."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

import shapely

from scoring.cubes import Cube, Kind
from scoring.dungeon_drop.kinds import size_nearest
from scoring.tracking.clusters import Reach, clusters

# Small cube edges, middle to middle, at which cubes lie in one heap. Loot is put down loosely, but
# at any other time so wide a reach would gather dropped cubes too.
CLOSELY, LOOSELY = 3.0, 5.0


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


def heaps(cubes: Mapping[int, Cube], among: Set[int], reach: float = CLOSELY) -> list[set[int]]:
    """Those `among` the cubes, in groups that lie together."""
    chosen = {number: cubes[number] for number in sorted(among)}
    return [set(heap) for heap in clusters(chosen, Reach(reach, reach))]


def settled_by_the_stash(taken: Mapping[int, Cube], stashed: Sequence[Cube]) -> dict[int, Cube]:
    """The doubtful cubes among those `taken`, as they were read for sure once `stashed`.

    None is settled unless the stash has gained just these cubes, with each doubtful one as its
    first or second guess.
    """
    left = Counter(cube.kind for cube in stashed)
    left.subtract(cube.kind for cube in taken.values() if not cube.unsure)
    in_doubt = {cube.kind for cube in stashed if cube.unsure}
    settled = {}
    for at, cube in taken.items():
        if cube.unsure:
            guesses = (kind for kind in (cube.kind, cube.runner_up) if kind and left[kind] > 0)
            if (kind := next(guesses, None)) is None or kind in in_doubt:
                return {}
            left[kind] -= 1
            size = size_nearest(kind, cube.size)
            settled[at] = replace(cube, kind=kind, size=size, unsure=False, maybe=False)
    return {} if any(left.values()) else settled
