"""Describes a photo's cubes and a profile's samples alike, and renames the cubes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from calibration.likeness import Calibrating, Features, as_chances, tones_of, unlikeness
from calibration.naming import Namer, Names
from calibration.profile import SAMPLE_SIDE, SAMPLE_SPAN, Profile, Sample
from scoring.cubes import KINDS, SURE_ENOUGH
from vision.detections import Detections
from vision.networks.classifier import flip_averaged
from vision.networks.terms import fitted
from vision.photo import Pixels
from vision.photo.crops import CROP_EDGE, cut
from vision.stages.sizes import measure_sizes
from vision.stages.white_balance import balanced, white_balance

WITNESSES = len(KINDS) // 2  # samples cannot tell their light unless half the kinds are standard

Samples = tuple[Sample, ...]


def calibrate(cubes: Detections, profile: Profile | None) -> Detections:
    """The cubes, which have their standard names and sizes, as a profile has them."""
    if not profile or not profile.samples:
        return cubes
    features = features_of(cubes)
    return renamed(cubes, namer_for(cubes, features, profile).names(features, cubes.kinds))


def renamed(cubes: Detections, names: Names) -> Detections:
    """A cube that is not sure by the `odds` takes the name of the `guesses`, and stays unsure."""
    odds = cubes.presence * names.odds.sum(axis=1)
    presence, kinds = odds / (odds + 1 - cubes.presence), as_chances(names.odds)
    before, after = cubes.confidence, kinds.max(axis=1) * presence
    least = np.exp(fitted(Calibrating).evidence)
    nudged = after * (1 - before) < least * before * (1 - after)
    unsettled = (before < SURE_ENOUGH) & (nudged | names.contested)
    doubted = (after < SURE_ENOUGH) | unsettled | names.overruled | (names.rivalry > 0)
    kinds = np.where(doubted[:, None], as_chances(names.guesses), kinds)
    best, sizes = kinds.argmax(axis=1), cubes.sizes
    if (best != cubes.kinds.argmax(axis=1)).any():
        certain = np.eye(len(KINDS))[best]
        sizes = measure_sizes(replace(cubes, kinds=certain, any_size=names.new)).sizes
    return replace(cubes, presence=presence, kinds=kinds, sizes=sizes, doubted=doubted)


def features_of(cubes: Detections) -> Features:
    return Features(tones_of(balanced(cubes), CROP_EDGE), cubes.looks, cubes.alone)


@lru_cache(maxsize=8)
def namer(profile: Profile) -> Namer:
    """A profile as today's classifier sees it."""
    features = Features.joined(map(_in_own_light, _by_light(profile)))
    return Namer(profile, features, fitted(Calibrating))


def namer_for(cubes: Detections, features: Features, profile: Profile) -> Namer:
    """The same, but samples that cannot tell their light may take that of these cubes."""
    usual, lots = namer(profile), list(_by_light(profile))
    if not any(map(_is_unlit, lots)):
        return usual

    def misfit(samples: Features) -> float:
        return float(unlikeness(features, samples, usual.terms).min(axis=0).mean())

    def views(lot: Samples) -> Iterator[Features]:
        yield _in_own_light(lot)
        if _is_unlit(lot):
            yield _features(_lit_as(cubes, _crops(lot)))

    return replace(usual, features=Features.joined(min(views(lot), key=misfit) for lot in lots))


def in_white_light(samples: Sequence[Sample], company: Sequence[Sample]) -> Samples:
    """One cube says little of its light, so that is judged by the `company` in its photo."""
    pictures = np.array([sample.pixels for sample in samples])
    white = balanced(_lit_as(white_balance(_bare(_crops(company))), pictures)).round()
    pairs = zip(samples, white.astype(np.uint8), strict=True)
    return tuple(replace(sample, pixels=pixels) for sample, pixels in pairs)


def _by_light(profile: Profile) -> Iterator[Samples]:
    """The samples in order: those taught from one photo together, and each learnt one alone."""
    for _, lot in groupby(profile.samples, lambda each: each if each.in_play else each.photo):
        yield tuple(lot)


@lru_cache(maxsize=512)  # so that a lesson costs one sample's work, and not the whole profile's
def _in_own_light(lot: Samples) -> Features:
    bare = _bare(_crops(lot))
    return _features(bare if lot[0].in_play else white_balance(bare))


@lru_cache(maxsize=512)
def _is_unlit(lot: Samples) -> bool:
    read = _in_own_light(lot).standard.argmax(axis=1)
    standard = {each.kind for each, at in zip(lot, read, strict=True) if each.kind is KINDS[at]}
    return not lot[0].in_play and len(standard) < WITNESSES


def _crops(samples: Sequence[Sample]) -> Pixels:
    middle, step = SAMPLE_SIDE * (0.5 + 0.5j), SAMPLE_SIDE / SAMPLE_SPAN / CROP_EDGE
    return np.array([cut(sample.pixels, middle, step) for sample in samples])


def _bare(crops: Pixels) -> Detections:
    """Crops with no place, under white light."""
    ones = np.ones(len(crops))
    return replace(Detections.at(0j * ones, ones, ones), crops=crops)


def _lit_as(cubes: Detections, crops: Pixels) -> Detections:
    bare = _bare(crops)
    light, saturation = cubes.light.mean(axis=0), cubes.saturation.mean()
    return replace(bare, light=bare.light + light, saturation=bare.saturation + saturation)


def _features(cubes: Detections) -> Features:
    crops = balanced(cubes)
    predictions = flip_averaged(crops)
    return Features(tones_of(crops, CROP_EDGE), predictions.looks, predictions.kinds)
