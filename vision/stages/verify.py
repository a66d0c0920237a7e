"""Looks closely at each spot, and keeps those that hold a cube."""

from dataclasses import replace

import numpy as np

from vision.detections import Detections, non_max_suppression, sigmoid
from vision.networks.classifier import Predictions, flip_averaged, predict
from vision.photo.crops import Pyramid, relit
from vision.pose import Numbers, Poses
from vision.stages.detect import CONVINCING_SCORE
from vision.stages.white_balance import shared_light

SURE = 0.9  # the namer's chance of a cube, for one that is to judge the light

# Evidence is the finder's and the namer's log odds of a cube, weighted. The finder sees more of
# the table around a spot, and the namer can be very sure of a scrap of pattern.
FINDER_WEIGHT, NAMER_WEIGHT, NAMER_LIMIT = 2.5, 0.7, 4.0
PLAIN_TABLE = 2.0
WORTH_A_SECOND_LOOK = -1.5
ENOUGH = 0.3
BEYOND_DOUBT = 4.0
COMPANY = 3  # with fewer cubes beyond doubt it may be no table of cubes, so only those are kept

# A pattern that has fooled the finder this often will do so again, so the namer must agree too.
FOOLED, AGREEMENT = 3, 0.67

# Edges that a cube can have, against the median of its nearest neighbours. A small pillar among
# large gems has under two thirds of theirs.
NEIGHBOURS = 7
POSSIBLE_EDGES, USUAL_EDGES = (0.5, 2.2), (0.58, 1.6)


def verify(picture: Pyramid, spots: Detections) -> Detections:
    first = predict(picture.crops(spots.centre, spots.edge))
    goodwill = _goodwill(first)
    least_agreement = AGREEMENT if _is_patterned(spots, first) else 0
    hopeful = _evidence(spots, first) + goodwill > WORTH_A_SECOND_LOOK
    spots, first = spots[hopeful], first[hopeful]
    rough = first.poses(spots.centre, spots.edge)
    crops = picture.crops(rough.centre, rough.edge)
    sure = first.is_cube > SURE
    light = shared_light(crops[sure], first[sure])
    opinions = flip_averaged(relit(crops, -light))
    evidence = _evidence(spots, opinions) + goodwill
    seen = replace(
        spots,
        centre=rough.centre,
        edge=rough.edge,
        presence=sigmoid(2 * (evidence - ENOUGH)),
        crops=crops,
        light=np.tile(light, (len(spots), 1)),
        poses=opinions.poses(rough.centre, rough.edge),
    )
    believed = _believable(evidence, seen.poses) & (opinions.is_cube >= least_agreement)
    seen = seen[believed]
    seen = seen[non_max_suppression(seen.poses.centre, seen.poses.edge, evidence[believed])]
    return seen[np.argsort(seen.poses.centre.imag, kind="stable")]


def _evidence(spots: Detections, opinions: Predictions) -> Numbers:
    namer = np.minimum(_log_odds(opinions.is_cube), NAMER_LIMIT)
    return np.asarray(FINDER_WEIGHT * spots.score + NAMER_WEIGHT * namer)


def _goodwill(opinions: Predictions) -> float:
    """Evidence for every spot on a plain table, where the finder raises few false alarms."""
    cubes = (opinions.is_cube > 0.5).sum()
    false_alarms = len(opinions.raw) - cubes
    return float(PLAIN_TABLE * max(0, 1 - (false_alarms + 1) / (0.4 * cubes + 1)))


def _is_patterned(spots: Detections, opinions: Predictions) -> bool:
    return bool(((spots.score > CONVINCING_SCORE) & (opinions.is_cube < 0.5)).sum() >= FOOLED)


def _believable(evidence: Numbers, poses: Poses) -> np.ndarray:
    certain = evidence > BEYOND_DOUBT
    if certain.sum() < COMPANY:
        return certain
    nearest = abs(poses.centre[:, None] - poses.centre[certain]).argsort(axis=1)[:, :NEIGHBOURS]
    ratios = poses.edge / np.median(poses.edge[certain][nearest], axis=1)
    least, most = np.where(certain[:, None], POSSIBLE_EDGES, USUAL_EDGES).T
    return np.asarray((evidence > ENOUGH) & (ratios > least) & (ratios < most))


def _log_odds(chances: Numbers) -> Numbers:
    chances = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(chances / (1 - chances)))
