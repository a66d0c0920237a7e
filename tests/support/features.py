"""Cubes as calibration sees them, made by hand so that no network is needed."""

from typing import NamedTuple

import numpy as np

from calibration.likeness import Calibrating, Features, tones_of
from calibration.naming import Namer
from calibration.profile import SAMPLE_SIDE, Profile, Sample
from scoring.cubes import KINDS, Kind
from vision.networks.terms import fitted


class Seen(NamedTuple):
    colour: np.ndarray
    look: np.ndarray
    standard: np.ndarray


def called(kind):
    """The standard reading's confident name."""
    return np.where(np.array(KINDS) == kind, 0.988, 0.001)


def seen(look, standard, like=None):
    """Each number is a look of its own; with `like`, it is barely different from that one."""
    vector = np.eye(32)[look] + (6 * np.eye(32)[like] if like is not None else 0)
    colour = np.random.default_rng(look if like is None else like).uniform(20, 240, 3)
    return Seen(colour, vector / np.linalg.norm(vector), standard)


def standard(kind):
    return seen(KINDS.index(kind), called(kind))


def features(cubes):
    colours, looks, standard = map(np.array, zip(*cubes, strict=True))
    crops = np.tile(colours[:, None, None], (1, 4, 4, 1))
    return Features(tones_of(crops, edge=4), looks, standard)


def taught(*lessons, in_play=(), only=False):
    """Each lesson is a kind and a cube."""
    kinds, cubes = zip(*lessons, *in_play, strict=True)
    blank = np.zeros((SAMPLE_SIDE, SAMPLE_SIDE, 3), np.uint8)
    samples = (Sample(Kind(kind), blank, at >= len(lessons)) for at, kind in enumerate(kinds))
    return Namer(Profile(tuple(samples), only), features(cubes), fitted(Calibrating))
