"""The group of cubes that a player means by tapping one of them."""

import math
from collections.abc import Mapping

from scoring.cubes import Cube
from scoring.dungeon_drop.floor import small_edges
from scoring.tracking.clusters import BESIDE_A_DUNGEON, Cluster, Reach, clusters

_SLACK = 1.75  # how many times the gap beside the tapped cube any gap in its group may be


def group_of(tapped: int, cubes: Mapping[int, Cube]) -> Cluster:
    """The tapped cube's cluster. The tap shows how tightly it is packed, which keeps strays out."""
    here = cubes[tapped]
    gaps = (math.dist((here.x, here.y), (c.x, c.y)) for at, c in cubes.items() if at != tapped)
    longest = _SLACK * min(gaps, default=0) / max(float(small_edges([here])[0]), 1e-6)
    least, most = BESIDE_A_DUNGEON
    reach = Reach(least, min(max(longest, least), most))
    return next(ids for ids in clusters(cubes, reach) if tapped in ids)
