"""What is known of how a cube looks, and how unlike two cubes are."""

from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.floating[Any]]

# Log odds against two cubes being of one kind, for each unit of difference between them.
LOOK_WEIGHT = 8.0  # the cosine between their looks
HUE_WEIGHT = 7.7  # each channel's share of their colour, over the root of their saturation
BRIGHTNESS_WEIGHT = 1.5  # the log of their brightness, which varies across any table
BLACK = 60  # of 765; keeps the noise in dark cubes from passing for colour
GREY = 0.02  # a saturation; does the same for pale ones


@dataclass(frozen=True, eq=False)
class Features:
    """Some cubes under white light, one row each."""

    colours: Numbers  # as `colours_of` gives them
    looks: Numbers  # unit vectors that point the same way for pieces that look alike
    standard: Numbers  # the chance of each of KINDS, judged alone and as if in a standard box

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "Features":
        return Features(self.colours[chosen], self.looks[chosen], self.standard[chosen])

    def with_rows(self, chosen: NDArray[np.bool_], rows: "Features") -> "Features":
        """These features, with `rows` in place of the chosen ones."""
        columns = astuple(self)  # copies
        for column, new in zip(columns, astuple(rows), strict=True):
            column[chosen] = new
        return Features(*columns)


def colours_of(crops: Numbers, edge: float) -> Numbers:
    """The colours of the dark and middle thirds of the cube in the middle of each sRGB crop.

    `edge` is the cubes' edge in pixels. The brightest third is left out, since that is glints.
    """
    rows, columns = np.indices(crops.shape[1:3]) - (crops.shape[1] - 1) / 2
    pixels = crops[:, np.hypot(rows, columns) < edge / 2]
    darkest_first = np.take_along_axis(pixels, pixels.sum(axis=2, keepdims=True).argsort(axis=1), 1)
    tones = np.stack([part.mean(axis=1) for part in np.array_split(darkest_first, 3, axis=1)], 1)
    return np.asarray(tones[:, :2])


def unlikeness(these: Features, those: Features) -> Numbers:
    """For each of these and each of those, the log odds against their being of one kind."""
    first, second = _colour_points(these.colours), _colour_points(those.colours)
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
    return np.asarray(LOOK_WEIGHT * (1 - these.looks @ those.looks.T) + np.sqrt(abs(squares)))


def as_chances(odds: Numbers) -> Numbers:
    """Each cube's odds of each kind, scaled to add up to 1."""
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _colour_points(colours: Numbers) -> Numbers:
    brightness = colours.sum(axis=2, keepdims=True) + BLACK
    hues = (colours - colours.mean(axis=2, keepdims=True)) / brightness
    # Vivid cubes of one kind differ more than pale ones of two kinds do.
    hues /= np.sqrt(np.linalg.norm(hues, axis=2, keepdims=True) + GREY)
    points = np.concatenate([HUE_WEIGHT * hues, BRIGHTNESS_WEIGHT * np.log(brightness)], axis=2)
    return points.reshape(len(colours), -1)
