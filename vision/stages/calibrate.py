"""Describes a profile's samples with today's classifier.

The classifier knows the standard cubes far better than a few samples can teach any others. So the
first try is to undo whatever has changed their colours: a lamp, or hues that have traded places.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations

import numpy as np

from calibration.likeness import Examples
from calibration.profile import SAMPLE_SIDE, SAMPLE_SPAN, Profile
from scoring.cubes import KINDS, Kind
from vision.detections import Detections
from vision.networks.classifier import BATCH, flip_averaged, predict
from vision.photo import Pixels
from vision.photo.crops import CROP_EDGE, cut, relit
from vision.pose import Numbers
from vision.stages.white_balance import Lighting, shared_light

RGB = (0, 1, 2)
WARMER, GREENER = np.array([0.5, 0, -0.9]), np.array([0, 0.4, 0])  # log gains
CLEAR_GAIN = 0.12  # in mean log chance; a nudge to the light that gains less is only noise
HOPELESS = 0.02  # a chance so low that the sample must have a new look, and should not count


@dataclass(frozen=True, eq=False)
class Study:
    """The samples, and how to treat a photo so that its cubes can be compared with them."""

    examples: Examples
    lighting: Lighting
    channels: tuple[int, ...] = RGB


@lru_cache(maxsize=8)
def study(profile: Profile) -> Study:
    """What the classifier makes of a profile that has at least one sample."""
    middle, step = SAMPLE_SIDE * (0.5 + 0.5j), SAMPLE_SIDE / SAMPLE_SPAN / CROP_EDGE
    crops = np.array([cut(sample.pixels, middle, step) for sample in profile.samples])
    kinds = np.array([KINDS.index(sample.kind) for sample in profile.samples])
    in_play = np.array([sample.in_play for sample in profile.samples])

    def described(channels: tuple[int, ...], light: Numbers) -> Examples:
        predictions = flip_averaged(relit(crops[..., channels], -light))
        return Examples(kinds, in_play, predictions.looks, predictions.kinds)

    taught = np.flatnonzero(~in_play)
    some = taught[np.argsort(kinds[taught], kind="stable")][:: len(taught) // BATCH + 1]
    channels = _likeliest_channels(crops[some], kinds[some])
    recoloured = crops[..., channels]
    light = shared_light(recoloured, predict(recoloured))
    nudge = _nudge(recoloured[some], kinds[some], light)
    examples = described(channels, light + nudge)
    if examples.foreign:
        # Their colours say nothing true of the light, so photos are left as the samples were.
        return Study(described(RGB, np.zeros(3)), Lighting(judged=False))
    return Study(examples, Lighting(nudge=nudge), channels)


def calibrate(cubes: Detections, profile: Profile | None) -> Detections:
    """The cubes named as a profile has taught."""
    if not profile or not profile.samples:
        return cubes
    examples = study(profile).examples
    any_size = np.tile(examples.restyled | examples.foreign, (len(cubes), 1))
    return replace(cubes, kinds=examples.chances(cubes.looks, cubes.kinds), any_size=any_size)


def lookalikes(profile: Profile) -> tuple[tuple[Kind, Kind], ...]:
    """The pairs of kinds that are too alike in this profile to tell apart."""
    return study(profile).examples.lookalikes() if profile.samples else ()


def _likeliest_channels(crops: Pixels, kinds: np.ndarray) -> tuple[int, ...]:
    if len(set(kinds)) < len(KINDS) // 2:
        return RGB  # a few kinds could fit some order by chance
    as_they_are = _fit(relit(crops, -shared_light(crops, predict(crops))), kinds)
    if as_they_are > np.log(0.4):
        return RGB
    fits = {order: _fit(crops[..., order], kinds) for order in permutations(RGB) if order != RGB}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] > as_they_are + 1 else RGB


def _nudge(crops: Pixels, kinds: np.ndarray, light: Numbers) -> Numbers:
    """What to add to the light that the classifier sees, for it to name these samples as taught."""
    nudge = np.zeros(3)
    best = _fit(relit(crops, -light), kinds)
    for way in (WARMER / 2, -WARMER / 2, GREENER / 2, -GREENER / 2, WARMER / 4):
        while best < -CLEAR_GAIN:
            fit = _fit(relit(crops, -(light + nudge + way)), kinds)
            if fit < best + CLEAR_GAIN:
                break
            best, nudge = fit, nudge + way
    return nudge


def _fit(crops: Pixels | Numbers, kinds: np.ndarray) -> float:
    """The mean log chance that the classifier gives to the kinds that were taught."""
    chances = predict(crops).kinds[np.arange(len(kinds)), kinds]
    return float(np.log(chances + HOPELESS).sum() / max(len(kinds), 1))
