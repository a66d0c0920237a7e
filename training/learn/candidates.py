"""What the detector proposes in the scenes, right or wrong, for the verifiers to learn from."""

import math
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from training.chance import Floats, Rng, log_uniform
from training.dataset import Dataset, Labels, save_whole
from training.learn.augment import Conditions, augment
from training.scenes.windows import WINDOW
from vision.detections import Detections, non_max_suppression, sigmoid
from vision.networks.detector import peaks
from vision.networks.runtime import Network
from vision.networks.verifier import CROP_SIDE, CROP_SPAN
from vision.photo import Pixels
from vision.photo.crops import Pyramid, cut

CANDIDATE = np.dtype(
    [("scene", "i4"), ("centre", "c8"), ("edge", "f4"), ("score", "f4"), ("is_cube", "?")]
)
SIDES = (112, 176, 288)  # pixels: the sizes at which the detector sees each scene
LEAST_SCORE = -3.3  # log odds; lower than in a scan, to have more false alarms to learn from
MOST_ALARMS = 12  # from one scene, so that no pattern crowds out the rest
# Pixels. Cubes are rendered at these sizes, so blur alone must not give a false alarm away.
EDGES = (11, 56)
# How far off a cube's middle, in edges, and off its edge, as a log ratio, a candidate may be.
ON_A_CUBE, CLEAR_OF_IT = (0.3, 0.35), (0.48, 0.6)


def find_candidates(dataset: Dataset, detector: Network, file: Path) -> None:
    found = []
    for scene, cubes in enumerate(tqdm(dataset.cubes_by_scene(), "candidates", mininterval=5)):
        picture = Pyramid(dataset.pictures[scene])
        looks = [peaks(detector, picture, side / WINDOW, LEAST_SCORE) for side in SIDES]
        spots = Detections.joined(looks)
        spots = spots[(spots.edge > EDGES[0]) & (spots.edge < EDGES[1])]
        spots = spots[non_max_suppression(spots.centre, spots.edge, spots.score)]
        found.append(labelled(scene, spots, cubes))
    save_whole(file, np.concatenate(found))


def labelled(scene: int, spots: Detections, cubes: Labels) -> Labels:
    """The spots that are plainly on a cube, and the first of those that are plainly not."""
    rows = np.zeros(len(spots), CANDIDATE)
    rows["scene"], rows["centre"], rows["edge"] = scene, spots.centre, spots.edge
    edges = abs(cubes["side"])
    off = abs(spots.centre[:, None] - cubes["centre"]) / edges
    misses = np.dstack([off, abs(np.log(spots.edge[:, None] / edges))])
    near, far = np.asarray(misses < ON_A_CUBE), np.asarray(misses > CLEAR_OF_IT)
    rows["score"], rows["is_cube"] = spots.score, np.any(near.all(axis=2), axis=1)
    alarms = np.all(far.any(axis=2), axis=1)
    return np.concatenate([rows[rows["is_cube"]], rows[alarms][:MOST_ALARMS]])


class Sampler:
    """Draws as many cubes as false alarms, and more often those that the detector got wrong."""

    def __init__(self, dataset: Dataset, candidates: Labels) -> None:
        self._pictures = dataset.pictures
        self._candidates, is_cube = candidates, candidates["is_cube"]
        chance = sigmoid(candidates["score"].astype(float))
        weights = np.where(is_cube, (1.1 - chance) ** 2, chance)
        weights /= 2 * np.where(is_cube, weights[is_cube].sum(), weights[~is_cube].sum())
        self._running_total = weights.cumsum()

    def draw(self, rng: Rng, count: int) -> tuple[Pixels, Floats]:
        """Crops, and 1 for each that shows a cube."""
        rows = self._candidates[np.searchsorted(self._running_total[:-1], rng.random(count))]
        crops = np.array([self._crop(rng, row) for row in rows])
        return crops, rows["is_cube"].astype(np.float32)

    def _crop(self, rng: Rng, row: Labels) -> Pixels:
        centre = row["centre"] + row["edge"] * complex(*rng.normal(0, 0.035, 2))
        step = row["edge"] * CROP_SPAN / CROP_SIDE * np.exp(rng.normal(0, 0.06))
        step *= np.exp(1j * rng.uniform(0, math.tau))
        crop = cut(self._pictures[row["scene"]], complex(centre), complex(step), CROP_SIDE)
        if rng.random() < 0.2:
            side = round(CROP_SIDE * log_uniform(rng, 0.4, 0.9))
            small = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)
            crop = np.asarray(cv2.resize(small, (CROP_SIDE, CROP_SIDE)), np.uint8)
        if rng.random() < 0.3:
            crop = np.ascontiguousarray(crop[..., rng.permutation(3)])
        conditions = Conditions.odd(rng) if rng.random() < 0.25 else Conditions.usual(rng)
        crop = augment(rng, crop, conditions, CROP_SIDE / CROP_SPAN)
        return crop[::-1] if rng.random() < 0.5 else crop
