"""Places with no cube, from which the namer learns to veto the finder."""

import numpy as np
from tqdm import tqdm

from training.chance import Rng
from training.dataset import LABEL, NOTHING, Dataset, Labels
from training.scenes.scene import WINDOW
from vision.detections import Detections
from vision.networks.detector import peaks
from vision.networks.runtime import Network
from vision.photo.crops import Pyramid
from vision.pose import as_points

LEAST_SCORE = -3.0
CLEAR_OF_CUBES = 0.5  # edges from any cube's middle
# Few sizes, because OpenCV lays the network out afresh for each.
SIDES = (96, 160, 288)


def bare_places(rng: Rng, dataset: Dataset) -> Labels:
    """Places picked at random."""
    found = []
    for scene, cubes in enumerate(dataset.cubes_by_scene()):
        centres = as_points(rng.uniform(0, WINDOW, (2, 2)))
        spots = Detections.at(centres, rng.uniform(14, 45, 2), np.ones(2))
        found.append(_decoys(scene, spots, cubes))
    return np.concatenate(found)


def false_alarms(rng: Rng, dataset: Dataset, finder: Network) -> Labels:
    """Places that the finder takes for cubes."""
    found = []
    cubes_by_scene = dataset.cubes_by_scene()
    looks = [(side, scene) for side in SIDES for scene in range(len(dataset.pictures))]
    for side, scene in tqdm(looks, "false alarms", mininterval=2):
        # Bare and busy tables raise the most telling alarms.
        if len(cubes_by_scene[scene]) and rng.random() < 0.5:
            continue
        picture = Pyramid(dataset.pictures[scene]).resized(side / WINDOW)
        spots = peaks(finder, picture, LEAST_SCORE)
        spots = Detections.at(spots.centre * WINDOW / side, spots.edge * WINDOW / side, spots.score)
        found.append(_decoys(scene, spots[np.argsort(-spots.score)], cubes_by_scene[scene])[:4])
    return np.concatenate(found)


def _decoys(scene: int, spots: Detections, cubes: Labels) -> Labels:
    gaps = abs(spots.centre[:, None] - cubes["centre"]) / abs(cubes["side"])
    spots = spots[(gaps > CLEAR_OF_CUBES).all(axis=1)]
    rows = np.zeros(len(spots), LABEL)
    rows["scene"], rows["kind"] = scene, NOTHING
    rows["centre"], rows["side"] = spots.centre, spots.edge
    return rows
