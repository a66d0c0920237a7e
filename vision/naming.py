"""Names a photo's cubes together, with what the game knows and what a profile has taught."""

from dataclasses import dataclass

import numpy as np

from calibration.likeness import Examples, as_chances
from scoring.cubes import KINDS, Kind
from vision.company import in_company
from vision.pose import Numbers
from vision.sighting import Sightings
from vision.sizes import size_fits

_DRAGON, _GOLD, _UNKNOWN = map(KINDS.index, (Kind.DRAGON, Kind.GOLD, Kind.UNKNOWN))
SECOND_DRAGON = 0.02  # odds against a box with two
# Among the game's own cubes a stranger is far rarer than it is in training.
RAREST_STRANGERS = 0.02
# Gold mirrors anything in the renders, so the namer falls back on it for whatever is unfamiliar.
GOLD_ODDS = 0.6


@dataclass(frozen=True, eq=False)
class Names:
    kinds: Numbers  # each cube's chance of each of KINDS
    sizes: Numbers  # how well it fits each of SIZES, as each of KINDS


def name_cubes(seen: Sightings, examples: Examples | None) -> Names:
    kinds = in_company(_on_a_real_table(seen.opinions.kinds), seen.crops)
    if examples is not None:
        kinds = examples.chances(seen.opinions.looks, kinds)
    sizes = size_fits(seen.poses, kinds)
    if examples is not None and examples.foreign:
        return Names(kinds, sizes)
    of_that_size = sizes.sum(axis=2)
    if examples is not None:
        # A replacement may be of any size.
        of_that_size[:, examples.restyled] = of_that_size.max(axis=1, keepdims=True)
    return Names(_one_dragon(as_chances(kinds * of_that_size)), sizes)


def _on_a_real_table(kinds: Numbers) -> Numbers:
    """Doubt gold. Believe in a stranger as readily as there are others: dice come in handfuls."""
    share = float(np.clip(kinds[:, _UNKNOWN].mean(), 0.01, 0.99))
    weighted = kinds.copy()
    weighted[:, _UNKNOWN] *= max(RAREST_STRANGERS, 3 * share**2 / (1 - share))
    weighted[:, _GOLD] *= GOLD_ODDS
    return as_chances(weighted)


def _one_dragon(kinds: Numbers) -> Numbers:
    weighted = kinds.copy()
    weighted[np.arange(len(kinds)) != kinds[:, _DRAGON].argmax(), _DRAGON] *= SECOND_DRAGON
    return as_chances(weighted)
