"""Flat things on a table top: cards, stains, hairs, specks and the table's own edge."""

import math
import string

import cv2
import numpy as np

from training.chance import Floats, Rng, any_colour, blend, clouds, log_uniform, pick
from training.scenes.surfaces import any_surface, printed, stone, wood


def littered(rng: Rng, top: Floats, edge: float) -> Floats:
    """A copy of `top` with litter on it. `edge` is a small cube's edge in its pixels."""
    side = len(top)
    for _ in range(pick(rng, [0] * 14 + [1, 1, 2, 3])):
        top = _with_border(rng, top)
    if rng.random() < 0.3:
        stains = clouds(rng, side, side / edge / rng.uniform(0.7, 4)) - rng.uniform(1.5, 2.6)
        top = blend(top, any_colour(rng, (0, 0.5)) * 0.4, np.minimum(stains * 3, rng.random()))
    for _ in range(pick(rng, [0] * 6 + [1, 2])):
        top = with_card(rng, top, edge * rng.uniform(4, 12))
    ink = np.zeros((side, side), np.uint8)
    for _ in range(rng.poisson(1.5)):
        x, y = rng.integers(side, size=2).tolist()
        reach = [round(edge * log_uniform(rng, 0.03, 3)) for _ in range(2)]
        arc = (rng.uniform(0, 360), 0.0, rng.uniform(40, 330))
        cv2.ellipse(ink, (x, y), reach, *arc, (int(rng.integers(20, 255)),), 1, cv2.LINE_AA)
    return blend(top, any_colour(rng, (0, 0.4)) * 0.6, ink / np.float32(255))


def _with_border(rng: Rng, top: Floats) -> Floats:
    """The rim of a tray or mat, straight or round, with another surface beyond it."""
    side = len(top)
    y, x = np.indices((side, side), np.float32) / side - 0.5
    radius, angle = log_uniform(rng, 0.4, 20), rng.uniform(0, math.tau)
    away = radius - rng.uniform(0, 0.45)
    beyond = np.hypot(x + away * math.cos(angle), y + away * math.sin(angle)) - radius
    shade = 1 - rng.uniform(0, 0.8) * np.exp(-abs(beyond) * log_uniform(rng, 8, 100))
    other = pick(rng, [any_surface, wood])(rng, side)
    return np.asarray(blend(top, other, beyond * side) * shade[..., None])


def with_card(rng: Rng, top: Floats, width: float) -> Floats:
    """A copy of `top` with a playing card, `width` pixels wide, somewhere on it."""
    side = len(top)
    card = _card(rng)
    place = cv2.getRotationMatrix2D((80, 112), rng.uniform(0, 360), width / 160).astype(float)
    place[:, 2] += rng.uniform(0, side, 2) - (80, 112)
    cover = cv2.warpAffine(np.ones(card.shape[:2], np.float32), place, (side, side))
    face = cv2.warpAffine(card, place, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return blend(top, np.asarray(face, np.float32), np.asarray(cover, np.float32))


def _card(rng: Rng) -> Floats:
    def ink() -> list[int]:
        return [int(channel) for channel in any_colour(rng) * 255]

    card = np.empty((224, 160, 3), np.uint8)
    card[:] = ink() if rng.random() < 0.4 else (215, 210, 195)
    card[12:116, 10:150] = pick(rng, [printed, stone])(rng, 140)[:104] * 255
    for row in range(138, 215, int(rng.integers(12, 30))):
        words = "".join(pick(rng, string.ascii_letters + "0123456789     ") for _ in range(22))
        cv2.putText(
            card,
            words,
            (10, row),
            cv2.FONT_HERSHEY_SIMPLEX,
            rng.uniform(0.3, 0.9),
            ink(),
            int(rng.integers(1, 3)),
        )
    for _ in range(rng.integers(6)):
        x, y, reach = int(rng.integers(160)), int(rng.integers(224)), int(rng.integers(5, 24))
        if rng.random() < 0.6:
            cv2.circle(card, (x, y), reach, ink(), pick(rng, [-1, -1, 2]), cv2.LINE_AA)
        else:
            cv2.rectangle(card, (x, y), (x + reach * 3, y + int(rng.integers(4, 60))), ink(), -1)
    return card / np.float32(255)
