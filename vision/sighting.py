"""Looks closely at each spot, and keeps those that hold a cube."""

from dataclasses import dataclass

import numpy as np

from vision.crops import Pyramid, relit
from vision.finder import Spots
from vision.light import shared_light
from vision.namer import Opinions, consult, consult_every_way
from vision.photo import Pixels
from vision.pose import Numbers, Poses
from vision.search import distinct

WORTH_A_SECOND_LOOK = 0.1  # the chance of a cube, at the first
SURE = 0.9
# The finder's and the namer's log odds must add up to this.
ENOUGH_EVIDENCE = 0.5
# With fewer sure cubes than this it is probably no table of cubes, and more evidence is asked.
COMPANY = 3
ENOUGH_EVIDENCE_ALONE = 5.0
# Times the typical edge. The dragon near the lens and a small cube far off are well inside.
PLAUSIBLE_EDGES = (0.5, 2.3)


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


def sight(picture: Pyramid, spots: Spots, light: Numbers | None = None) -> Sightings:
    """The cubes at these spots. Unless `light` is given, it is worked out from them."""
    first = consult(picture.crops(spots.centre, spots.edge))
    hopeful = first.is_cube > WORTH_A_SECOND_LOOK
    spots, first = spots[hopeful], first[hopeful]
    rough = first.poses(spots.centre, spots.edge)
    crops = picture.crops(rough.centre, rough.edge)
    if light is None:
        sure = first.is_cube > SURE
        light = shared_light(crops[sure], first[sure])
    opinions = consult_every_way(relit(crops, -light))
    evidence = _log_odds(opinions.is_cube) + _log_odds(spots.score)
    presence = 1 / (1 + np.exp(-evidence))
    seen = Sightings(opinions.poses(rough.centre, rough.edge), opinions, crops, presence)
    seen = seen[_believable(evidence, seen.poses.edge)]
    return seen[distinct(seen.poses.centre, seen.poses.edge)]


def _believable(evidence: Numbers, edges: Numbers) -> np.ndarray:
    beyond_doubt = evidence > ENOUGH_EVIDENCE_ALONE
    if beyond_doubt.sum() < COMPANY:
        return beyond_doubt
    ratios = edges / np.median(edges[beyond_doubt])
    plausible = (ratios > PLAUSIBLE_EDGES[0]) & (ratios < PLAUSIBLE_EDGES[1])
    return np.asarray(plausible & (evidence > ENOUGH_EVIDENCE))


def _log_odds(chances: Numbers) -> Numbers:
    chances = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(chances / (1 - chances)))
