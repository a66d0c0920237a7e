"""Names a photo's cubes as those of a standard box, and says how each one sits."""

from dataclasses import replace

import numpy as np

from calibration.likeness import as_chances
from scoring.cubes import KINDS, Kind
from vision.detections import Detections
from vision.networks.classifier import flip_averaged
from vision.photo.crops import CROP_SIDE, GAMMA
from vision.pose import Numbers
from vision.stages.white_balance import balanced

_GOLD, _UNKNOWN = map(KINDS.index, (Kind.GOLD, Kind.UNKNOWN))
# Among the game's own cubes a stranger is far rarer than it is in training.
RAREST_STRANGERS = 0.02
# Gold mirrors anything in the renders, so the classifier falls back on it for the unfamiliar.
GOLD_ODDS = 0.45

_TOP = slice(3 * CROP_SIDE // 8, 5 * CROP_SIDE // 8)  # of a crop: the middle of the cube
BLACK = 8  # of 255; keeps noise in the darkest cubes from passing for colour
# From log RGB to redness, blueness and brightness, each scaled by how little it varies in a kind.
_AXES = np.array([[2, -2, 0], [0, -1, 1], [0, 0.25, 0]])
CHOOSINESS = 15
ALONE = 1.0  # cubes' worth of belief in a kind for which none of that colour vouches
ROUNDS = 2
# Gold has the colour of what it mirrors, so a row of pillars must not vouch for each other as gold.
VOTERS = np.array([kind is not Kind.GOLD for kind in KINDS])


def classify(cubes: Detections) -> Detections:
    """The cubes with their kinds, faces, looks and poses."""
    crops = balanced(cubes)
    predictions = flip_averaged(crops)
    return replace(
        cubes,
        poses=predictions.poses(cubes.centre, cubes.edge),
        kinds=colour_vote(with_priors(predictions.kinds), crops),
        faces=predictions.faces,
        looks=predictions.looks,
    )


def with_priors(kinds: Numbers) -> Numbers:
    """Gold is less likely than the classifier says, and an unknown cube likelier among others."""
    share = float(np.clip(kinds[:, _UNKNOWN].mean(), 0.01, 0.99))
    weighted = kinds.copy()
    weighted[:, _UNKNOWN] *= max(RAREST_STRANGERS, 3 * share**2 / (1 - share))
    weighted[:, _GOLD] *= GOLD_ODDS
    return as_chances(weighted)


def colour_vote(kinds: Numbers, crops: Numbers) -> Numbers:
    """Each cube's chance of each kind, drawn towards those of the cubes that share its colour."""
    colours = GAMMA * np.log(np.median(crops[:, _TOP, _TOP], axis=(1, 2)) + BLACK) @ _AXES.T
    alike = np.exp(-CHOOSINESS * ((colours[:, None] - colours) ** 2).sum(axis=2))
    chances = kinds
    for _ in range(ROUNDS):
        chances = as_chances(kinds * (alike @ chances * VOTERS + ALONE))
    return chances
