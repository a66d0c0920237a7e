"""Moves the line between pillar and gold to where it is in photos.

On a dark mat, real bright gold has under 80% as much green as red. Rendered gold often burns white.
On a lighter table even pale gold gives itself away, because its sides mirror the table.
"""

import numpy as np

from scoring.cubes import KINDS, Kind
from training.dataset import Labels
from vision.crops import GAMMA, cut
from vision.photo import Pixels

GOLD = KINDS.index(Kind.GOLD)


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
