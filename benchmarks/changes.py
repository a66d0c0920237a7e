"""The same photo as it might have come out on another day."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from PIL import Image

from benchmarks.grading import Label
from vision.photo import Photo
from vision.photo.crops import GAMMA

Labelled = tuple[Photo, list[Label]]
Change = Callable[[Labelled], Labelled]


def _saved(pixels: np.ndarray, size: tuple[int, int], quality: int = 92) -> Photo:
    file = io.BytesIO()
    Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8)).save(file, "JPEG", quality=quality)
    return Photo(np.asarray(Image.open(file)), *size)


def lit(gains: tuple[float, float, float], labelled: Labelled) -> Labelled:
    """Multiply the light itself, not its sRGB numbers."""
    photo, labels = labelled
    pixels = photo.pixels * np.array(gains) ** (1 / GAMMA)
    return _saved(pixels, (photo.width, photo.height)), labels


def swapped(order: tuple[int, int, int], labelled: Labelled) -> Labelled:
    photo, labels = labelled
    return _saved(photo.pixels[..., order], (photo.width, photo.height)), labels


def softened(sigma: float, labelled: Labelled) -> Labelled:
    photo, labels = labelled
    return _saved(
        cv2.GaussianBlur(photo.pixels, (0, 0), sigma), (photo.width, photo.height)
    ), labels


def resized(zoom: float, quality: int, labelled: Labelled) -> Labelled:
    photo, labels = labelled
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    pixels = cv2.resize(photo.pixels, None, fx=zoom, fy=zoom, interpolation=method)
    return _saved(pixels, (photo.width, photo.height), quality), labels


def with_a_palette(labelled: Labelled) -> Labelled:
    photo, labels = labelled
    pixels = np.asarray(Image.fromarray(photo.pixels).quantize(256).convert("RGB"))
    return replace(photo, pixels=pixels), labels


def warped(turn: float, narrowing: float, labelled: Labelled) -> Labelled:
    """Turn by `turn` degrees, after drawing the top edge in as a tilted phone would."""
    photo, labels = labelled
    rows, columns = photo.pixels.shape[:2]
    frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    moved = frame + narrowing * np.array([[0.5, 0.7], [-0.5, 0.7], [0, 0], [0, 0]])
    moved = moved * (columns, rows) @ cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2]
    moved = (moved - moved.min(axis=0)).astype(np.float32)
    matrix = cv2.getPerspectiveTransform((frame * (columns, rows)).astype(np.float32), moved)
    width, height = np.ceil(moved.max(axis=0)).astype(int).tolist()
    table = np.median(photo.pixels[::8, ::8], axis=(0, 1)).tolist()
    pixels = cv2.warpPerspective(photo.pixels, matrix, (width, height), borderValue=table)

    def follow(label: Label) -> Label:
        x, y, w = matrix @ (label.x / photo.scale, label.y / photo.scale, 1)
        return replace(label, x=x / w, y=y / w, radius=label.radius / photo.scale, footprint=None)

    return _saved(pixels, (width, height)), [follow(label) for label in labels]


CHANGES: dict[str, Change] = {
    "warmer": partial(lit, (1.4, 1, 0.55)),
    "cooler": partial(lit, (0.65, 1, 1.5)),
    "dim": partial(lit, (0.2, 0.2, 0.2)),
    "bright": partial(lit, (2.2, 2.2, 2.2)),
    "soft": partial(softened, 1.8),
    "shrunk": partial(resized, 0.6, 60),
    "enlarged": partial(resized, 1.9, 92),
    "turned": partial(warped, 37, 0),
    "tilted": partial(warped, 0, 0.25),
}
