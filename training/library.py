"""Real pictures and fonts, sorted onto shelves, for scenes to draw on."""

from enum import StrEnum
from pathlib import Path

import numpy as np
from PIL import ImageFont

from training.chance import Rng, pick
from vision.photo import Pixels


class Shelf(StrEnum):
    PHOTOS = "photos"
    TEXTURES = "textures"  # photos of surfaces, fittings and signs, square on
    OBJECTS = "objects"  # photos of things, cut out
    CARDS = "cards"
    ART = "art"  # clip art, icons and emoji
    SYMBOLS = "symbols"  # white on nothing
    FONTS = "fonts"


class Library:
    def __init__(self, folder: Path) -> None:
        self._files = {shelf: sorted((folder / shelf).iterdir()) for shelf in Shelf}

    def picture(self, rng: Rng, shelf: Shelf) -> Pixels:
        """Any picture from a shelf: rows, columns, sRGB and alpha."""
        return np.asarray(np.load(pick(rng, self._files[shelf])), np.uint8)

    def font(self, rng: Rng, size: float) -> ImageFont.FreeTypeFont:
        file = pick(rng, self._files[Shelf.FONTS])
        return ImageFont.truetype(file, max(size, 4), layout_engine=ImageFont.Layout.BASIC)
