"""How a profile changes the names of a photo's cubes.

Two explanations compete for each cube: it is like the nearest sample of some kind, or it is what
the standard reading says. So a sample changes only the cubes that resemble it.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from calibration.likeness import Features, Numbers, as_chances, unlikeness
from calibration.profile import Profile
from scoring.cubes import KINDS, Kind

# In log odds, as `unlikeness` is. `python -m benchmarks.calibrated` shows the effect of each.
TWIN = 5.4  # for a sample's kind over the standard name, when a cube is just like that sample
DISAGREEMENT = 3.6  # taken off when the standard reading names the two quite differently
SLIP = 4.0  # taken off a correction in play that no other bears out
STRANGER = -4.0  # for a cube being of no kind, when the standard reading is sure of that
TOO_ALIKE = 1.5  # samples of two kinds that are less unlike than this will be mixed up
COMPANY = 5.7  # for a cube's kind being that of its twin in the same photo
CHOOSINESS = 1.6  # how much more an unlikeness counts within one photo, which has one light

PASSES = 0.5  # a standard chance above which a sample passes for that kind
NEW_LOOK = 0.9  # the novelty above which a sample is plainly no standard cube of its kind
STILL_DOUBTFUL = 0.6  # the most chance that a standard-looking sample gives to a doubtful cube
ROUNDS = 3

_UNKNOWN = KINDS.index(Kind.UNKNOWN)
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Names:
    """For each cube and each of KINDS: its chance, and whether a cube of any size may play it."""

    chances: Numbers
    any_size: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Namer:
    """A `profile` that has been taught, and the `features` of its samples."""

    profile: Profile
    features: Features

    def names(self, cubes: Features, standard: Numbers) -> Names:
        """`standard` holds each cube's chance of each of KINDS when read with no profile."""
        taught, novelty = self._nearest_samples(cubes)
        chances = _mixed(taught, self._as_standard(cubes, standard))
        chances = _with_company(chances, cubes)
        chances = _with_doubts(chances, self._among_owned(standard), novelty)
        return Names(chances, _any_size(chances, novelty))

    def lookalikes(self) -> tuple[tuple[Kind, Kind], ...]:
        """The pairs of kinds that were taught with samples too alike to tell apart."""
        alike = self._unlikeness(self.features) < TOO_ALIKE
        own = {
            at: self._taught & (self._kinds == at) for at in np.unique(self._kinds[self._taught])
        }

        def mostly_like(one: int, other: int) -> bool:
            return bool(alike[own[one]][:, own[other]].any(axis=1).mean() > 0.5)

        return tuple(
            (KINDS[one], KINDS[other])
            for one, other in combinations(own, 2)
            if mostly_like(one, other) or mostly_like(other, one)
        )

    def passed_for(self) -> dict[Kind, Kind]:
        """Each standard kind that a taught sample passes for, and the kind of that sample."""
        passes = np.argwhere(self.features.standard[self._taught] > PASSES)
        return {KINDS[kind]: self.profile.taught[sample].kind for sample, kind in passes}

    @cached_property
    def _kinds(self) -> NDArray[np.int_]:
        return np.array([KINDS.index(sample.kind) for sample in self.profile.samples])

    @cached_property
    def _taught(self) -> NDArray[np.bool_]:
        return np.array([not sample.in_play for sample in self.profile.samples])

    @cached_property
    def _novelty(self) -> Numbers:
        """For each sample, the chance that it is not a standard cube of its kind."""
        return np.asarray(1 - self.features.standard[np.arange(len(self._kinds)), self._kinds])

    def _unlikeness(self, cubes: Features) -> Numbers:
        agreement = np.sqrt(cubes.standard) @ np.sqrt(self.features.standard).T
        return np.asarray(unlikeness(cubes, self.features) + DISAGREEMENT * (1 - agreement) ** 2)

    def _nearest_samples(self, cubes: Features) -> tuple[Numbers, Numbers]:
        """For each cube and kind: the odds that the nearest sample gives, and its novelty."""
        gaps, rows = self._unlikeness(cubes), np.arange(len(cubes.looks))
        novelties = np.tile(self._novelty, (len(rows), 1))
        odds, novelty = np.zeros((2, len(rows), len(KINDS)))
        for kind in np.unique(self._kinds):
            own = np.flatnonzero(self._kinds == kind)
            if len(corrections := own[~self._taught[own]]):
                slips = corrections[gaps[:, corrections].argmin(axis=1)]
                gaps[rows, slips] += SLIP
                novelties[rows, slips] = 0
            nearest = own[gaps[:, own].argmin(axis=1)]
            odds[:, kind] = np.exp(TWIN - gaps[rows, nearest])
            novelty[:, kind] = novelties[rows, nearest]
        return odds, novelty

    def _as_standard(self, cubes: Features, standard: Numbers) -> Numbers:
        """Each cube's odds of each kind, if it is none of the cubes that were taught."""
        strange = cubes.standard[:, [_UNKNOWN]]
        odds = standard * (1 - strange)
        odds[:, [_UNKNOWN]] = strange
        odds = self._among_owned(odds)
        odds[:, _UNKNOWN] *= np.exp(STRANGER)
        return odds + _TINY

    def _among_owned(self, standard: Numbers) -> Numbers:
        """Standard chances, with those of cubes that the player does not own moved to unknown."""
        if not self.profile.only:
            return standard
        owned = np.zeros(len(KINDS))
        np.maximum.at(owned, self._kinds, 1 - self._novelty)
        chances = standard * owned
        chances[:, _UNKNOWN] = np.maximum(1 - chances.sum(axis=1), 0)
        return chances


def _mixed(taught: Numbers, standard: Numbers) -> Numbers:
    """Both explanations, each believed as far as it explains the photo's other cubes."""
    totals = np.column_stack([taught.sum(axis=1), standard.sum(axis=1)])
    shares = np.ones(2)
    for _ in range(ROUNDS):
        shares = as_chances(totals * shares).sum(axis=0) + 0.1
    return as_chances(shares[0] * taught + shares[1] * standard)


def _with_company(chances: Numbers, cubes: Features) -> Numbers:
    """Each cube's chances, drawn towards those of the cubes that are most like it."""
    weights = np.exp(COMPANY - CHOOSINESS * unlikeness(cubes, cubes))
    np.fill_diagonal(weights, 0)
    agreed = chances
    for _ in range(ROUNDS):
        agreed = as_chances(chances * (1 + weights @ agreed))
    return agreed


def _with_doubts(chances: Numbers, standard: Numbers, novelty: Numbers) -> Numbers:
    """Only a new look can make a cube surer than the standard reading was.

    That reading rests on far more cubes than any profile, so its doubts among standard cubes stay.
    """
    rows, best = np.arange(len(chances)), chances.argmax(axis=1)
    most = np.maximum(standard, np.where(novelty > NEW_LOOK, 1, STILL_DOUBTFUL))[rows, best]
    excess = np.maximum(chances[rows, best] - most, 0)
    rivals = standard + _TINY
    rivals[rows, best] = 0
    doubted = chances + excess[:, None] * as_chances(rivals)
    doubted[rows, best] -= excess
    return np.asarray(doubted)


def _any_size(chances: Numbers, novelty: Numbers) -> NDArray[np.bool_]:
    """A stand-in may be of any size.

    Sizes are judged against the standard cubes, so where most kinds in the photo are stand-ins,
    they say nothing of any cube.
    """
    best = chances.argmax(axis=1)
    by_kind = [novelty[best == kind, kind].mean() for kind in np.unique(best)]
    return np.asarray((novelty > PASSES) | (np.mean(by_kind) > PASSES))
