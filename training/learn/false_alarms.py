"""Collects what the finder wrongly takes for cubes, so that the namer can learn to veto it."""

import numpy as np
from tqdm import tqdm

from training.chance import Rng, log_uniform
from training.dataset import LABEL, NOTHING, Dataset, Labels
from vision.crops import Pyramid
from vision.finder import find_spots
from vision.network import Network

LEAST_SCORE = 0.05
CLEAR_OF_CUBES = 0.5  # edges from any cube's middle
# Few sizes, because OpenCV lays the network out afresh for each.
SIDES = (96, 160, 288)


def false_alarms(rng: Rng, dataset: Dataset, finder: Network) -> Labels:
    found = []
    cubes_by_scene = dataset.cubes_by_scene()
    looks = [(side, scene) for side in SIDES for scene in range(len(dataset.pictures))]
    for side, scene in tqdm(looks, "false alarms", mininterval=2):
        picture, cubes = dataset.pictures[scene], cubes_by_scene[scene]
        if len(cubes) and rng.random() < 0.7:
            continue
        zoom = side / len(picture)
        spots = find_spots(finder, Pyramid(picture).resized(zoom), LEAST_SCORE).zoomed(1 / zoom)
        gaps = abs(spots.centre[:, None] - cubes["centre"]) / abs(cubes["side"])
        spots = spots[(gaps > CLEAR_OF_CUBES).all(axis=1)]
        spots = spots[np.argsort(-spots.score)[:4]]
        # Bare table too, or the namer would know nothing of what this finder happens to pass over.
        anywhere = complex(*rng.uniform(0, len(picture), 2))
        bare = (abs(anywhere - cubes["centre"]) > CLEAR_OF_CUBES * abs(cubes["side"])).all()
        rows = np.zeros(len(spots) + bare, LABEL)
        rows["scene"], rows["kind"] = scene, NOTHING
        rows["centre"] = [*spots.centre, anywhere][: len(rows)]
        rows["side"] = [*spots.edge, log_uniform(rng, 12, 45)][: len(rows)]
        found.append(rows)
    return np.concatenate(found)
