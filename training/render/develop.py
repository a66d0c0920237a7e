"""What a phone does to light on its way to a JPEG."""

import cv2
import numpy as np

from training.chance import Floats, Rng, log_uniform
from vision.photo import Pixels

GAMMA = 2.2


def develop(rng: Rng, light: Floats) -> Pixels:
    """Linear RGB to sRGB, through some phone's lens, tone curve, sharpening and compression."""
    # A soft lens or a dim room brings heavy smoothing, and sharpening to make up for it.
    softness = rng.random()
    light = _blurred(light, 0.3 + softness * rng.uniform(0.5, 1))
    light = light + rng.uniform(0, 0.04) * _blurred(light, 4)
    grey = light @ np.full((3, 1), 1 / 3, np.float32)
    light = np.maximum(grey + (light - grey) * rng.uniform(0.85, 1.12), 0)
    # Sensors leak between channels, so a glint of any colour burns out to white.
    light = light + rng.uniform(0, 0.8) * np.maximum(grey - 0.7, 0)
    if rng.random() < 0.4:
        fringe = _blurred(np.clip(grey - 0.6, 0, 1), rng.uniform(1.5, 3.5))[..., None]
        light = light + fringe * rng.uniform(0, 0.12) * np.array([0.3, 0, 1], np.float32)
    knee = log_uniform(rng, 2, 12)
    picture = (light / (1 + light**knee) ** (1 / knee)) ** (1 / GAMMA)
    picture += rng.uniform(-0.1, 0.7) * picture * (1 - picture) * (2 * picture - 1)
    picture += rng.normal((0.004, -0.008, 0.006), 0.016).astype(np.float32) * (1 - picture) ** 4
    picture = _processed(rng, picture.astype(np.float32), softness)
    pixels = np.clip(picture * 255 + 0.5, 0, 255).astype(np.uint8)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(60, 99))]
    _, jpeg = cv2.imencode(".jpg", pixels[..., ::-1], quality)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB), np.uint8)


def _processed(rng: Rng, picture: Floats, softness: float) -> Floats:
    """Grain, then the colour smoothing and sharpening that hide it."""
    grain = rng.standard_normal(picture.shape, dtype=np.float32) * log_uniform(rng, 0.004, 0.04)
    channels = cv2.cvtColor(picture + _blurred(grain, rng.uniform(0.4, 1.2)), cv2.COLOR_RGB2YCrCb)
    luma, result = channels[..., 0].astype(np.float32), _blurred(channels, rng.uniform(0.3, 1.4))
    if rng.random() < softness:
        luma = np.asarray(cv2.bilateralFilter(luma, 5, 0.06, 2), np.float32)
    sharpening = rng.uniform(0.2, 1 + 1.5 * softness) * (rng.random() < 0.5 + softness / 2)
    result[..., 0] = luma + sharpening * (luma - _blurred(luma, rng.uniform(0.8, 1.3 + softness)))
    return np.asarray(cv2.cvtColor(result, cv2.COLOR_YCrCb2RGB), np.float32)


def _blurred(picture: cv2.typing.MatLike, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma), np.float32)
