"""How a profile changes the names of a photo's cubes.

Two explanations compete for each cube: it is like the samples of some kind, or it is what the
standard reading says. So a sample changes only the cubes that resemble it.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from calibration.likeness import Features, Numbers, as_chances, unlikeness
from calibration.profile import Profile
from scoring.cubes import KINDS, Kind

# In log odds, as `unlikeness` is. `python -m benchmarks.calibration_tuning` fits the main ones.
TWIN = 5.4  # for a sample's kind over the standard name, when a cube is just like that sample
DISAGREEMENT = 2.4  # taken off when the standard reading names the two quite differently
SLIP = 4.0  # taken off a correction in play that no other bears out
STRANGER = -4.0  # for a cube being of no kind, when the standard reading is sure of that
TOO_ALIKE = 1.5  # samples of two kinds that are less unlike than this will be mixed up
CLOSE = 3.5  # a stand-in that is more unlike a cube than this lifts no doubt from it
OTHER_LIGHT = 0.5  # by which samples must fit better in their own light than in the photo's
COMPANY = 3.8  # for a cube's kind being that of its twin in the same photo
CHOOSINESS = 1.6  # how much more an unlikeness counts within one photo, which has one light

NOVELTY = 0.03  # the standard chance of its own kind at which a sample is as likely new as not
STANDARD_SAY = 0.7  # the power to which the standard reading counts beside a standard sample
NEVER = 0.002  # the least chance that it then gives to any kind
WITNESSES = 6  # kinds; with fewer standard ones, a photo's samples cannot tell their own light
PASSES = 0.5  # the chance above which a sample is taken for a standard kind, or for a new look
STILL_DOUBTFUL = 0.6  # the most chance that a standard-looking sample gives to a doubtful cube
SETTLING = 0.95  # the chance that a stand-in must give a cube to lift a doubt from it
ROUNDS = 3

_UNKNOWN = KINDS.index(Kind.UNKNOWN)
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Names:
    """What a profile makes of some cubes, one row each."""

    chances: Numbers  # of each of KINDS
    any_size: NDArray[np.bool_]  # for each of KINDS, whether a cube of any size may play it
    settled: NDArray[np.bool_]  # it is so like a stand-in that the standard doubts do not count


@dataclass(frozen=True, eq=False)
class Namer:
    """A `profile` that has been taught, and the `features` of its samples."""

    profile: Profile
    features: Features

    def names(self, cubes: Features, standard: Numbers) -> Names:
        """`standard` holds each cube's chance of each of KINDS when read with no profile."""
        taught, novelty = self._as_taught(cubes, standard)
        standard = standard[:, self._traded]
        chances = _mixed(taught, self._as_standard(cubes, standard))
        chances = _with_company(chances, cubes)
        chances = _with_doubts(chances, self._among_owned(standard), novelty)
        return Names(chances, _any_size(chances, novelty), self._settled(cubes, chances))

    @cached_property
    def unlit(self) -> NDArray[np.bool_]:
        """The samples that are poor judges of their light, having few standard cubes with them."""
        photos, known = self.profile.lit_as, self._novelty < PASSES
        counts = [len(set(self._kinds[known & (photos == photo)])) for photo in photos]
        return np.array(counts) < WITNESSES

    def fitted_to(self, cubes: Features, relit: Features) -> "Namer":
        """`relit` holds the `unlit` samples as if they had been in the light that these cubes are.

        Most players teach in the light that they play in, so a photo's samples are taken so,
        unless their own guess at the light makes them clearly more like these cubes.
        """
        borrowed, photos = self.features.with_rows(self.unlit, relit), self.profile.lit_as
        own, other = (unlikeness(cubes, each).min(axis=0) for each in (self.features, borrowed))
        same = np.array([(other - own)[photos == photo].mean() < OTHER_LIGHT for photo in photos])
        return Namer(self.profile, self.features.with_rows(same, borrowed[same]))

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
        """For each sample, the chance that it is not a standard cube of its kind.

        Twins that pass for that kind vouch for it, so that a misread pillar is no stand-in.
        """
        alone = self.features.standard[np.arange(len(self._kinds)), self._kinds]
        twins = _twins(self.features) * (self._classmates > 0)
        own = np.maximum(alone, twins @ (alone > PASSES) / (1 + twins.sum(axis=1)))
        return np.asarray(NOVELTY * (1 - own) / (NOVELTY * (1 - own) + own))

    @cached_property
    def _classmates(self) -> Numbers:
        """Averages over the samples of one kind from one photo. A correction stands alone."""
        photos = np.array([sample.photo for sample in self.profile.samples])
        together = (self._kinds[:, None] == self._kinds) & (photos[:, None] == photos)
        together &= self._taught[:, None] & self._taught
        np.fill_diagonal(together, val=True)
        return as_chances(together.astype(float))

    @cached_property
    def _traded(self) -> NDArray[np.int_]:
        """For each kind, the one whose standard look it has: its own, unless two were swapped."""
        places = np.arange(len(KINDS))
        passes_for = places.copy()
        for kind in np.unique(self._kinds[self._taught]):
            chances = self.features.standard[self._taught & (self._kinds == kind)].mean(axis=0)
            if chances.max() > PASSES:
                passes_for[kind] = chances.argmax()
        return np.where(passes_for[passes_for] == places, passes_for, places)

    def _unlikeness(self, cubes: Features) -> Numbers:
        agreement = np.sqrt(cubes.standard) @ np.sqrt(self.features.standard).T
        return np.asarray(unlikeness(cubes, self.features) + DISAGREEMENT * (1 - agreement) ** 2)

    def _as_taught(self, cubes: Features, standard: Numbers) -> tuple[Numbers, Numbers]:
        """For each cube and kind: the odds that the samples give, and the nearest one's novelty.

        The nearest samples say whether a cube was taught. Which kind it is goes by the mean over
        each photo's samples of a kind, so that one odd troll cannot claim all the gold.
        """
        each, novelties = self._sample_odds(cubes, standard)
        shared, rows = each @ self._classmates, np.arange(len(each))
        nearest, typical, novelty = np.zeros((3, len(each), len(KINDS)))
        for kind in np.unique(self._kinds):
            own = np.flatnonzero(self._kinds == kind)
            best = own[each[:, own].argmax(axis=1)]
            nearest[:, kind], novelty[:, kind] = each[rows, best], novelties[rows, best]
            typical[:, kind] = shared[:, own].max(axis=1)
        return nearest.sum(axis=1, keepdims=True) * as_chances(typical), novelty

    def _sample_odds(self, cubes: Features, standard: Numbers) -> tuple[Numbers, Numbers]:
        """For each cube and sample: the odds of their being of one kind, and its novelty."""
        rows = np.arange(len(standard))
        novelties = np.tile(self._novelty, (len(rows), 1))
        # If a sample is a standard cube, so is its like, and the standard reading knows those well.
        backing = (standard[:, self._kinds] + NEVER) ** STANDARD_SAY
        odds = np.exp(TWIN - self._unlikeness(cubes)) * (novelties + (1 - novelties) * backing)
        for kind in np.unique(self._kinds[~self._taught]):
            corrections = np.flatnonzero((self._kinds == kind) & ~self._taught)
            slips = corrections[odds[:, corrections].argmax(axis=1)]
            odds[rows, slips] *= np.exp(-SLIP)
            novelties[rows, slips] = 0
        return odds, novelties

    def _settled(self, cubes: Features, chances: Numbers) -> NDArray[np.bool_]:
        """The standard reading may well doubt a stand-in, which it has never seen."""
        stand_ins = (chances[:, self._kinds] > SETTLING) & (self._novelty > PASSES)
        return np.asarray((stand_ins & (self._unlikeness(cubes) < CLOSE)).any(axis=1))

    def _as_standard(self, cubes: Features, standard: Numbers) -> Numbers:
        """Each cube's odds of each kind, if it is none of the cubes that were taught."""
        strange = cubes.standard[:, [_UNKNOWN]]
        odds = standard * (1 - strange)
        odds[:, [_UNKNOWN]] = strange
        owned = self._among_owned(odds)
        owned[:, _UNKNOWN] *= np.exp(STRANGER)
        return owned + _TINY

    def _among_owned(self, standard: Numbers) -> Numbers:
        """Standard chances, with those of cubes that the player does not own moved to unknown."""
        if not self.profile.only:
            return standard
        owned = np.isin(np.arange(len(KINDS)), self._kinds[self._novelty < PASSES])
        owned |= self._traded != np.arange(len(KINDS))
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


def _twins(cubes: Features) -> Numbers:
    """For each two cubes of one photo, the odds that they are of one kind."""
    odds = np.exp(COMPANY - CHOOSINESS * unlikeness(cubes, cubes))
    np.fill_diagonal(odds, 0)
    return odds


def _with_company(chances: Numbers, cubes: Features) -> Numbers:
    """Each cube's chances, drawn towards those of the cubes that are most like it."""
    weights, agreed = _twins(cubes), chances
    for _ in range(ROUNDS):
        agreed = as_chances(chances * (1 + weights @ agreed))
    return agreed


def _with_doubts(chances: Numbers, standard: Numbers, novelty: Numbers) -> Numbers:
    """Only a new look can make a cube surer than the standard reading was.

    That reading rests on far more cubes than any profile, so its doubts among standard cubes stay.
    """
    rows, best = np.arange(len(chances)), chances.argmax(axis=1)
    most = np.maximum(standard, np.where(novelty > PASSES, 1, STILL_DOUBTFUL))[rows, best]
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
