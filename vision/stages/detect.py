"""Looks over a photo at several sizes, since a cube may be a speck or fill a sixth of the frame."""

from typing import NamedTuple

import numpy as np

from vision.detections import Detections, non_max_suppression
from vision.networks.detector import BEST_EDGE, peaks
from vision.networks.runtime import shipped
from vision.networks.terms import fitted
from vision.photo.crops import Pyramid

LONG_SIDES = (960, 384, 160)  # pixels; the detector's ranges at these sizes overlap
LONGEST_SIDE = 2048  # pixels: about what a photo is decoded to
CLOSER = 1.3  # times; a look that is hardly closer than the last is not worth its time
MOST_SPOTS = 2500  # a little over the limit on a table's cubes


class Searching(NamedTuple):
    least_score: float  # log odds; low, because the next stage has the last word
    convincing_score: float  # of the spots by which the size of the cubes is judged
    least_edge: float  # pixels; between this and the next, a further look finds nothing new
    most_edge: float
    alike_in_size: float  # a pip may outscore its die, so past this factor both are kept


def detect(picture: Pyramid) -> Detections:
    """Every place that may hold a cube, best first."""
    terms, detector = fitted(Searching), shipped("detector")
    longest = max(picture.width, picture.height)
    zooms = [side / longest for side in LONG_SIDES]
    looks = [peaks(detector, picture, zoom, terms.least_score) for zoom in zooms]
    if zoom := _better_zoom(Detections.joined(looks), zooms, LONGEST_SIDE / longest):
        looks.append(peaks(detector, picture, zoom, terms.least_score))
    spots = Detections.joined(looks)
    spots = spots[np.argsort(-spots.score, kind="stable")[: 2 * MOST_SPOTS]]
    kept = non_max_suppression(spots.centre, spots.edge, spots.score, terms.alike_in_size)
    return spots[kept[:MOST_SPOTS]]


def _better_zoom(spots: Detections, tried: list[float], closest: float) -> float | None:
    """The zoom at which the cubes are the size that the detector likes, unless it was tried."""
    terms = fitted(Searching)
    convincing = spots.edge[spots.score > terms.convincing_score]
    if len(convincing) < 3:
        # Too few to outvote a false one. The cubes may be too small to have been seen at all.
        return min(closest, 1.0) if min(closest, 1.0) > CLOSER * max(tried) else None
    edge = float(np.median(convincing))
    if any(terms.least_edge <= edge * zoom <= terms.most_edge for zoom in tried):
        return None
    return min(BEST_EDGE / edge, closest)
