"""Cubes of one colour in one photo are nearly always of one kind: sure ones vouch for others."""

import numpy as np

from calibration.likeness import as_chances
from vision.crops import CROP_SIDE, GAMMA
from vision.photo import Pixels
from vision.pose import Numbers

_TOP = slice(3 * CROP_SIDE // 8, 5 * CROP_SIDE // 8)  # of a crop: the middle of the cube
BLACK = 8  # of 255; keeps noise in the darkest cubes from passing for colour
# From log RGB to redness, blueness and brightness, each scaled by how little it varies in a kind.
_AXES = np.array([[2, -2, 0], [0, -1, 1], [0, 0.25, 0]])
CHOOSINESS = 15
ALONE = 0.5  # cubes' worth of belief in a kind for which none of that colour vouches
ROUNDS = 2


def in_company(kinds: Numbers, crops: Pixels) -> Numbers:
    """Each cube's chance of each kind, drawn towards those of the cubes that share its colour."""
    colours = GAMMA * np.log(np.median(crops[:, _TOP, _TOP], axis=(1, 2)) + BLACK) @ _AXES.T
    alike = np.exp(-CHOOSINESS * ((colours[:, None] - colours) ** 2).sum(axis=2))
    chances = kinds
    for _ in range(ROUNDS):
        chances = as_chances(kinds * (alike @ chances + ALONE))
    return chances
