"""The same table with other cubes: some kinds are given new hues."""

from collections.abc import Mapping

import cv2
import numpy as np

from benchmarks.changes import Labelled
from scoring.cubes import Kind
from vision.photo import Photo

# Degrees, as measured in the real photos. The other kinds have too little colour to change.
HUES = {
    Kind.KEY: 6,
    Kind.CHEST: 17,
    Kind.TROLL: 60,
    Kind.GOBLIN: 121,
    Kind.SHIELD: 207,
    Kind.BLUE_GEM: 246,
    Kind.POTION: 266,
    Kind.RED_GEM: 331,
    Kind.DRAGON: 350,
}
REACH = 1.4  # label radii, which takes in the corners of the largest cube
# A player replaces a lost cube by one of a colour that the box does not have.
PLAIN, FREE_HUES = (Kind.KEY, Kind.GOBLIN, Kind.TROLL, Kind.DRAGON), (180, 225, 270, 315)
PATTERNED = {Kind.RED_GEM: 120.0, Kind.CHEST: 170.0}


def new_hues(rng: np.random.Generator) -> dict[Kind, float]:
    """A different hue for each kind that has one."""
    hues = (rng.permutation(len(HUES)) + rng.random()) * 360 / len(HUES)
    return dict(zip(HUES, hues.tolist(), strict=True))


def stand_ins(rng: np.random.Generator, count: int) -> dict[Kind, float]:
    """A free hue for each of up to six kinds, the plain ones first."""
    kinds = (PLAIN[at] for at in rng.permutation(len(PLAIN)))
    hues = dict(zip(kinds, rng.permutation(FREE_HUES).tolist(), strict=True)) | PATTERNED
    return dict(list(hues.items())[:count])


def recoloured(hues: Mapping[Kind, float], labelled: Labelled, every: int = 1) -> Labelled:
    """The cubes of those kinds turned to their new hues, with shading and markings as before.

    With `every` at 2, the second of each kind, the fourth and so on stay as they are.
    """
    photo, labels = labelled
    pixels = photo.pixels.copy()
    centres = np.array([complex(label.x, label.y) for label in labels]) / photo.scale
    for at, label in enumerate(labels):
        earlier = sum(other.kind is label.kind for other in labels[:at])
        if label.kind is None or label.kind not in hues or earlier % every:
            continue
        reach, centre = REACH * label.radius / photo.scale, centres[at]
        top, left = (max(0, round(each - reach)) for each in (centre.imag, centre.real))
        patch = pixels[top : round(centre.imag + reach), left : round(centre.real + reach)]
        rows, columns = np.indices(patch.shape[:2])
        gaps = abs(np.subtract.outer(left + columns + 1j * (top + rows), centres))
        own = (gaps.argmin(axis=2) == at) & (gaps[..., at] < reach)
        patch[own] = _turned(patch, hues[label.kind] - HUES[label.kind])[own]
    return Photo(pixels, photo.width, photo.height), labels


def _turned(pixels: np.ndarray, degrees: float) -> np.ndarray:
    hsv = cv2.cvtColor(pixels.astype(np.float32), cv2.COLOR_RGB2HSV)
    hsv[..., 0] = (hsv[..., 0] + degrees) % 360
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB).round().astype(np.uint8)
