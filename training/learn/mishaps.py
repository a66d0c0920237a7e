"""The ways in which one photo of a table is worse than another."""

import cv2
import numpy as np

from training.chance import Floats, Rng, cast
from vision.photo import Pixels
from vision.photo.crops import GAMMA, relit

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]


def mistreated(rng: Rng, pixels: Pixels, odd: bool, softest: float) -> tuple[Pixels, Floats]:
    """The picture with up to `softest` pixels of blur under another light, and that light."""
    light = cast(rng, 0.6 if odd else 0.1) + np.float32(rng.normal(-0.3 * odd, 0.7 if odd else 0.2))
    # Cameras tint their blacks, often purple, so a dark table is no guide to the light.
    blacks = rng.normal((0.004, -0.012, 0.012), 0.018) * (rng.random() < 0.6) * (1 - _LEVELS) ** 5
    curve = (_LEVELS ** np.exp(rng.normal(0, 0.07)) + blacks) * np.exp(light / GAMMA)
    table = np.clip(curve * 255 + 0.5, 0, 255).astype(np.uint8)
    picture = cv2.LUT(pixels, table[None])
    if rng.random() < 0.12:
        picture = _speckled(rng, picture)
    if rng.random() < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, softest))
    if rng.random() < 0.55:
        # Phones and JPEG smear colour after the light has had its say, so thin rims lose theirs.
        channels = cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb)
        smeared = cv2.GaussianBlur(channels, (0, 0), rng.uniform(0.5, 1.2 * softest))
        smeared[..., 0] = channels[..., 0]
        picture = cv2.cvtColor(smeared, cv2.COLOR_YCrCb2RGB)
    return np.asarray(picture, np.uint8), light


def burnt_and_restored(rng: Rng, pixels: Pixels) -> Pixels:
    """The picture once a strong light has been taken off it: what burnt out does not come back."""
    light = cast(rng, 0.4) + np.float32(rng.uniform(-0.1, 0.8))
    return np.asarray(relit(relit(pixels, light), -light)[0] + 0.5, np.uint8)


def sparkling(rng: Rng, pixels: Pixels) -> Pixels:
    """With white glints here and there, which alone do not make a gem a shield."""
    glints = rng.random((*pixels.shape[:2], 1)) ** rng.uniform(25, 120) * rng.uniform(0.4, 1)
    return np.asarray(pixels + (255 - pixels) * glints, np.uint8)


def _speckled(rng: Rng, pixels: cv2.typing.MatLike) -> Pixels:
    """Noise with a long bright tail, which must not be taken for a shield's glitter."""
    specks = rng.standard_exponential((*pixels.shape[:2], 1), np.float32) ** 1.5 - 1.3
    return np.asarray(np.clip(pixels * (1 + rng.uniform(0.01, 0.06) * specks), 0, 255), np.uint8)
