"""The finder: a network that marks the middle of everything that might be a cube."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.network import Network
from vision.photo import Pixels
from vision.pose import Numbers, Points

STRIDE = 4  # pixels per cell of the network's map
BEST_EDGE = 15.0  # pixels
EDGE_RANGE = (8.0, 30.0)  # pixels: what it was taught to find
_PADDING = 16  # its deepest layer's stride

# The channels of its map.
HEAT, SHIFT_X, SHIFT_Y, GROWTH = range(4)


@dataclass(frozen=True, eq=False)
class Spots:
    """Places where a cube may be, with its edge in pixels and a score from 0 to 1."""

    centre: Points
    edge: Numbers
    score: Numbers

    def __len__(self) -> int:
        return len(self.centre)

    def __getitem__(self, chosen: np.ndarray) -> "Spots":
        return Spots(self.centre[chosen], self.edge[chosen], self.score[chosen])

    def zoomed(self, factor: float) -> "Spots":
        return Spots(self.centre * factor, self.edge * factor, self.score)

    @classmethod
    def joined(cls, parts: list["Spots"]) -> "Spots":
        return cls(
            np.concatenate([part.centre for part in parts]),
            np.concatenate([part.edge for part in parts]),
            np.concatenate([part.score for part in parts]),
        )


def find_spots(finder: Network, pixels: Pixels, least_score: float) -> Spots:
    rows, columns = pixels.shape[:2]
    padded = np.pad(pixels, [(0, -rows % _PADDING), (0, -columns % _PADDING), (0, 0)], "edge")
    maps = finder(padded[None])[0]
    heat = maps[HEAT]
    peaks = heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))
    row, column = np.nonzero(peaks & (heat > np.log(least_score / (1 - least_score))))
    cells = maps[:, row, column]
    centre = (column + 0.5 + cells[SHIFT_X] + 1j * (row + 0.5 + cells[SHIFT_Y])) * STRIDE
    spots = Spots(centre, BEST_EDGE * np.exp(cells[GROWTH]), 1 / (1 + np.exp(-cells[HEAT])))
    return spots[(centre.real < columns) & (centre.imag < rows)]
