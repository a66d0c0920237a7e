"""What is printed on or mixed into a face, as square masks from 0 to 1."""

import math
from enum import IntEnum
from functools import cache

import cv2
import numpy as np

from training.chance import Floats, Rng, clouds, noise

SIDE = 64
VARIANTS = 48
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


class Marking(IntEnum):
    NONE = 0
    CHEST = 1
    PIPS = 2
    FLECKS = 3
    VEINS = 4
    SIGNS = 5  # a numeral or an emblem on every face


@cache
def atlas() -> Floats:
    """Every mask, indexed by marking, variant, face (0 to 5 for 1 to 6), row and column."""
    rng = np.random.default_rng(0)
    masks = np.zeros((len(Marking), VARIANTS, 6, SIDE, SIDE), np.float32)
    for variant in range(VARIANTS):
        masks[Marking.CHEST, variant] = _chest(rng)
        masks[Marking.PIPS, variant] = _die(rng)
        masks[Marking.FLECKS, variant] = [_flecks(rng) for _ in range(6)]
        masks[Marking.VEINS, variant] = [_veins(rng) for _ in range(6)]
    masks[Marking.SIGNS] = [_signs(rng) for _ in range(VARIANTS)]
    return masks


def _grid() -> tuple[Floats, Floats]:
    steps = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE - 0.5
    across, down = np.meshgrid(steps, steps)
    return across, down


def _inside(margin: Floats) -> Floats:
    return np.asarray(np.clip(margin * SIDE + 0.5, 0, 1), np.float32)


def _spots(face: int, spacing: float, radius: float) -> Floats:
    x, y = _grid()
    gaps = [np.hypot(x - i * spacing, y - j * spacing) for i, j in _PIPS[face]]
    return _inside(radius - np.min(gaps, axis=0))


def _chest(rng: Rng) -> list[Floats]:
    x, y = _grid()
    frame = _inside(np.maximum(abs(x), abs(y)) - rng.uniform(0.35, 0.43))
    spacing, radius = rng.uniform(0.17, 0.24), rng.uniform(0.06, 0.085)
    height = rng.uniform(-0.09, 0)
    bar = _inside(rng.uniform(0.025, 0.06) - abs(y - height))
    if rng.random() < 0.6:
        bar *= 1 - rng.uniform(0.3, 0.9) * _inside(0.012 - abs(y - height))
    lock = _inside(rng.uniform(0.08, 0.12) - np.hypot(x, y - height - rng.uniform(0, 0.05)))
    faces = [np.maximum(bar, lock), *(_spots(face, spacing, radius) for face in range(2, 7))]
    return [np.maximum(frame, face) for face in faces]


def _die(rng: Rng) -> list[Floats]:
    spacing, radius = rng.uniform(0.2, 0.27), rng.uniform(0.06, 0.105)
    faces = [_spots(face, spacing, radius) for face in range(1, 7)]
    if rng.random() < 0.7:
        x, y = _grid()
        emblem = (noise(rng, SIDE, 7) > -0.2) * _inside(0.33 - np.hypot(x, y))
        faces[0] = emblem if rng.random() < 0.5 else _spots(1, spacing, rng.uniform(0.13, 0.22))
    if rng.random() < 0.12:
        for number, numeral in enumerate(faces, 1):
            ink = np.zeros((SIDE, SIDE), np.uint8)
            cv2.putText(ink, str(number), (18, 47), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (255,), 4)
            numeral[:] = ink / 255
    return faces


def _signs(rng: Rng) -> list[Floats]:
    if rng.random() < 0.5:
        reach = _inside(rng.uniform(0.28, 0.4) - np.hypot(*_grid()))
        return [(noise(rng, SIDE, rng.uniform(4, 9)) > -0.1) * reach for _ in range(6)]
    faces, weight = np.zeros((6, SIDE, SIDE), np.uint8), int(rng.integers(3, 8))
    for number, face in enumerate(faces, 1):
        cv2.putText(face, str(number), (15, 49), cv2.FONT_HERSHEY_SIMPLEX, 1.7, (255,), weight)
    return list(faces / np.float32(255))


def _flecks(rng: Rng) -> Floats:
    specks = noise(rng, SIDE, rng.uniform(9, 26)) + 0.5 * noise(rng, SIDE, 3)
    return np.asarray(np.clip((specks - rng.uniform(0.6, 1.6)) * 1.5, 0, 1), np.float32)


def _veins(rng: Rng) -> Floats:
    x, y = _grid()
    angle = rng.uniform(0, math.tau)
    flow = (x * math.cos(angle) + y * math.sin(angle)) * rng.uniform(0.3, 2.2)
    flow = flow + rng.uniform(0.05, 0.5) * clouds(rng, SIDE, 2, fade=0.35) + rng.random()
    # Pearl resin folds over itself: a slow fade, then a sharp seam.
    waves = flow % 1 if rng.random() < 0.5 else 0.5 + 0.5 * np.sin(flow * math.tau)
    return np.asarray(cv2.GaussianBlur(waves ** rng.uniform(1, 4), (0, 0), 1), np.float32)
