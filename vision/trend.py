"""Fits what changes smoothly across a photo: light, distance and the slant of the view."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.pose import Numbers, Poses

FEWEST_TO_FIT = 6  # cubes: two for each term of a plane
FEWEST_TO_CURVE = 20  # cubes: over three for each term of a curved surface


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
