"""Table tops made from real pictures, and real things laid on any top."""

import math

import cv2
import numpy as np

from training.chance import Floats, Rng, any_colour, blend, log_uniform, pick, weighted
from training.library import Library, Shelf
from training.scenes import printing
from vision.photo import Pixels
from vision.photo.crops import GAMMA

_REFLECTANCE = (0.9 * np.linspace(0, 1, 256, dtype=np.float32) ** GAMMA).clip(0.004)


def pictured(rng: Rng, library: Library, side: int) -> Floats:
    """Part of a photo as a table top, as on a printed cloth, a game board or a cluttered desk."""
    picture = library.picture(rng, pick(rng, [Shelf.PHOTOS, Shelf.TEXTURES]))
    zoom = side / min(picture.shape[:2]) * log_uniform(rng, 0.6, 2.5)
    middle = rng.uniform(0.3, 0.7, 2) * side
    laid = _laid(rng, picture, min(zoom, 2), middle, side, cv2.BORDER_REFLECT)
    return np.asarray(_REFLECTANCE[laid[..., :3]])


def with_things(rng: Rng, library: Library, top: Floats, edge: float, count: int) -> Floats:
    """`top` with `count` things on it. `edge` is a small cube's edge in its pixels."""
    side = len(top)
    for _ in range(count):
        if rng.random() < 0.08:
            top = _with_cable(rng, top, edge)
            continue
        picture, width, height = _any_thing(rng, library, edge)
        zoom = width / max(picture.shape[:2])
        laid = _laid(rng, picture, zoom, rng.uniform(0, side, 2), side, cv2.BORDER_CONSTANT)
        cover = laid[..., 3] / np.float32(255)
        if height:
            top = top * (1 - _shadow(rng, cover, height))[..., None]
        # Warping has blended its rim with black, which is as good as multiplying by its cover.
        top = top * (1 - cover)[..., None] + _REFLECTANCE[laid[..., :3]] * cover[..., None]
    return top


def _any_thing(rng: Rng, library: Library, edge: float) -> tuple[Pixels, float, float]:
    """Its picture, and its length and height in pixels of the table."""
    shares = {"object": 5, "card": 3, "art": 3, "lettering": 3, "symbol": 2, "marker": 0.7}
    match weighted(rng, shares | {"drawn cube": 0.7}):
        case "object":
            width = edge * log_uniform(rng, 1, 9)
            return library.picture(rng, Shelf.OBJECTS), width, log_uniform(rng, 0.05, 0.6) * edge
        case "card":
            return printing.card(rng, library), edge * log_uniform(rng, 4, 16), 0.04 * edge
        case "art":
            return library.picture(rng, Shelf.ART), edge * log_uniform(rng, 0.9, 8), 0
        case "lettering":
            picture = printing.lettering(rng, library, edge * log_uniform(rng, 0.4, 2.2))
            return picture, max(picture.shape[:2]), 0
        case "symbol":
            return printing.symbol(rng, library), edge * log_uniform(rng, 0.7, 2.5), 0
        case "drawn cube":
            return printing.drawn_cube(rng), edge * log_uniform(rng, 1.1, 2.6), 0
        case _:
            return printing.marker(rng), edge * log_uniform(rng, 1.1, 6), 0


def _laid(rng: Rng, picture: Pixels, zoom: float, middle: Floats, side: int, border: int) -> Pixels:
    """The picture turned and foreshortened, with its middle at `middle` of a square."""
    if zoom < 0.8:
        size = [max(1, round(length * zoom)) for length in picture.shape[1::-1]]
        picture, zoom = np.asarray(cv2.resize(picture, size, None, 0, 0, cv2.INTER_AREA)), 1
    angle = rng.uniform(0, math.tau) if rng.random() < 0.7 else rng.normal(0, 0.03)
    cos, sin = math.cos(angle), math.sin(angle)
    turn = zoom * np.array([[cos, -sin], [sin, cos]]) * [[1], [min(1, rng.uniform(0.6, 1.5))]]
    matrix = np.column_stack([turn, middle - turn @ picture.shape[1::-1] / 2])
    return np.asarray(cv2.warpAffine(picture, matrix, (side, side), borderMode=border), np.uint8)


def _shadow(rng: Rng, cover: Floats, height: float) -> Floats:
    shift = np.column_stack([np.eye(2), rng.normal(0, height, 2)])
    moved = cv2.warpAffine(cover, shift, cover.shape)
    blur = round(height * rng.uniform(0.3, 2)) + 2
    return np.asarray(cv2.blur(moved, (blur, blur)) * rng.uniform(0.2, 0.75), np.float32)


def _with_cable(rng: Rng, top: Floats, edge: float) -> Floats:
    side = len(top)
    cover = np.zeros((side, side), np.uint8)
    reach = [round(edge * log_uniform(rng, 1.5, 12)) for _ in range(2)]
    middle, thickness = rng.integers(side, size=2).tolist(), round(edge * rng.uniform(0.1, 0.5))
    cv2.ellipse(cover, middle, reach, rng.uniform(0, 360), 0, 300, (255,), thickness, cv2.LINE_AA)
    colour = any_colour(rng) * pick(rng, [0.03, 0.03, 1])
    return blend(top, colour, cover / np.float32(255))
