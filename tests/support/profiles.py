"""Profiles whose samples are noise, and the shipped photos that calibration is tried on."""

import json
import math

import numpy as np

from calibration.profile import SAMPLE_SIDE, Profile, Sample
from lootlens.samples import FOLDER
from scoring.cubes import Kind

LINEUP = FOLDER / "line-up.jpg"
GAME = FOLDER / "oak-table.jpg"


def sample(kind, seed=0, in_play=False, photo=0):
    pixels = np.random.default_rng(seed).integers(256, size=(SAMPLE_SIDE, SAMPLE_SIDE, 3))
    return Sample(Kind(kind), pixels.astype(np.uint8), in_play, photo)


def profile(*kinds):
    return Profile(tuple(sample(kind, seed) for seed, kind in enumerate(kinds)))


def content(profile):
    """A profile as something that can be compared."""
    return [
        (each.kind, each.in_play, each.photo, each.pixels.tobytes()) for each in profile.samples
    ]


def true_cubes(photo):
    return json.loads(photo.with_suffix(".json").read_text())["cubes"]


def names_given_to(kind, photo, cubes):
    """What a reading, as JSON, calls the cubes that truly are of this kind."""

    def name_at(true):
        place = true["x"], true["y"]
        return min(cubes, key=lambda cube: math.dist(place, (cube["x"], cube["y"])))["kind"]

    return {name_at(true) for true in true_cubes(photo) if true["kind"] == kind}
