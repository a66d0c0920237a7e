"""Moves the line between pillar and gold to where it is in photos.

On a dark mat, the middle of a real pillar has 40% to 100% as much blue as red, and bright gold has
under 80% as much green as red. The renders' pillars are greyer, and their gold often burns white.
On a lighter table even pale gold gives itself away, because its sides mirror the table.
"""

import numpy as np

from scoring.cubes import KINDS, Kind
from training.chance import Floats, Rng
from training.dataset import Labels
from vision.crops import CROP_EDGE, CROP_SIDE, GAMMA, cut
from vision.photo import Pixels

PILLAR, GOLD = KINDS.index(Kind.PILLAR), KINDS.index(Kind.GOLD)
_STEPS = (np.arange(CROP_SIDE) + 0.5 - CROP_SIDE / 2) / CROP_EDGE
_ON_THE_CUBE = np.clip((0.95 - np.hypot(*np.meshgrid(_STEPS, _STEPS))) * 4, 0, 1)[..., None]


def with_less_pale_gold(cubes: Labels, pictures: list[Pixels]) -> Labels:
    """The cubes, without three in four of the golds that are bright and have lost their colour."""
    pale = []
    for index in np.flatnonzero(cubes["kind"] == GOLD):
        cube = cubes[index]
        middle = cut(pictures[cube["scene"]], complex(cube["centre"]), abs(cube["side"]) / 16, 8)
        red, green, _ = (np.median(middle, axis=(0, 1)) / 255) ** GAMMA
        if red > 0.2 and green > 0.83 * red and index % 4:
            pale.append(index)
    return np.delete(cubes, pale)


def retinted(rng: Rng, crop: Floats, kind: int, on_dark: bool) -> Floats:
    """Now and then, a creamier pillar on a dark table, or a paler gold on a lighter one."""
    if kind != (PILLAR if on_dark else GOLD) or rng.random() < 0.4:
        return crop
    if on_dark:
        tint = -rng.uniform(0, 0.65) * np.array([0, rng.uniform(-0.05, 0.15), 1])
    else:
        tint = rng.uniform(0, 0.8) * np.array([-0.3, 0, 0.7])
    gains = 1 + _ON_THE_CUBE * (np.exp(tint / GAMMA) - 1)
    return np.asarray(np.minimum(crop * gains, 255), np.float32)
