"""The room above the table: a ceiling and walls, and a few lamps or windows."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from training.chance import Floats, Rng, cast, clouds, log_uniform, noise, pick

SKY_SIDE = 96


@dataclass(frozen=True, eq=False)
class Lamp:
    direction: Floats  # from the table towards it
    spread: float  # its radius, in radians
    share: Floats  # its part of the light on the table, per channel


@dataclass(frozen=True, eq=False)
class Light:
    """`sky` is all that a mirror would see, lamps included. It lights the table with white 1."""

    sky: Floats
    lamps: tuple[Lamp, ...]


@cache
def sky_directions(side: int) -> tuple[Floats, Floats]:
    """The direction and solid angle of each pixel of a stereographic map of the sky."""
    steps = (np.arange(side) + 0.5) / side * 2 - 1
    u, v = np.meshgrid(steps, steps)
    stretch = 2 / (1 + u * u + v * v)
    directions = np.dstack([u * stretch, v * stretch, stretch - 1])
    return directions, (stretch * 2 / side) ** 2 * (stretch >= 1)


def any_light(rng: Rng, mixed: float = 1) -> Light:
    """At a `mixed` of 0, the lamps and walls are all of one colour."""
    directions, angles = sky_directions(SKY_SIDE)
    on_table = (directions[..., 2] * angles / math.pi)[..., None]

    def giving(glow: Floats, share: float, tint: float) -> Floats:
        scale = share / float((glow[..., None] * on_table).sum())
        return np.asarray(glow[..., None] * scale * np.exp(cast(rng, tint * mixed)))

    count = pick(rng, [1, 1, 2, 2, 3])
    ambient = rng.uniform(0.06, 0.65)
    sky = giving(_room(rng, directions), ambient, 0.12)
    for _ in range(2):
        sky = sky * np.exp(noise(rng, SKY_SIDE, 4)[..., None] * cast(rng, 0.09 * mixed))
    lamps = []
    for share in rng.dirichlet(np.full(count, 1.5)) * (1 - ambient):
        tilt, turn = math.radians(rng.uniform(3, pick(rng, [35, 65, 76]))), rng.uniform(0, math.tau)
        towards = np.array([math.cos(turn), math.sin(turn), 1 / math.tan(tilt)]) * math.sin(tilt)
        spread = log_uniform(rng, 0.05, 0.55)
        off = np.arccos(np.clip(directions @ towards, -1, 1)) / spread
        glow = 1 / (1 + off**12) + rng.uniform(0, 0.1) / (1 + off**3)
        shine = giving(glow * np.exp(0.3 * noise(rng, SKY_SIDE, 20)), share, 0.17)
        sky = sky + shine
        lamps.append(Lamp(towards, spread, (shine * on_table).sum(axis=(0, 1))))
    total = (sky * on_table).sum(axis=(0, 1))
    white = tuple(Lamp(lamp.direction, lamp.spread, lamp.share / total) for lamp in lamps)
    return Light((sky / total).astype(np.float32), white)


def _room(rng: Rng, directions: Floats) -> Floats:
    if rng.random() < 0.2:
        return np.ones((SKY_SIDE, SKY_SIDE))
    glow = np.exp(rng.uniform(0.2, 1.2) * clouds(rng, SKY_SIDE, rng.uniform(2, 7)))
    for _ in range(rng.integers(4)):
        furniture = noise(rng, SKY_SIDE, rng.uniform(3, 14)) > rng.uniform(0.2, 1.2)
        glow = glow * np.where(furniture, log_uniform(rng, 0.08, 2.5), 1)
    walls = 1 + log_uniform(rng, 0.05, 8) * (1 - np.abs(directions[..., 2])) ** 2
    return np.asarray(glow * walls)
