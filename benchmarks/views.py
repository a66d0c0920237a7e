"""A simulated table as a hand-held phone and an imperfect reader would report it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from benchmarks.drops import EDGE, SIDE
from scoring.cubes import Cube, Kind, Point, Table

MAX_TILT = math.radians(35)
JITTER = 0.04  # Small cube edges: the standard deviation of a cube's reported place.
UNSURE = 0.03  # The share of cubes in doubt. Half of them have the right kind only as runner-up.


def photographed(cubes: Sequence[Cube], rng: Random) -> tuple[Table, list[int]]:
    """A view from any side, and for each of its cubes the place in `cubes` that it came from."""
    turn, tilt = rng.uniform(0, math.tau), rng.uniform(0, MAX_TILT)
    distance = SIDE * rng.uniform(1.0, 1.5)

    def seen(point: Point, height: float = 0) -> Point:
        x, y = point[0] - SIDE / 2, point[1] - SIDE / 2
        x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        depth = distance - y * math.sin(tilt) - height * math.cos(tilt)
        y = y * math.cos(tilt) - height * math.sin(tilt)
        return SIDE * (2 + x / depth), SIDE * (2 + y / depth)

    def read(cube: Cube) -> Cube:
        place = (rng.gauss(cube.x, JITTER * EDGE), rng.gauss(cube.y, JITTER * EDGE))
        x, y = seen(place, EDGE * cube.size.edge / 2)
        cube = replace(cube, x=x, y=y, footprint=tuple(map(seen, cube.footprint)))
        if rng.random() > UNSURE:
            return cube
        kind, runner_up = rng.sample([cube.kind, rng.choice(list(Kind))], 2)
        return replace(cube, kind=kind, runner_up=runner_up, unsure=True, confidence=0.5)

    order = rng.sample(range(len(cubes)), len(cubes))
    return Table(tuple(read(cubes[at]) for at in order), 4 * SIDE, 4 * SIDE), order
