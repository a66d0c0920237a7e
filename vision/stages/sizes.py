"""Which of the three sizes each cube is, judged against the others in the photo."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from calibration.likeness import as_chances
from scoring.cubes import KINDS, Kind, Size
from vision.detections import Detections
from vision.networks.terms import fitted
from vision.pose import Numbers, Poses
from vision.trend import FEWEST_TO_CURVE, fit, trend_terms

SIZES = list(Size)
LOG_EDGES = np.log([size.edge for size in SIZES])
# How likely each size is for each kind.
_SIZES_OF_KINDS = np.array([[(s in k.sizes) / len(k.sizes) for s in SIZES] for k in KINDS])
_SIZES_OF_KINDS[KINDS.index(Kind.POTION)] = (0.85, 0.15, 0)  # no large one has been seen
# Two sizes alone fit large and huge as well as small and large, but few boxes hold huge cubes.
_SIZES_OF_KINDS[KINDS.index(Kind.UNKNOWN)] = (0.6, 0.35, 0.05)
# Each material comes from its own mould.
_MOULDS = (
    (Kind.CLEAR_GEM, Kind.BLUE_GEM, Kind.RED_GEM),
    (Kind.GOLD,),
    (Kind.PILLAR,),
    (Kind.CHEST,),
)
_MOULDS_OF_KINDS = np.array([[kind in mould for mould in _MOULDS] for kind in KINDS])
_UNKNOWN = KINDS.index(Kind.UNKNOWN)


class Sizing(NamedTuple):
    spread: float  # of a measured log edge about the true one
    mismeasured: float  # how well even a wild measure fits a size, against 1 for a perfect one
    stiffness: float  # holds the fit back as much as this many cubes that agree with no trend
    mould_freedom: float  # how much less readily the fit blames a mould than the distance


def measure_sizes(cubes: Detections) -> Detections:
    """The cubes with their sizes, and with less belief in kinds that do not come in that size."""
    # A stand-in says no more of the scale than an unknown cube does.
    standard = cubes.kinds * ~cubes.any_size
    standard[:, _UNKNOWN] += 1 - standard.sum(axis=1)
    fits = size_fits(cubes.poses, standard, cubes.kinds @ _MOULDS_OF_KINDS)
    of_kind = fits.sum(axis=2)
    odds = cubes.kinds * np.where(cubes.any_size, of_kind.max(axis=1, keepdims=True), of_kind)
    sizes = fits[np.arange(len(cubes)), odds.argmax(axis=1)]
    return replace(cubes, kinds=as_chances(odds), sizes=as_chances(sizes))


def size_fits(poses: Poses, kinds: Numbers, moulds: Numbers) -> Numbers:
    """How likely each cube's width is if it is of each of KINDS and each of SIZES.

    `kinds` and `moulds` hold each cube's chances of those. Goblins, trolls and the others that come
    in one size pin the scale down; without them, and with one size only, cubes are taken as small.
    """
    terms = fitted(Sizing)
    # The unforeshortened width depends only on distance and on the lens.
    widths = np.log(poses.edge * (1 + abs(poses.squash)))
    expected = kinds @ _SIZES_OF_KINDS * (1.02, 1, 1)  # small wins a tie
    places = trend_terms(poses, curved=len(poses) >= FEWEST_TO_CURVE)
    causes = np.hstack([places, terms.mould_freedom * moulds])
    rough = places @ fit(
        places, widths - expected @ LOG_EDGES, np.ones(len(poses)), terms.stiffness
    )
    starts = (rough + shift * LOG_EDGES[1] / 2 for shift in (0, -1, 1))

    def likelihood(scale: Numbers) -> float:
        return float(np.log((_fits(widths - causes @ scale, terms) * expected).sum(axis=1)).sum())

    scale = max((_settled(causes, widths, expected, at, terms) for at in starts), key=likelihood)
    by_mould = terms.mould_freedom * scale[-len(_MOULDS) :]
    as_each_kind = (moulds @ by_mould)[:, None] - _MOULDS_OF_KINDS @ by_mould
    fits = _fits((widths - causes @ scale)[:, None] + as_each_kind, terms)
    return np.asarray(fits * _SIZES_OF_KINDS)


def _settled(
    causes: Numbers, widths: Numbers, expected: Numbers, small: Numbers, terms: Sizing
) -> Numbers:
    """Guess the sizes and the width of a small cube at each place in turn, until they agree."""
    for spread in np.linspace(2, 1, 12) * terms.spread:
        fits = np.exp(-0.5 * (((widths - small)[:, None] - LOG_EDGES) / spread) ** 2)
        total = ((fits + terms.mismeasured) * expected).sum(axis=1, keepdims=True)
        shares = fits * expected / total
        weights = shares.sum(axis=1) + 1e-6
        scale = fit(causes, widths - shares @ LOG_EDGES / weights, weights, terms.stiffness)
        small = causes @ scale
    return scale


def _fits(log_edges: Numbers, terms: Sizing) -> Numbers:
    misses = (log_edges[..., None] - LOG_EDGES) / terms.spread
    # A long tail keeps the nearest size ahead even when none is near.
    return np.asarray(np.exp(-0.5 * misses**2) + terms.mismeasured / (1 + (misses / 3) ** 2))
