"""Tables laid out by hand or scattered from a seed."""

import math
import random
from dataclasses import replace

from benchmarks.drops import EDGE, lying
from scoring.cubes import Kind, Table
from scoring.dungeon_drop.kinds import LOOT, piece


def cube(kind, x, y, *, size=None, turn=0.0, edge=EDGE, **details):
    """A cube seen from straight above. A small one is 32 pixels across, so a close call is 4."""
    return replace(lying(piece(Kind(kind), size), x, y, turn, edge), **details)


def corner_room(*cubes):
    """Pillars 0, 1 and 2 and then `cubes`. The outside of the top wall is at y = 84."""
    pillars = (cube("pillar", 100, 100), cube("pillar", 700, 100), cube("pillar", 100, 700))
    return Table((*pillars, *cubes), 1000, 1000)


def scattered(seed, pillars=8, others=25, side=600):
    """Cubes anywhere, overlapping or not, and larger towards the bottom as in a tilted photo."""
    rng = random.Random(seed)
    kinds = [Kind.PILLAR] * pillars + rng.choices(LOOT, k=others)
    rng.shuffle(kinds)
    cubes = []
    for kind in kinds:
        x, y = rng.uniform(0, side), rng.uniform(0, side)
        size, edge = rng.choice(kind.sizes), EDGE * (0.8 + 0.4 * y / side)
        cubes.append(cube(kind, x, y, size=size, turn=rng.uniform(0, math.pi), edge=edge))
    return Table(tuple(cubes), side, side)
