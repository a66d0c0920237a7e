"""The ways in which one photo of a table is worse than another."""

import cv2
import numpy as np

from training.chance import Floats, Rng, cast
from vision.crops import GAMMA
from vision.photo import Pixels

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]


def mistreated(rng: Rng, pixels: Pixels, odd: bool, softest: float) -> tuple[Pixels, Floats]:
    """The picture with up to `softest` pixels of blur under another light, and that light."""
    light = cast(rng, 0.6 if odd else 0.04) + np.float32(
        rng.normal(-0.3 * odd, 0.7 if odd else 0.2)
    )
    # Cameras tint their blacks, often purple, so a dark table is no guide to the light.
    blacks = rng.normal((0.004, -0.012, 0.012), 0.018) * (rng.random() < 0.6) * (1 - _LEVELS) ** 5
    curve = (_LEVELS ** np.exp(rng.normal(0, 0.07)) + blacks) * np.exp(light / GAMMA)
    table = np.clip(curve * 255 + 0.5, 0, 255).astype(np.uint8)
    picture = cv2.LUT(pixels, table[None])
    if rng.random() < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, softest))
    if rng.random() < 0.55:
        # Phones and JPEG smear colour after the light has had its say, so thin rims lose theirs.
        channels = cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb)
        smeared = cv2.GaussianBlur(channels, (0, 0), rng.uniform(0.5, 1.2 * softest))
        smeared[..., 0] = channels[..., 0]
        picture = cv2.cvtColor(smeared, cv2.COLOR_YCrCb2RGB)
    return np.asarray(picture, np.uint8), light
