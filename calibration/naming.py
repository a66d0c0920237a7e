"""How a profile's samples correct the standard reading, wherever they came from.

    odds = (standard + claims) * exp(correction)

Both terms weigh each sample by a kernel, exp(-unlikeness), so a sample changes only the cubes that
resemble it. The correction is a kernel ridge regression on the samples' kinds. It is gentle, and
settles close calls. A sample with a new look, such as a stand-in, claims its twins instead, since
no multiple of next to nothing would name them.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import exp

import numpy as np
from numpy.typing import NDArray

from calibration.likeness import Calibrating, Features, Numbers, as_chances, unlikeness
from calibration.profile import Profile
from scoring.cubes import KINDS, SURE_ENOUGH, Kind

TOO_ALIKE = 1 / SURE_ENOUGH - 1  # a rival with this kernel leaves even a sample's twin unsure

_UNKNOWN = KINDS.index(Kind.UNKNOWN)
_PLACES = np.arange(len(KINDS))

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Names:
    """What a profile makes of some cubes: a row for each, and a column for each of KINDS."""

    odds: Numbers  # against 1 for the whole of the standard reading
    guesses: Numbers  # the same if every sample is believed, which is safe only for a question
    new: Flags  # as that kind, it would not be a standard cube
    overruled: Flags  # for each cube, whether the gentle correction changed its name
    contested: Flags  # for each cube, whether the sample that is most like it is of another kind
    rivalry: Numbers  # above 0 if one sample claims both it and a cube of another look


@dataclass(frozen=True, eq=False)
class Namer:
    """A `profile` that has samples, and their `features`."""

    profile: Profile
    features: Features
    terms: Calibrating

    def names(self, cubes: Features, standard: Numbers) -> Names:
        """`standard` holds each cube's chance of each of KINDS when read with no profile.

        Any one answer in play may be a slip, so the nearest of each kind is left out of the odds.
        """
        standard = self._among_owned(standard[:, self._traded])
        apart, unlike = (unlikeness(cubes, each, self.terms) for each in (cubes, self.features))
        claims = np.exp(-self._company(apart) @ unlike) * self._claims(cubes)
        votes = np.exp(self.terms.say - exp(self.terms.reach) * unlike)
        guesses = (standard + claims @ self._labels) * np.exp(votes @ self._weights)
        heard = ~self._nearest_in_play(unlike)
        claims *= heard
        claimed = claims @ self._labels
        odds = (standard + claimed) * np.exp((votes * heard) @ self._weights)
        shares = claims / (1 + claims.sum(axis=1, keepdims=True))
        return Names(
            odds,
            guesses,
            new=(claimed > standard) | (self._traded != _PLACES),
            overruled=odds.argmax(axis=1) != (standard + claimed).argmax(axis=1),
            contested=self._kinds[unlike.argmin(axis=1)] != odds.argmax(axis=1),
            rivalry=(shares @ shares.T * apart).max(axis=1) - exp(self.terms.one_look),
        )

    def lookalikes(self) -> tuple[tuple[Kind, Kind], ...]:
        """The pairs of kinds that were taught with samples too alike to tell apart."""
        alike = self._kernel > TOO_ALIKE
        own = self._taught_kinds

        def mostly_like(one: int, other: int) -> bool:
            return bool(alike[own[one]][:, own[other]].any(axis=1).mean() > 0.5)

        return tuple(
            (KINDS[one], KINDS[other])
            for one, other in combinations(own, 2)
            if mostly_like(one, other) or mostly_like(other, one)
        )

    def passed_for(self) -> dict[Kind, Kind]:
        """Each standard kind that a taught sample passes for, and the kind of that sample."""
        passes = np.argwhere((self.features.standard > 0.5) & ~self._in_play[:, None])
        return {KINDS[kind]: self.profile.samples[sample].kind for sample, kind in passes}

    @cached_property
    def _kinds(self) -> NDArray[np.int_]:
        return np.array([KINDS.index(sample.kind) for sample in self.profile.samples])

    @cached_property
    def _labels(self) -> Numbers:
        return np.asarray(self._kinds[:, None] == _PLACES, float)

    @cached_property
    def _in_play(self) -> Flags:
        return np.array([sample.in_play for sample in self.profile.samples])

    @cached_property
    def _taught_kinds(self) -> dict[int, Flags]:
        """The taught samples of each kind that has any."""
        return {
            at: ~self._in_play & (self._kinds == at)
            for at in np.unique(self._kinds[~self._in_play])
        }

    @cached_property
    def _kernel(self) -> Numbers:
        return np.exp(-unlikeness(self.features, self.features, self.terms))

    @cached_property
    def _novelty(self) -> Numbers:
        """For each sample, the chance that it is not a standard cube of its kind.

        Its twins of that kind vouch for it, so that a misread pillar is no stand-in.
        """
        twins = as_chances(
            self._kernel ** exp(self.terms.reach) * (self._kinds[:, None] == self._kinds)
        )
        own = twins @ (self.features.standard * self._labels).sum(axis=1)
        even = np.exp(np.where(self._in_play, self.terms.play_novelty, self.terms.novelty))
        return np.asarray(1 / (1 + (own / even) ** exp(self.terms.novelty_power)))

    @cached_property
    def _weights(self) -> Numbers:
        """The ridge regression. Samples that disagree cancel out, and twins count little twice."""
        noise = np.exp(np.where(self._in_play, self.terms.play_noise, self.terms.taught_noise))
        kernel = self._kernel ** exp(self.terms.reach) + np.diag(noise)
        return np.linalg.solve(kernel, self._labels * (1 - self._novelty[:, None]))

    @cached_property
    def _traded(self) -> NDArray[np.int_]:
        """For each kind, the one whose standard look it has: its own, unless two were swapped."""
        passes_for = _PLACES.copy()
        for kind, own in self._taught_kinds.items():
            chances = self.features.standard[own].mean(axis=0)
            if chances.max() > 0.5:
                passes_for[kind] = chances.argmax()
        return np.where(passes_for[passes_for] == _PLACES, passes_for, _PLACES)

    def _company(self, apart: Numbers) -> Numbers:
        """Averages each cube with its twins in the photo, which evens out glints and shade."""
        twins = np.exp(self.terms.company - exp(self.terms.choosiness) * apart)
        np.fill_diagonal(twins, 1)
        return as_chances(twins)

    def _claims(self, cubes: Features) -> Numbers:
        """For each cube and sample, the odds of the sample's kind if the two looked the same."""
        terms, known = self.terms, _PLACES != _UNKNOWN
        same_standard = cubes.standard[:, known] @ self.features.standard[:, known].T
        odds = exp(terms.claim) + exp(terms.taken_claim) * same_standard
        odds += exp(terms.strange_claim) * cubes.standard[:, ~known] ** exp(terms.strange_power)
        return np.asarray(odds * self._novelty / self._kernel.sum(axis=1))

    def _nearest_in_play(self, unlike: Numbers) -> Flags:
        nearest = np.zeros(unlike.shape, bool)
        for kind in np.unique(self._kinds[self._in_play]):
            own = np.flatnonzero(self._in_play & (self._kinds == kind))
            nearest[np.arange(len(unlike)), own[unlike[:, own].argmin(axis=1)]] = True
        return nearest

    def _among_owned(self, standard: Numbers) -> Numbers:
        """Standard chances, with those of cubes that the player does not own moved to unknown."""
        if not self.profile.only:
            return standard
        owned = np.isin(_PLACES, self._kinds[self._novelty < 0.5]) | (self._traded != _PLACES)
        chances: Numbers = standard * owned
        chances[:, _UNKNOWN] += np.maximum(1 - chances.sum(axis=1), 0)
        return chances
