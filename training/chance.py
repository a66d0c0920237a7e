"""Random colours, numbers and noise, all drawn from a generator that the caller seeds."""

import colorsys
import math
from collections.abc import Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Rng = np.random.Generator
Floats = NDArray[np.floating[Any]]
T = TypeVar("T")


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def weighted(rng: Rng, weights: dict[T, float]) -> T:
    shares = np.array(list(weights.values()), dtype=float)
    return list(weights)[rng.choice(len(shares), p=shares / shares.sum())]


def any_colour(rng: Rng, saturation: tuple[float, float] = (0, 1), darkest: float = 0.15) -> Floats:
    """A linear RGB reflectance, evenly spread as the eye sees it."""
    seen = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(darkest, 0.95))
    return np.array(seen, np.float32) ** 2.2


def cast(rng: Rng, spread: float) -> Floats:
    """Log RGB gains of a light that is mostly warmer or cooler, and a little greener or pinker."""
    warmth, green = rng.normal(0, spread), rng.normal(0, spread * 0.35)
    gains = np.array([0.8 * warmth, 0.2 * warmth + green, -warmth], np.float32)
    return gains - np.float32(gains.mean())


def noise(rng: Rng, side: int, cells: float, stretch: float = 1) -> Floats:
    """Smooth noise of about unit spread, with `cells` bumps down and fewer across."""
    grid = (max(2, round(cells)) + 1, max(1, round(cells / stretch)) + 1)
    coarse = rng.standard_normal(grid, dtype=np.float32)
    return np.asarray(cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC), np.float32)


def clouds(rng: Rng, side: int, cells: float, stretch: float = 1, fade: float = 0.55) -> Floats:
    """Noise with four octaves of finer detail."""
    total = np.zeros((side, side), np.float32)
    for octave in range(4):
        total += fade**octave * noise(rng, side, min(side, cells * 2.3**octave), stretch)
    return total


def blend(first: Floats, second: Floats, share: Floats) -> Floats:
    """Mix two colours or pictures by a one-channel map, which is clipped to 0..1."""
    return np.asarray(first + (second - first) * np.clip(share, 0, 1)[..., None], np.float32)
