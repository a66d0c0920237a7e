"""The ways in which one photo of a table is worse than another."""

import cv2
import numpy as np

from training.chance import Floats, Rng, cast
from vision.crops import GAMMA
from vision.photo import Pixels

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]


def mistreated(rng: Rng, pixels: Pixels, softest: float) -> tuple[Pixels, Floats]:
    """The picture under another light and up to `softest` pixels of blur, and that light."""
    odd = rng.random() < 0.3
    light = cast(rng, 0.5 if odd else 0.08) + np.float32(rng.normal(-0.25, 0.7) * odd)
    curve = _LEVELS ** np.exp(rng.normal(0, 0.07)) * np.exp(light / GAMMA)
    table = np.minimum(curve * 255 + 0.5, 255).astype(np.uint8)
    picture = cv2.LUT(pixels, table[None])
    if rng.random() < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, softest))
    return np.asarray(picture, np.uint8), light
