"""Cuts the small squares that the networks look at."""

import math
from typing import Any

import cv2
import numpy as np

from vision.photo import Pixels
from vision.pose import Numbers, Points

CROP_SIDE = 40  # pixels
CROP_SPAN = 2.1  # edges: a cube seen corner-on and leaning still fits
CROP_EDGE = CROP_SIDE / CROP_SPAN  # pixels
GAMMA = 2.2
LUMA = np.array([0.299, 0.587, 0.114], np.float32)  # the shares of red, green and blue in grey


def cut(pixels: Pixels, centre: complex, step: complex, side: int = CROP_SIDE) -> Pixels:
    """The crop around `centre`, in which one pixel to the right is `step` in the picture."""
    # Sampling twice as finely and averaging keeps thin bright rims from flickering.
    a, b = step.real / 2, step.imag / 2
    corner = centre - (0.5 + 0.5j) - step / 2 * (side - 0.5) * (1 + 1j)
    matrix = np.array([[a, -b, corner.real], [b, a, corner.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(pixels, matrix, (2 * side, 2 * side), flags=flags)
    return np.asarray(
        cv2.resize(fine, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8
    )


def relit(crops: np.ndarray[Any, Any], light: Numbers) -> Numbers:
    """sRGB crops as if their light were multiplied by exp(`light`), one RGB row for each or all."""
    gains = np.exp(light / GAMMA).astype(np.float32).reshape(-1, 1, 1, 3)
    return np.asarray(np.minimum(crops * gains, 255), np.float32)


def resaturated(crops: np.ndarray[Any, Any], gains: Numbers) -> Numbers:
    """sRGB crops with their distance from grey multiplied by exp(`gains`), one for each."""
    grey = (crops @ LUMA)[..., None]
    vivid = grey + (crops - grey) * np.exp(gains).astype(np.float32).reshape(-1, 1, 1, 1)
    return np.asarray(vivid.clip(0, 255), np.float32)


class Pyramid:
    """A picture at every halving of its size, so that cubes of any size are cheap to look at."""

    def __init__(self, pixels: Pixels) -> None:
        self.height, self.width = pixels.shape[:2]
        self._levels = [pixels]

    def resized(self, zoom: float) -> Pixels:
        """The whole picture, `zoom` times as large."""
        pixels, shrink = self._level(1 / zoom)
        factor = zoom * shrink
        # Area averaging is slow at uneven ratios, and mild ones need none.
        method = cv2.INTER_AREA if factor < 0.6 else cv2.INTER_LINEAR
        size = max(1, round(self.width * zoom)), max(1, round(self.height * zoom))
        return np.asarray(cv2.resize(pixels, size, interpolation=method), np.uint8)

    def crops(
        self, centres: Points, edges: Numbers, side: int = CROP_SIDE, span: float = CROP_SPAN
    ) -> Pixels:
        """A square of `side` pixels around each centre, `span` of that cube's edges wide."""
        crops = np.empty((len(centres), side, side, 3), np.uint8)
        for crop, centre, step in zip(crops, centres, edges * span / side, strict=True):
            pixels, shrink = self._level(step)
            crop[:] = cut(pixels, complex(centre / shrink), complex(step / shrink), side)
        return crops

    def _level(self, step: float) -> tuple[Pixels, int]:
        """The smallest level with at least one pixel per `step`, and how much it is shrunk."""
        level = max(0, math.floor(math.log2(step) + 1e-6))
        while len(self._levels) <= level and min(self._levels[-1].shape[:2]) >= 2:
            half = cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(half, np.uint8))
        level = min(level, len(self._levels) - 1)
        return self._levels[level], 2**level
