"""Inputs for one stage of the reading, made from labels rather than by the stages before it."""

import numpy as np
import shapely

from vision.detections import Detections
from vision.photo.crops import Pyramid
from vision.pose import Poses
from vision.stages.locate import locate


def spots_at(labels, score=0.0):
    centres = np.array([complex(label.x, label.y) for label in labels])
    edges = np.array([shapely.Polygon(label.footprint).area ** 0.5 for label in labels])
    return Detections.at(centres, edges, np.full(len(labels), score))


def located(photo, labels):
    return locate(Pyramid(photo.pixels), spots_at(labels, score=9.0))


def scattered(count, edges=25.0):
    """Poses seen from above the middle of a picture of 1200 by 900."""
    rng = np.random.default_rng(0)
    centre = rng.uniform(0, 1200, count) + 1j * rng.uniform(0, 900, count)
    return Poses(centre, edges * np.ones(count, complex), 0 * centre, (600 + 450j - centre) / 2000)
