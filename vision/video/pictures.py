"""The forms in which frames are compared."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.photo import Pixels

Logs = NDArray[np.float32]  # rows, columns, RGB
Mask = NDArray[np.bool_]

_BLACK = 16  # of 255; added to every level, so that noise in the dark is not a large ratio
_LOGS = np.log(np.arange(256, dtype=np.float32) + _BLACK)
# Each channel takes a share of the others. On a vivid cloth one of them holds nothing but noise.
_PALER = 0.55 * np.eye(3) + 0.15


def shrunk(pixels: Pixels, long_side: int) -> Pixels:
    """The picture with `long_side` pixels along its longer side."""
    height, width = pixels.shape[:2]
    zoom = long_side / max(height, width)
    size = (max(1, round(width * zoom)), max(1, round(height * zoom)))
    # Halving has a fast path, and averaging by any other factor has none.
    while min(pixels.shape[1] / size[0], pixels.shape[0] / size[1]) >= 2:
        half = (pixels.shape[1] // 2, pixels.shape[0] // 2)
        pixels = np.asarray(cv2.resize(pixels, half, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.resize(pixels, size), np.uint8)


def logs(pixels: Pixels, blur: float) -> Logs:
    """Log brightness, in which a change of light is a mere offset. `blur` is in pixels."""
    picture = cv2.LUT(cv2.transform(pixels, _PALER), _LOGS)
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), blur), np.float32)


def strongest(picture: cv2.typing.MatLike) -> Logs:
    """The greatest of each pixel's three channels."""
    return np.asarray(np.maximum(np.maximum(picture[..., 0], picture[..., 1]), picture[..., 2]))
