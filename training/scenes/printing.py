"""Printed things, as pictures with alpha: lettering, symbols, markers and cards."""

import string

import cv2
import numpy as np
from PIL import Image, ImageDraw

from training.chance import Rng, any_colour, log_uniform, pick, weighted
from training.library import Library, Shelf
from vision.photo import Pixels
from vision.photo.crops import GAMMA

Ink = tuple[int, ...]
CARD_SIZE = (180, 252)  # pixels


def any_ink(rng: Rng) -> Ink:
    if rng.random() < 0.5:
        return (pick(rng, [15, 40, 235, 255]),) * 3
    return tuple(int(channel) for channel in 255 * any_colour(rng, (0.4, 1), 0.4) ** (1 / GAMMA))


def lettering(rng: Rng, library: Library, size: float) -> Pixels:
    """A few lines of letters that are `size` pixels tall."""
    alphabet = pick(rng, [string.ascii_uppercase, string.ascii_letters, string.digits + "/:"])
    length = pick(rng, [1, 2, 5, 10, 14])
    letters = alphabet + " " * (len(alphabet) // 6) * (length > 2)
    lines = ["".join(rng.choice(list(letters), length)) for _ in range(pick(rng, [1, 1, 2, 4]))]
    ink = any_ink(rng)
    picture = Image.new("RGBA", (round(size * (0.8 * length + 1)), round(size * 1.4 * len(lines))))
    picture.paste((*ink, 0), (0, 0, *picture.size))
    ImageDraw.Draw(picture).text((2, 0), "\n".join(lines), ink, library.font(rng, size))
    return np.asarray(picture)


def symbol(rng: Rng, library: Library) -> Pixels:
    """A sign in one ink, as on a card or a screen."""
    picture = np.empty((64, 64, 4), np.uint8)
    picture[..., :3] = any_ink(rng)
    if rng.random() < 0.6:
        picture[..., 3] = cv2.resize(library.picture(rng, Shelf.SYMBOLS)[..., 3], (64, 64))
        return picture
    outline = Image.new("L", (64, 64))
    box, width = (2, rng.uniform(2, 14) * (rng.random() < 0.4) + 2, 61, 61), int(rng.integers(3, 9))
    ImageDraw.Draw(outline).rounded_rectangle(box, rng.uniform(0, 26), None, 255, width)
    picture[..., 3] = np.asarray(outline)
    return picture


def drawn_cube(rng: Rng) -> Pixels:
    """The outlined cube by which a card or a board says where real ones go."""
    picture, middle = Image.new("RGBA", (96, 96)), 48 + 48j
    corners = middle + 43j * np.exp(1j * np.pi / 3 * np.arange(7))
    colour, line = np.array(any_ink(rng)), pick(rng, [(20,) * 3, (240,) * 3, any_ink(rng)])
    outline, inner = int(rng.integers(4, 9)), int(rng.integers(4))
    draw = ImageDraw.Draw(picture)
    for first, shade in zip((0, 2, 4), rng.uniform(0.55, 1.1, 3), strict=True):
        face = [(each.real, each.imag) for each in (middle, *corners[first : first + 3])]
        draw.polygon(face, tuple(np.minimum(colour * shade, 255).astype(int)), line, inner)
    draw.line([(each.real, each.imag) for each in corners], line, outline, "curve")
    return np.asarray(picture)


def marker(rng: Rng) -> Pixels:
    """A square code, or a piece of chessboard."""
    cells = int(rng.integers(4, 12))
    if rng.random() < 0.25:
        bits = np.indices((cells, cells)).sum(axis=0) % 2
    else:
        bits = np.pad(np.pad(rng.integers(2, size=(cells, cells)), 1), 1, constant_values=1)
    grey = np.kron(25 + 210 * bits, np.ones((6, 6))).astype(np.uint8)
    return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGBA), np.uint8)


def card(rng: Rng, library: Library) -> Pixels:
    """A playing card, or one from a board game, with art, text and symbols."""
    width, height = CARD_SIZE
    face = Image.new("RGB", CARD_SIZE, any_ink(rng) if rng.random() < 0.5 else (238, 235, 225))

    def add(part: Pixels, x: float, y: float, size: tuple[int, int] | None = None) -> None:
        image = Image.fromarray(part)
        image = image.resize(size, Image.Resampling.BILINEAR) if size else image
        face.paste(image, (round(x), round(y)), image)

    if rng.random() < 0.3:
        face.paste((245, 245, 240), (0, 0, width, height))
        add(library.picture(rng, Shelf.CARDS), 0, 0, CARD_SIZE)
    else:
        art = weighted(rng, {Shelf.ART: 3, Shelf.PHOTOS: 2, Shelf.TEXTURES: 1})
        add(library.picture(rng, art), 12, 30, (width - 24, int(rng.integers(90, 190))))
        add(lettering(rng, library, rng.uniform(14, 26)), 10, 4)
        add(lettering(rng, library, log_uniform(rng, 9, 40)), 10, rng.uniform(140, 200))
        for _ in range(rng.integers(4)):
            icon = symbol(rng, library) if rng.random() < 0.5 else library.picture(rng, Shelf.ART)
            icon = drawn_cube(rng) if rng.random() < 0.15 else icon
            side, x, y = int(rng.integers(16, 40)), rng.uniform(0, 120), rng.uniform(0, 220)
            for place in range(pick(rng, [1, 1, 2, 4])):
                add(icon, x + 1.2 * side * place, y, (side, side))
    outline = Image.new("L", CARD_SIZE)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, width - 1, height - 1), 10, 255)
    return np.dstack([np.asarray(face), np.asarray(outline)])
