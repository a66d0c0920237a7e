"""One camera took the photo, so size, lean and foreshortening change smoothly across it."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.detections import Detections
from vision.pose import Numbers, Points, Poses

FEWEST_TO_FIT = 6  # cubes
FEWEST_TO_CURVE = 20
USUAL_ERROR = 0.04  # edges: how far off the classifier is about a cube that it sees well


def fit_footprints(cubes: Detections) -> Detections:
    return replace(cubes, poses=steadied(cubes.poses))


def steadied(poses: Poses) -> Poses:
    """Each cube's lean and squash as all of them together imply.

    The sides of a mirror or glass cube are often invisible, so its own lean is a poor guess.
    """
    if len(poses) < FEWEST_TO_FIT:
        return poses
    terms = trend_terms(poses, curved=len(poses) >= FEWEST_TO_CURVE)
    return replace(poses, lean=_trend(terms, poses.lean), squash=_trend(terms, poses.squash))


def trend_terms(poses: Poses, curved: bool = False) -> Numbers:
    """One row per cube: 1, then its place and its squares, in units of 20 edges."""
    place = (poses.centre - poses.centre.mean()) / (20 * np.median(poses.edge))
    x, y = place.real, place.imag
    squares = [x * x, x * y, y * y] if curved else []
    return np.column_stack([np.ones(len(poses)), x, y, *squares])


def fit(terms: Numbers, values: NDArray[Any], weights: Numbers, stiffness: float) -> NDArray[Any]:
    """Weighted least squares, with slopes held back by `stiffness`: a factor for each term."""
    weighted = terms.T * weights
    penalty = np.diag([1e-9] + [stiffness] * (terms.shape[1] - 1))
    return np.asarray(np.linalg.solve(weighted @ terms + penalty, weighted @ values))


def _trend(terms: Numbers, values: Points) -> Points:
    weights = np.ones(len(values))
    for _ in range(5):
        trend = terms @ fit(terms, values, weights, stiffness=0.02)
        weights = 1 / (1 + (abs(values - trend) / USUAL_ERROR) ** 2)
    return np.asarray(trend)
