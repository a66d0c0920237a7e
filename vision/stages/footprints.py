"""One camera took the photo, so size, lean and foreshortening change smoothly across it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.detections import Detections
from vision.networks.terms import fitted
from vision.pose import Numbers, Points, Poses
from vision.trend import FEWEST_TO_CURVE, FEWEST_TO_FIT, fit, trend_terms


class Steadying(NamedTuple):
    usual_error: float  # edges: how far off the classifier is about a cube that it sees well


def fit_footprints(cubes: Detections) -> Detections:
    return replace(cubes, poses=steadied(cubes.poses, cubes.presence))


def steadied(poses: Poses, presence: Numbers | float = 1) -> Poses:
    """Each cube's lean and squash as all of them together imply.

    The sides of a mirror or glass cube are often invisible, so its own lean is a poor guess.
    """
    if len(poses) < FEWEST_TO_FIT:
        return poses
    terms = trend_terms(poses, curved=len(poses) >= FEWEST_TO_CURVE)
    lean, squash = (_trend(terms, each, presence) for each in (poses.lean, poses.squash))
    return replace(poses, lean=lean, squash=squash)


def _trend(terms: Numbers, values: Points, presence: Numbers | float) -> Points:
    usual_error, weights = fitted(Steadying).usual_error, np.ones(len(values))
    for _ in range(5):
        trend = terms @ fit(terms, values, weights * presence, stiffness=1e-6)
        weights = 1 / (1 + (abs(values - trend) / usual_error) ** 2)
    return np.asarray(trend)
