"""Which of the three sizes each cube is, judged against the others in the photo."""

import numpy as np

from scoring.cubes import Size
from vision.namer import KINDS
from vision.perspective import fitted, trend_terms
from vision.pose import Numbers, Poses

SIZES = list(Size)
_LOG_EDGES = np.log([size.edge for size in SIZES])
# How likely each size is for each kind.
SIZES_OF_KINDS = np.array([[(s in k.sizes) / len(k.sizes) for s in SIZES] for k in KINDS])
SPREAD = 0.055  # of a measured log edge about the true one
MISMEASURED = 0.01  # how well even a wild measure fits a size, against 1 for a perfect one


def size_fits(poses: Poses, kinds: Numbers) -> Numbers:
    """How well each cube's edge fits each of SIZES, from 0 to 1.

    `kinds` holds each cube's chance of each kind. Goblins, trolls and the others that come in one
    size pin the scale down; without them, and with one size only, the cubes are taken as small.
    """
    # The unforeshortened width depends on distance alone.
    widths = np.log(poses.edge * (1 + abs(poses.squash)))
    expected = kinds @ SIZES_OF_KINDS * (1.02, 1, 1)
    terms = trend_terms(poses)
    starts = [np.median(widths) - edge for edge in np.linspace(0, _LOG_EDGES[-1], 5)]
    slope = fitted(terms, widths - expected @ _LOG_EDGES, np.ones(len(poses)), stiffness=0.5)
    tries = [_settle(terms, widths, expected, start + slope - slope.mean()) for start in starts]
    return max(tries, key=lambda fits: float(np.log((fits * expected).sum(axis=1)).sum()))


def _settle(terms: Numbers, widths: Numbers, expected: Numbers, small: Numbers) -> Numbers:
    """Guess the sizes and the width of a small cube at each place in turn, until they agree."""
    for spread in np.linspace(2 * SPREAD, SPREAD, 8):
        misses = (widths - small)[:, None] - _LOG_EDGES
        fits = np.exp(-0.5 * (misses / spread) ** 2)
        shares = fits * expected / ((fits + MISMEASURED) * expected).sum(axis=1, keepdims=True)
        weights = shares.sum(axis=1) + 1e-6
        small = fitted(terms, widths - shares @ _LOG_EDGES / weights, weights, stiffness=0.3)
    # A long tail keeps the nearest size ahead even when none is near.
    return np.asarray(fits + MISMEASURED / (1 + (misses / (3 * SPREAD)) ** 2))
