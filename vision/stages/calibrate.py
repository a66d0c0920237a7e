"""Describes a photo's cubes and a profile's samples alike, for calibration to compare."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from calibration.likeness import Features, colours_of
from calibration.naming import Namer
from calibration.profile import SAMPLE_SIDE, SAMPLE_SPAN, Profile
from vision.detections import SURE_ENOUGH, Detections
from vision.networks.classifier import flip_averaged, predict
from vision.photo import Pixels
from vision.photo.crops import CROP_EDGE, cut, relit
from vision.pose import Numbers
from vision.stages.sizes import measure_sizes
from vision.stages.white_balance import shared_light


def calibrate(cubes: Detections, profile: Profile | None) -> Detections:
    """The cubes named as a profile has taught."""
    if not profile or not profile.taught:
        return cubes
    features = features_of(cubes)
    names = namer_for(features, cubes.light, profile).names(features, cubes.kinds)
    doubted = measure_sizes(cubes).confidence < SURE_ENOUGH
    return replace(
        cubes, kinds=names.chances, any_size=names.any_size, doubted=doubted & ~names.settled
    )


def features_of(cubes: Detections) -> Features:
    return _features(cubes.crops, cubes.light)


def namer_for(cubes: Features, light: Numbers, profile: Profile) -> Namer:
    """The profile, fitted to some cubes and the `light` that was on each."""
    usual = namer(profile)
    if not usual.unlit.any():
        return usual
    return usual.fitted_to(cubes, _features(_crops(profile)[usual.unlit], light.mean(axis=0)))


@lru_cache(maxsize=8)
def namer(profile: Profile) -> Namer:
    """A profile as today's classifier sees it, each of its photos under white light."""
    crops, photos = _crops(profile), profile.lit_as
    light = np.zeros((len(crops), 3))
    for photo in np.unique(photos):
        together = crops[photos == photo]
        light[photos == photo] = shared_light(together, predict(together))
    return Namer(profile, _features(crops, light))


def _crops(profile: Profile) -> Pixels:
    middle, step = SAMPLE_SIDE * (0.5 + 0.5j), SAMPLE_SIDE / SAMPLE_SPAN / CROP_EDGE
    return np.array([cut(sample.pixels, middle, step) for sample in profile.samples])


def _features(crops: Pixels, light: Numbers) -> Features:
    balanced = relit(crops, -light)
    predictions = flip_averaged(balanced)
    return Features(colours_of(balanced, CROP_EDGE), predictions.looks, predictions.kinds)
