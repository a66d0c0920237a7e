"""Looks over a photo at several sizes, since a cube may be a speck or fill a sixth of the frame."""

import numpy as np

from vision.detections import Detections, non_max_suppression
from vision.networks.detector import BEST_EDGE, EDGE_RANGE, peaks
from vision.networks.runtime import shipped
from vision.photo.crops import Pyramid

# Long sides, in pixels. The detector's ranges at these sizes overlap.
GLANCES = (960, 384, 160)
LARGEST_LOOK = 2048
LEAST_SCORE = float(np.log(0.12 / 0.88))  # log odds; low, because the next stage has the last word
CONVINCING_SCORE = float(np.log(0.45 / 0.55))
COMFORTABLE_EDGES = (11.5, 22.0)  # pixels; within these a second look finds nothing new
MOST_SPOTS = 2500  # a little over the limit on a table's cubes


def detect(picture: Pyramid) -> Detections:
    """Every place that may hold a cube, best first."""
    longest = max(picture.width, picture.height)
    zooms = [side / longest for side in GLANCES]
    looks = [_look(picture, zoom) for zoom in zooms]
    if closer := _second_look(_joined(looks), zooms, LARGEST_LOOK / longest):
        looks.append(_look(picture, closer))
    spots = _joined(looks)
    spots = spots[np.argsort(-spots.score, kind="stable")[: 2 * MOST_SPOTS]]
    return spots[non_max_suppression(spots.centre, spots.edge, spots.score)[:MOST_SPOTS]]


def _look(picture: Pyramid, zoom: float) -> Detections:
    spots = peaks(shipped("detector"), picture.resized(zoom), LEAST_SCORE)
    spots = spots[spots.edge < 1.2 * EDGE_RANGE[1]]
    return Detections.at(spots.centre / zoom, spots.edge / zoom, spots.score)


def _joined(looks: list[Detections]) -> Detections:
    columns = zip(*((look.centre, look.edge, look.score) for look in looks), strict=True)
    return Detections.at(*map(np.concatenate, columns))


def _second_look(spots: Detections, tried: list[float], closest: float) -> float | None:
    """The zoom at which the cubes are the size that the detector likes, unless it was tried."""
    convincing = spots.edge[spots.score > CONVINCING_SCORE]
    if len(convincing) < 3:
        # They may be too small to have been seen at all.
        return min(closest, 1.0) if min(closest, 1.0) > 1.3 * max(tried) else None
    edge = float(np.median(convincing))
    if any(COMFORTABLE_EDGES[0] <= edge * zoom <= COMFORTABLE_EDGES[1] for zoom in tried):
        return None
    return min(BEST_EDGE / edge, closest)
