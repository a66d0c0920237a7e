"""Looks over a photo at several sizes, since a cube may be a speck or fill a sixth of the frame."""

import numpy as np

from vision.detections import Detections, non_max_suppression
from vision.networks.detector import BEST_EDGE, peaks
from vision.networks.runtime import shipped
from vision.photo.crops import Pyramid

LONG_SIDES = (960, 384, 160)  # pixels; the detector's ranges at these sizes overlap
LONGEST_SIDE = 2048  # pixels
LEAST_SCORE = -1.5  # log odds; low, because the next stage has the last word
CONVINCING_SCORE = -0.2  # log odds
COMFORTABLE_EDGES = (11.5, 22.0)  # pixels; within these a further look finds nothing new
ALIKE_IN_SIZE = 1.7  # a pip may outscore its die, so the next stage must see both
MOST_SPOTS = 2500  # a little over the limit on a table's cubes


def detect(picture: Pyramid) -> Detections:
    """Every place that may hold a cube, best first."""
    detector, longest = shipped("detector"), max(picture.width, picture.height)
    zooms = [side / longest for side in LONG_SIDES]
    spots = Detections.joined([peaks(detector, picture, zoom, LEAST_SCORE) for zoom in zooms])
    if zoom := _better_zoom(spots, zooms, LONGEST_SIDE / longest):
        spots = Detections.joined([spots, peaks(detector, picture, zoom, LEAST_SCORE)])
    spots = spots[np.argsort(-spots.score, kind="stable")[: 2 * MOST_SPOTS]]
    kept = non_max_suppression(spots.centre, spots.edge, spots.score, within=ALIKE_IN_SIZE)
    return spots[kept[:MOST_SPOTS]]


def _better_zoom(spots: Detections, tried: list[float], closest: float) -> float | None:
    """The zoom at which the cubes are the size that the detector likes, unless it was tried."""
    convincing = spots.edge[spots.score > CONVINCING_SCORE]
    if len(convincing) < 3:
        # They may be too small to have been seen at all.
        return min(closest, 1.0) if min(closest, 1.0) > 1.3 * max(tried) else None
    edge = float(np.median(convincing))
    if any(COMFORTABLE_EDGES[0] <= edge * zoom <= COMFORTABLE_EDGES[1] for zoom in tried):
        return None
    return min(BEST_EDGE / edge, closest)
