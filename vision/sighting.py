"""Looks closely at each spot, and keeps those that hold a cube."""

from dataclasses import dataclass

import numpy as np

from vision.crops import Pyramid, relit
from vision.finder import Spots
from vision.light import Lighting
from vision.namer import Opinions, consult, consult_twice
from vision.photo import Pixels
from vision.pose import Numbers, Poses
from vision.search import CONVINCING_SCORE, distinct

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


@dataclass(frozen=True, eq=False)
class Sightings:
    """The cubes in a picture, before they have names."""

    poses: Poses
    opinions: Opinions  # of the crops under white light
    crops: Pixels  # as photographed
    presence: Numbers  # the chance that each is a cube at all

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, chosen: np.ndarray) -> "Sightings":
        parts = self.poses[chosen], self.opinions[chosen], self.crops[chosen]
        return Sightings(*parts, self.presence[chosen])


def sight(picture: Pyramid, spots: Spots, lighting: Lighting) -> Sightings:
    first = consult(picture.crops(spots.centre, spots.edge))
    goodwill = _goodwill(first)
    least_agreement = AGREEMENT if _is_patterned(spots, first) else 0
    hopeful = _evidence(spots, first) + goodwill > WORTH_A_SECOND_LOOK
    spots, first = spots[hopeful], first[hopeful]
    rough = first.poses(spots.centre, spots.edge)
    crops = picture.crops(rough.centre, rough.edge)
    sure = first.is_cube > SURE
    light = lighting.on(crops[sure], first[sure])
    opinions = consult_twice(relit(crops, -light))
    evidence = _evidence(spots, opinions) + goodwill
    presence = 1 / (1 + np.exp(2 * (ENOUGH - evidence)))
    seen = Sightings(opinions.poses(rough.centre, rough.edge), opinions, crops, presence)
    agreed = opinions.is_cube >= least_agreement
    believed = np.flatnonzero(_believable(evidence, seen.poses) & agreed)
    seen = seen[believed[np.argsort(-evidence[believed], kind="stable")]]
    return seen[distinct(seen.poses.centre, seen.poses.edge)]


def _evidence(spots: Spots, opinions: Opinions) -> Numbers:
    namer = np.minimum(_log_odds(opinions.is_cube), NAMER_LIMIT)
    return np.asarray(FINDER_WEIGHT * _log_odds(spots.score) + NAMER_WEIGHT * namer)


def _goodwill(opinions: Opinions) -> float:
    """Evidence for every spot on a plain table, where the finder raises few false alarms."""
    cubes = (opinions.is_cube > 0.5).sum()
    false_alarms = len(opinions.raw) - cubes
    return float(PLAIN_TABLE * max(0, 1 - (false_alarms + 1) / (0.4 * cubes + 1)))


def _is_patterned(spots: Spots, opinions: Opinions) -> bool:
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
