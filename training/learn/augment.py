"""The ways in which one photo of a table is worse than another."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from training.chance import Floats, Rng, cast, log_uniform
from vision.photo import Pixels
from vision.photo.crops import GAMMA, LUMA, relit

_LEVELS = np.linspace(0, 1, 256, dtype=np.float32)[:, None]


@dataclass(frozen=True, eq=False)
class Conditions:
    """How a photo was taken, against a good one under white light."""

    light: Floats  # log RGB gains
    saturation: float  # a log gain
    veil: float  # the sRGB level, from 0 to 1, to which glare lifts black
    shake: float  # the length of the smear, in edges

    @classmethod
    def usual(cls, rng: Rng) -> "Conditions":
        """What is left once the light of a photo has been judged and taken off."""
        light = cast(rng, 0.1) + np.float32(rng.normal(0, 0.2))
        veil, shake = rng.uniform(0, 0.4, 2) * (rng.random(2) < (0.1, 0.08))
        return cls(light, rng.normal(0, 0.13), veil, shake)

    @classmethod
    def odd(cls, rng: Rng) -> "Conditions":
        light = cast(rng, log_uniform(rng, 0.25, 0.9)) + np.float32(rng.normal(-0.3, 0.7))
        veil, shake = rng.uniform(0, 0.7, 2) * (rng.random(2) < (0.22, 0.22))
        return cls(light, rng.normal(0, 0.3), veil, shake)


def augment(rng: Rng, pixels: Pixels, conditions: Conditions, edge: float) -> Pixels:
    """The picture as taken in these conditions by some other phone. `edge` is in its pixels."""
    # Cameras tint their blacks, often purple, so a dark table is no guide to the light.
    blacks = rng.normal((0.004, -0.012, 0.012), 0.018) * (rng.random() < 0.6) * (1 - _LEVELS) ** 5
    tones = np.maximum(_LEVELS ** np.exp(rng.normal(0, 0.09)) + blacks, 0)
    light = tones**GAMMA * np.exp(conditions.light) + conditions.veil**GAMMA
    table = np.minimum(light ** (1 / GAMMA) * 255 + 0.5, 255).astype(np.uint8)
    gain = math.exp(conditions.saturation)
    picture = cv2.transform(cv2.LUT(pixels, table[None]), gain * np.eye(3) + (1 - gain) * LUMA)
    if conditions.shake * edge > 1:
        picture = cv2.filter2D(picture, -1, _streak(rng, conditions.shake * edge))
    if rng.random() < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.02, 0.08) * edge)
    if rng.random() < 0.22:
        picture = _speckled(rng, picture) if rng.random() < 0.4 else _grainy(rng, picture)
    if rng.random() < 0.55:
        # Phones and JPEG smear colour after the light has had its say, so thin rims lose theirs.
        channels = cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb)
        smeared = cv2.GaussianBlur(channels, (0, 0), rng.uniform(0.03, 0.095) * edge)
        smeared[..., 0] = channels[..., 0]
        picture = cv2.cvtColor(smeared, cv2.COLOR_YCrCb2RGB)
    return np.asarray(picture, np.uint8)


def burnt_and_restored(rng: Rng, pixels: Pixels) -> Pixels:
    """The picture once a strong light has been taken off it: what burnt out does not come back."""
    light = cast(rng, 0.4) + np.float32(rng.uniform(-0.1, 0.8))
    return np.asarray(relit(relit(pixels, light), -light)[0] + 0.5, np.uint8)


def sparkling(rng: Rng, pixels: Pixels) -> Pixels:
    """With white glints here and there, which alone do not make a gem a shield."""
    glints = rng.random((*pixels.shape[:2], 1)) ** rng.uniform(25, 120) * rng.uniform(0.4, 1)
    if rng.random() < 0.5:
        spread = cv2.GaussianBlur(glints**3, (0, 0), rng.uniform(0.5, 1))
        glints = 9 * np.asarray(spread, np.float64)[..., None]
    return np.asarray(pixels + (255 - pixels) * np.minimum(glints, 1), np.uint8)


def in_night_mode(rng: Rng, pixels: Pixels, edge: float) -> Pixels:
    """Shadows lifted, detail smoothed away, and edges sharpened to hide it."""
    lifted = cv2.LUT(pixels, (255 * _LEVELS ** rng.uniform(0.6, 1)).astype(np.uint8))
    smooth = cv2.bilateralFilter(lifted, 5, rng.uniform(5, 45), 0.1 * edge)
    halo, strength = cv2.GaussianBlur(smooth, (0, 0), rng.uniform(0.04, 0.1) * edge), rng.random()
    return np.asarray(cv2.addWeighted(smooth, 1 + strength, halo, -strength, 0), np.uint8)


def marked(rng: Rng, pixels: Pixels, edge: float) -> Pixels:
    """With a soft dark streak across the cube in the middle."""
    steps = (np.arange(len(pixels)) - len(pixels) / 2) / edge
    places = steps + 1j * steps[:, None] - complex(*rng.normal(0, 0.12, 2))
    places *= np.exp(1j * rng.uniform(0, math.pi))
    spread = (places.real / rng.uniform(0.15, 0.45)) ** 4 + (
        places.imag / rng.uniform(0.04, 0.13)
    ) ** 2
    return np.asarray(pixels * (1 - rng.uniform(0.1, 0.5) * np.exp(-spread))[..., None], np.uint8)


def _streak(rng: Rng, length: float) -> Floats:
    reach = math.ceil(length / 2)
    steps = np.arange(-reach, reach + 1)
    places = (steps + 1j * steps[:, None]) * np.exp(1j * rng.uniform(0, math.pi))
    kernel = (1 - abs(places.imag)).clip(0) * (length / 2 + 0.5 - abs(places.real)).clip(0, 1)
    return np.asarray(kernel / kernel.sum(), np.float32)


def _speckled(rng: Rng, pixels: cv2.typing.MatLike) -> Pixels:
    """Noise with a long bright tail, which must not be taken for a shield's glitter."""
    specks = rng.standard_exponential((*pixels.shape[:2], 1), np.float32) ** 1.5 - 1.3
    return np.asarray(np.clip(pixels * (1 + rng.uniform(0.01, 0.06) * specks), 0, 255), np.uint8)


def _grainy(rng: Rng, pixels: cv2.typing.MatLike) -> Pixels:
    grain = rng.standard_normal(pixels.shape, np.float32) * log_uniform(rng, 2, 13)
    return np.asarray(np.clip(pixels + grain, 0, 255), np.uint8)
