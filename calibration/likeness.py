"""What is known of how a cube looks, and how unlike two cubes are."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

Numbers = NDArray[np.floating[Any]]


class Calibrating(NamedTuple):
    """How far a sample is heard. Each is a log, and `python -m benchmarks.fit` finds them."""

    look: float  # the unlikeness, in log odds, of a unit of difference in this and the next two
    hue: float
    brightness: float
    black: float  # levels, of 765, that keep the noise in dark cubes from passing for colour
    grey: float  # a saturation that does the same for pale ones
    company: float  # how many times a cube's twin in its photo counts, against itself
    choosiness: float  # how much more an unlikeness counts within one photo
    reach: float  # how much less an unlikeness counts in the correction than in a claim
    say: float  # the log odds that the correction adds when all the samples agree
    taught_noise: float  # it takes this many like samples to earn half of that
    play_noise: float  # the same for samples learnt in play
    novelty: float  # the standard chance of its own kind at which a sample is as likely new as not
    play_novelty: float  # the same for a sample learnt in play, which is often just a hard one
    novelty_power: float  # how sharply it changes there
    claim: float  # the odds with which a new look claims its twin
    taken_claim: float  # the odds that it adds if both pass for one standard kind
    strange_claim: float  # the odds that it adds if the twin passes for no kind
    strange_power: float  # the power to which the chance of that counts
    one_look: float  # the most unlikeness between two cubes of one look in one photo
    evidence: float  # the odds that samples must give to settle a doubt


@dataclass(frozen=True, eq=False)
class Features:
    """Some cubes under white light, one row each."""

    tones: Numbers  # as `tones_of` gives them
    looks: Numbers  # unit vectors that point the same way for pieces that look alike
    standard: Numbers  # the chance of each of KINDS, judged alone and as if in a standard box

    @classmethod
    def joined(cls, parts: Iterable["Features"]) -> "Features":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def tones_of(crops: Numbers, edge: float) -> Numbers:
    """The mean colours of the dark and middle thirds of each sRGB crop's cube.

    `edge` is the cubes' edge in pixels. The brightest third is left out, since that is glints.
    """
    rows, columns = np.indices(crops.shape[1:3]) - (crops.shape[1] - 1) / 2
    pixels = crops[:, np.hypot(rows, columns) < edge / 2]
    darkest_first = np.take_along_axis(pixels, pixels.sum(axis=2, keepdims=True).argsort(axis=1), 1)
    thirds = np.array_split(darkest_first, 3, axis=1)[:2]
    return np.stack([third.mean(axis=1) for third in thirds], axis=1).astype(float)


def unlikeness(these: Features, those: Features, terms: Calibrating) -> Numbers:
    """For each of these and each of those, the log odds against their being of one kind."""
    by_colour = cdist(_colours(these.tones, terms), _colours(those.tones, terms))
    return np.asarray(exp(terms.look) * (1 - these.looks @ those.looks.T) + by_colour)


def _colours(tones: Numbers, terms: Calibrating) -> Numbers:
    brightness = tones.sum(axis=2, keepdims=True) + exp(terms.black)
    hues = (tones - tones.mean(axis=2, keepdims=True)) / brightness
    # Vivid cubes of one kind differ more than pale ones of two kinds do.
    hues *= exp(terms.hue) / np.sqrt(np.linalg.norm(hues, axis=2, keepdims=True) + exp(terms.grey))
    return np.dstack([hues, exp(terms.brightness) * np.log(brightness)]).reshape(len(tones), -1)


def as_chances(odds: Numbers) -> Numbers:
    """Each cube's odds of each kind, scaled to add up to 1."""
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
