"""Moves the line between metal and its lookalikes to where it is in photos.

On a dark mat, real gold is either orange, or dark with bright edges. Rendered gold is often a plain
pale or olive square, as a real pillar or troll is. On a lighter table even that gives itself away,
because its sides mirror the table. A potion that has burnt out white is as plain.
"""

import numpy as np

from scoring.cubes import KINDS, Kind
from training.dataset import Labels
from vision.photo import Pixels
from vision.photo.crops import GAMMA, cut

GOLD, POTION = KINDS.index(Kind.GOLD), KINDS.index(Kind.POTION)
ORANGE = 0.75  # the most green that it has, against its red
DARK, BRIGHT_EDGES = 0.2, 3  # its middle's red, and how many times brighter its edges are
BURNT = 0.7  # the green of a potion that no longer looks purple
KEEP_ONE_IN = 6


def with_less_plain_metal(cubes: Labels, pictures: list[Pixels]) -> Labels:
    metal = np.flatnonzero(np.isin(cubes["kind"], (GOLD, POTION)))
    plain = [i for i in metal if _is_plain(cubes[i], pictures[cubes[i]["scene"]])]
    del plain[::KEEP_ONE_IN]
    return np.delete(cubes, plain)


def _is_plain(cube: Labels, picture: Pixels) -> bool:
    whole = (cut(picture, complex(cube["centre"]), complex(cube["side"]) / 16, 20) / 255) ** GAMMA
    red, green, _ = np.median(whole[6:14, 6:14], axis=(0, 1))
    if cube["kind"] == POTION:
        return bool(green > BURNT)
    rimmed = red < DARK and np.percentile(whole[..., 0], 95) > BRIGHT_EDGES * red
    return bool(green > ORANGE * red and not rimmed)
