"""Describes a profile's samples with today's namer."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from calibration.likeness import Examples
from calibration.profile import SAMPLE_SIDE, SAMPLE_SPAN, Profile
from scoring.cubes import KINDS, Kind
from vision.crops import CROP_EDGE, cut, relit
from vision.light import shared_light
from vision.namer import consult, consult_every_way
from vision.pose import Numbers


@dataclass(frozen=True, eq=False)
class Study:
    """`light` is set for foreign pieces, whose colours say nothing true of a photo's light.

    Their photos are corrected just as the samples were, so that like is compared with like.
    """

    examples: Examples
    light: Numbers | None


@lru_cache(maxsize=8)
def study(profile: Profile) -> Study:
    """What the namer makes of a profile that has at least one sample."""
    middle, step = SAMPLE_SIDE * (0.5 + 0.5j), SAMPLE_SIDE / SAMPLE_SPAN / CROP_EDGE
    crops = np.array([cut(sample.pixels, middle, step) for sample in profile.samples])
    kinds = np.array([KINDS.index(sample.kind) for sample in profile.samples])
    in_play = np.array([sample.in_play for sample in profile.samples])

    def under(light: Numbers) -> Examples:
        opinions = consult_every_way(relit(crops, -light))
        return Examples(kinds, in_play, opinions.looks, opinions.kinds)

    examples = under(shared_light(crops, consult(crops)))
    white = np.zeros(3)
    return Study(under(white), white) if examples.foreign else Study(examples, None)


def lookalikes(profile: Profile) -> tuple[tuple[Kind, Kind], ...]:
    """The pairs of kinds that are too alike in this profile to tell apart."""
    return study(profile).examples.lookalikes() if profile.samples else ()
