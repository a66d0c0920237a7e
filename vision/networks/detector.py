"""The detector: a network that marks the middle of everything that might be a cube."""

import cv2
import numpy as np

from vision.detections import Detections
from vision.networks.runtime import Network
from vision.photo.crops import Pyramid

STRIDE = 4  # pixels per cell of the network's map
BEST_EDGE = 15.0  # pixels
EDGE_RANGE = (8.0, 30.0)  # pixels: what it was taught to find
_PADDING = 16  # its deepest layer's stride

# The channels of its map.
HEAT, SHIFT_X, SHIFT_Y, GROWTH = range(4)


def peaks(detector: Network, picture: Pyramid, zoom: float, least_score: float) -> Detections:
    """What it finds at one zoom with log odds over `least_score`, in the picture's own pixels."""
    pixels = picture.resized(zoom)
    rows, columns = pixels.shape[:2]
    padded = np.pad(pixels, [(0, -rows % _PADDING), (0, -columns % _PADDING), (0, 0)], "edge")
    maps = detector(padded[None])[0]
    heat = maps[HEAT]
    highest = heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))
    row, column = np.nonzero(highest & (heat > least_score))
    cells = maps[:, row, column]
    centre = (column + 0.5 + cells[SHIFT_X] + 1j * (row + 0.5 + cells[SHIFT_Y])) * STRIDE
    edge = BEST_EDGE * np.exp(cells[GROWTH])
    kept = (centre.real < columns) & (centre.imag < rows) & (edge < 1.2 * EDGE_RANGE[1])
    return Detections.at(centre[kept] / zoom, edge[kept] / zoom, cells[HEAT, kept])
