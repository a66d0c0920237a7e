"""Names a photo's cubes as those of a standard box, and says how each one sits."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from calibration.likeness import as_chances
from scoring.cubes import KINDS, Kind
from vision.detections import Detections
from vision.networks.classifier import flip_averaged
from vision.networks.terms import fitted
from vision.photo.crops import CROP_SIDE, GAMMA
from vision.pose import Numbers
from vision.stages.white_balance import balanced

_GOLD, _UNKNOWN = map(KINDS.index, (Kind.GOLD, Kind.UNKNOWN))
# Gold has the colour of what it mirrors, so a row of pillars must not vouch for each other as gold.
VOTERS = np.array([kind is not Kind.GOLD for kind in KINDS])
GOLD_ODDS = (1 / 3) / (3 / 3.8)  # gold to pillars: in a dungeon, against that in training
_TOP = slice(3 * CROP_SIDE // 8, 5 * CROP_SIDE // 8)  # of a crop: the middle of the cube
STRANGERS_TAUGHT = 1 / 3  # the odds of an unknown cube in a scene that has any


class Naming(NamedTuple):
    """How photos differ from the classifier's renders. Each is a log."""

    stranger: float  # odds among the game's own cubes, where it is far rarer than in training
    redness: float  # how much a difference in it parts two colours, as are the next two
    blueness: float
    brightness: float
    black: float  # levels of 255 that keep noise in the darkest cubes from passing for colour


def classify(cubes: Detections) -> Detections:
    """The cubes with their kinds, faces, looks and poses."""
    crops = balanced(cubes)
    predictions = flip_averaged(crops)
    return replace(
        cubes,
        poses=predictions.poses(cubes.centre, cubes.edge),
        kinds=named(predictions.kinds, top_colours(crops), fitted(Naming)),
        alone=predictions.kinds,
        faces=predictions.faces,
        looks=predictions.looks,
    )


def top_colours(crops: Numbers) -> Numbers:
    return np.asarray(np.median(crops[:, _TOP, _TOP], axis=(1, 2)))


def named(kinds: Numbers, colours: Numbers, terms: Naming) -> Numbers:
    """Each cube's chance of each kind, drawn towards those of the cubes that share its colour."""
    own = _with_priors(kinds, terms)
    red, green, blue = GAMMA * np.log(colours + np.exp(terms.black)).T
    places = np.column_stack([red - green, blue - green, green])
    places *= np.exp([terms.redness, terms.blueness, terms.brightness])
    alike = np.exp(-cdist(places, places, "sqeuclidean"))
    chances = own
    for _ in range(2):  # the second time, the voters have heard each other
        chances = as_chances(own * (alike @ chances * VOTERS + 1))
    return chances


def _with_priors(kinds: Numbers, terms: Naming) -> Numbers:
    """An unknown cube is the likelier, the more of the others are."""
    share = float(np.clip(kinds[:, _UNKNOWN].mean(), 0.01, 0.99))
    odds = np.ones(len(KINDS))
    odds[_GOLD] = GOLD_ODDS
    odds[_UNKNOWN] = max(np.exp(terms.stranger), share**2 / (1 - share) / STRANGERS_TAUGHT)
    return as_chances(kinds * odds)
