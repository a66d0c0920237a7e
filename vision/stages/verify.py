"""Decides, for each spot, the chance that it is a cube, and keeps those that may be.

The chance is a logistic regression on what each network says, and on the spot's company.
"""

from dataclasses import replace

import numpy as np

from vision.detections import SURE_ENOUGH, Detections, sigmoid
from vision.networks import second_opinion, verifier
from vision.photo.crops import Pyramid
from vision.pose import Numbers

# The regression's terms, in log odds.
PRIOR = 1.55
DETECTOR_WEIGHT, VERIFIER_WEIGHT, SECOND_OPINION_WEIGHT = 3.5, 0.8, 0.64
AT_THE_FRAME = -4.0  # where a part of something larger may look whole
ALIKE_WEIGHT, CUBES_WEIGHT, LOOKALIKES_WEIGHT = 2.0, -0.8, -0.8  # of log counts: see `company`

ALIKE = 0.11  # the spread of the log edges of cubes of one size
FULL_COMPANY = 20  # cubes; more add no evidence
# Log odds, between which DINOv2 is asked too. It distrusts dark glass, so firm cubes are spared it.
DOUBTFUL = (-4.0, 2.5)
MOST_SECOND_OPINIONS = 40  # in one photo, since each costs as much as 70 of the verifier's
LEAST_PRESENCE = 0.45  # a spot that is asked about costs a tap, and a missed cube the advice


def verify(picture: Pyramid, spots: Detections) -> Detections:
    """The spots that may be cubes, with their `presence`."""
    crops = picture.crops(spots.centre, spots.edge, verifier.CROP_SIDE, verifier.CROP_SPAN)
    verified = verifier.log_odds(crops)
    own = DETECTOR_WEIGHT * spots.score + VERIFIER_WEIGHT * verified
    own += AT_THE_FRAME * (_margins(picture, spots) < spots.edge)
    log_odds = own + company(spots.edge, own)
    # A cloth's squares vouch for each other, so the verifier's "no" is always a doubt.
    doubtful = (log_odds > DOUBTFUL[0]) & ((log_odds < DOUBTFUL[1]) | (verified < 0))
    asked = np.flatnonzero(doubtful)[np.argsort(-log_odds[doubtful])[:MOST_SECOND_OPINIONS]]
    if len(asked) and (second := second_opinion.log_odds(crops[asked])) is not None:
        doubtful[asked] = False
        own[asked] += SECOND_OPINION_WEIGHT * second
    presence = sigmoid(own + company(spots.edge, own))
    presence[doubtful] = np.minimum(presence[doubtful], SURE_ENOUGH - 0.01)
    return replace(spots, presence=presence)[presence > LEAST_PRESENCE]


def company(edges: Numbers, log_odds: Numbers) -> Numbers:
    """The log odds that each spot gains or loses by the others in its photo.

    Cubes come by the dozen in a few sizes, and so do lookalikes in any size.
    """
    sizes = np.log(edges, dtype=np.float32)
    likeness = np.exp(-0.5 * ((sizes[:, None] - sizes) / ALIKE) ** 2)
    np.fill_diagonal(likeness, 0)
    sure = sigmoid(2 * (log_odds - 1))
    alike, cubes = np.minimum([likeness @ sure, sure.sum() - sure], FULL_COMPANY)
    lookalikes = (1 - sure).sum() - (1 - sure)
    return np.asarray(
        PRIOR
        + ALIKE_WEIGHT * np.log(alike + 0.2)
        + CUBES_WEIGHT * np.log(cubes + 1)
        + LOOKALIKES_WEIGHT * np.log(lookalikes + 2)
    )


def _margins(picture: Pyramid, spots: Detections) -> Numbers:
    x, y = spots.centre.real, spots.centre.imag
    return np.asarray(np.min([x, y, picture.width - x, picture.height - y], axis=0))
