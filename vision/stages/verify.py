"""Decides, for each spot, the chance that it is a cube, and keeps those that may be.

The chance is a logistic regression on what each network says, and on the spot's company.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import SURE_ENOUGH, Size
from vision.detections import SAME_CUBE, Detections, sigmoid
from vision.networks import second_opinion, verifier
from vision.networks.terms import fitted
from vision.photo import Pixels
from vision.photo.crops import Pyramid
from vision.pose import Numbers, Points

ALIKE = math.log(Size.LARGE.edge) / 2  # log edges: half the step from one size to the next
SURE_TWICE = 1 - (1 - SURE_ENOUGH) ** 2
MOST_SECOND_OPINIONS = 40  # in one photo, since they would otherwise take most of its time

Flags = NDArray[np.bool_]
Places = NDArray[np.int_]


class Keeping(NamedTuple):
    """Thresholds on a spot's log odds."""

    hopeless: float  # a second opinion would hardly ever lift it
    plausible: float  # it is shown, as unsure; second opinions stop when they lift none this far
    firm: float  # it is sure without a second opinion


class Finding(NamedTuple):
    """The regression's terms, in log odds."""

    prior: float
    detector: float
    verifier: float
    at_frame: float  # where a part of something larger may look whole
    second_opinion: float
    verifier_if_asked: float  # added to its weight where there is a second opinion
    company: float  # added with the next two
    alike: float  # of the log count of cubes of its size
    lookalikes: float  # of the log count of spots that are no cube
    most_alike: float  # the log count past which more add no evidence
    least_alike: float  # the log of what is added to that count, so that none is not damning
    least_lookalikes: float  # likewise


@dataclass(frozen=True, eq=False)
class Evidence:
    """What is known of a photo's spots before any second opinion."""

    spots: Detections
    crops: Pixels
    verified: Numbers
    at_frame: Flags

    @classmethod
    def of(cls, picture: Pyramid, spots: Detections) -> "Evidence":
        crops = picture.crops(spots.centre, spots.edge, verifier.CROP_SIDE, verifier.CROP_SPAN)
        x, y = spots.centre.real, spots.centre.imag
        margins = np.min([x, y, picture.width - x, picture.height - y], axis=0)
        return cls(spots, crops, verifier.log_odds(crops), margins < spots.edge)

    def log_odds(self, terms: Finding, second: Numbers) -> Numbers:
        """`second` is each spot's second opinion, or NaN."""
        own = terms.prior + terms.detector * self.spots.score + terms.verifier * self.verified
        asked = terms.second_opinion * second + terms.verifier_if_asked * self.verified
        own = own + terms.at_frame * self.at_frame + np.nan_to_num(asked)
        # Cubes come by the dozen in a few sizes, and so do lookalikes in any size.
        sure = sigmoid(own).astype(np.float32)
        alike, lookalikes = self._alike_in_size @ sure, (1 - sure).sum() - (1 - sure)
        alike = np.minimum(alike, np.exp(terms.most_alike)) + np.exp(terms.least_alike)
        lookalikes += np.exp(terms.least_lookalikes)
        company = terms.alike * np.log(alike) + terms.lookalikes * np.log(lookalikes)
        return np.asarray(own + terms.company + company)

    @cached_property
    def _alike_in_size(self) -> Numbers:
        sizes = np.log(self.spots.edge, dtype=np.float32)
        likeness = np.exp(-0.5 * ((sizes[:, None] - sizes) / ALIKE) ** 2)
        np.fill_diagonal(likeness, 0)
        return np.asarray(likeness)


def verify(picture: Pyramid, spots: Detections, known: Points | None = None) -> Detections:
    """The spots that may be cubes, with their `presence`. Cubes are `known` to lie at some."""
    evidence, on_known = Evidence.of(picture, spots), np.zeros(len(spots), bool)
    if known is not None:
        on_known = np.any(abs(spots.centre - known[:, None]) < SAME_CUBE * spots.edge, axis=0)
    presence = presences(evidence, lambda at: second_opinion.log_odds(evidence.crops[at]), on_known)
    return replace(spots, presence=presence)[presence > sigmoid(fitted(Keeping).plausible)]


def presences(evidence: Evidence, ask: Callable[[Places], Numbers | None], known: Flags) -> Numbers:
    """Asks about a few spots at a time, likeliest first, until it finds no more cubes."""
    terms, limits = fitted(Finding), fitted(Keeping)
    second = np.full(len(evidence.spots), np.nan)
    log_odds = evidence.log_odds(terms, second)
    spared = known & (log_odds > 0)  # A known cube may have gone since.
    for _ in range(MOST_SECOND_OPINIONS // second_opinion.BATCH):
        doubtful = _doubtful(evidence.spots, log_odds, limits)
        asked = doubtful[np.isnan(second[doubtful]) & ~spared[doubtful]][: second_opinion.BATCH]
        if not len(asked) or (answers := ask(asked)) is None:
            break
        second[asked] = answers
        before, log_odds = log_odds, evidence.log_odds(terms, second)
        if np.append(before[asked[-1]], log_odds[asked]).max() < limits.plausible:
            break
    unsettled = np.isnan(second) & (log_odds < limits.firm)
    presence = np.minimum(sigmoid(log_odds), np.where(unsettled, SURE_ENOUGH - 0.01, 1))
    return np.asarray(np.maximum(presence, spared * SURE_TWICE))


def _doubtful(spots: Detections, log_odds: Numbers, limits: Keeping) -> Places:
    """Likeliest first. What lies within a firm cube is a part of it, whatever the answer."""
    firm = log_odds >= limits.firm
    doubtful = np.flatnonzero(~firm & (log_odds > limits.hopeless))
    gaps = abs(spots.centre[doubtful, None] - spots.centre[firm])
    doubtful = doubtful[np.all(gaps > spots.edge[firm] / 2, axis=1)]
    return doubtful[np.argsort(-log_odds[doubtful])]
