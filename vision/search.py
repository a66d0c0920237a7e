"""Looks over a photo at several sizes, since a cube may be a speck or fill a sixth of the frame."""

import numpy as np

from vision.crops import Pyramid
from vision.finder import BEST_EDGE, EDGE_RANGE, Spots, find_spots
from vision.network import shipped
from vision.pose import Numbers, Points

# Long sides, in pixels. The finder's ranges at these sizes overlap.
GLANCES = (960, 384, 160)
LARGEST_LOOK = 2048
LEAST_SCORE = 0.12  # low, because the namer has the last word
CONVINCING_SCORE = 0.45
COMFORTABLE_EDGES = (11.5, 22.0)  # pixels; within these a second look finds nothing new
SAME_CUBE = 0.55  # edges; the middles of two cubes are never this close, even seen at a slant
MOST_SPOTS = 2500  # a little over the limit on a table's cubes


def search(picture: Pyramid) -> Spots:
    """Every place that may hold a cube, best first, in the picture's pixels."""
    longest = max(picture.width, picture.height)
    zooms = [side / longest for side in GLANCES]
    spots = Spots.joined([_look(picture, zoom) for zoom in zooms])
    closer = _second_look(spots, zooms, LARGEST_LOOK / longest)
    if closer is not None:
        spots = Spots.joined([spots, _look(picture, closer)])
    spots = spots[np.argsort(-spots.score, kind="stable")[: 2 * MOST_SPOTS]]
    return spots[distinct(spots.centre, spots.edge)[:MOST_SPOTS]]


def distinct(centres: Points, edges: Numbers) -> np.ndarray:
    """The indices of the cubes that repeat none before them."""
    kept: list[int] = []
    for index, (centre, edge) in enumerate(zip(centres, edges, strict=True)):
        if (abs(centres[kept] - centre) > SAME_CUBE * np.minimum(edges[kept], edge)).all():
            kept.append(index)
    return np.array(kept, int)


def _look(picture: Pyramid, zoom: float) -> Spots:
    spots = find_spots(shipped("finder"), picture.resized(zoom), LEAST_SCORE)
    return spots[spots.edge < 1.2 * EDGE_RANGE[1]].zoomed(1 / zoom)


def _second_look(spots: Spots, tried: list[float], closest: float) -> float | None:
    """The zoom at which the cubes are the size that the finder likes, unless it has been tried."""
    convincing = spots.edge[spots.score > CONVINCING_SCORE]
    if len(convincing) < 3:
        # They may be too small to have been seen at all.
        return min(closest, 1.0) if min(closest, 1.0) > 1.3 * max(tried) else None
    edge = float(np.median(convincing))
    if any(COMFORTABLE_EDGES[0] <= edge * zoom <= COMFORTABLE_EDGES[1] for zoom in tried):
        return None
    return min(BEST_EDGE / edge, closest)
