"""Names cubes by their likeness to a profile's samples.

It works on two descriptions of each cube: its `look`, a unit vector that points the same way for
pieces that look alike, and its chance of each kind in a `standard` set.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import KINDS, Kind

Numbers = NDArray[np.floating[Any]]

_IS_UNKNOWN = np.array([kind is Kind.UNKNOWN for kind in KINDS])

# Likeness is the cosine between two looks.
SHARPNESS = 22  # log odds for each unit of likeness
USUAL_LIKENESS = 0.8  # of a standard cube to another of its kind; stands in for a missing sample
NO_LIKENESS = 0.3  # under this a cube is of no kind that was taught
TOO_ALIKE = 0.93  # samples of two kinds this alike will be mixed up
STANDARD_NAMES = 0.08  # likeness for each unit of their log odds
SURPRISE = 0.08  # taken off the likeness to a sample that passes for another kind
SLIP = 0.15  # taken off the likeness to a correction that no other bears out
# A kind has a new look when none of its samples has this chance of being the standard one.
RECOGNISABLE = 0.03
NEVER = 1e-3  # the least chance that the standard set gives to anything


def as_chances(odds: Numbers) -> Numbers:
    """Each cube's odds of each kind, scaled to add up to 1."""
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Examples:
    """A profile's samples, one row each."""

    kinds: NDArray[np.int_]  # places in KINDS
    in_play: NDArray[np.bool_]
    looks: Numbers
    standard: Numbers

    @cached_property
    def restyled(self) -> NDArray[np.bool_]:
        """For each of KINDS, whether it looks nothing like it does in a standard set."""
        return np.array([self._restyled(kind) for kind in range(len(KINDS))])

    @cached_property
    def foreign(self) -> bool:
        """Whether these are other pieces altogether, not a standard set with a few changes."""
        taught = len(set(self.kinds[~self.in_play]))
        return bool(self.restyled.sum() > max(2, 0.4 * taught))

    def chances(self, looks: Numbers, standard: Numbers) -> Numbers:
        """Each cube's chance of each of KINDS."""
        likeness = looks @ self.looks.T
        untaught = np.tile(np.where(_IS_UNKNOWN, NO_LIKENESS, -1.0), (len(looks), 1))
        if not self.foreign:
            # The standard names rest on far more examples than any profile has, so they count too.
            likeness += _agreement(standard, self.standard) - SURPRISE * self._surprising
            as_standard = USUAL_LIKENESS + _agreement(standard, np.eye(len(KINDS)))
            untaught = np.where(self.restyled, -1.0, as_standard)
        taught = np.column_stack([self._best(likeness, kind) for kind in range(len(KINDS))])
        return as_chances(np.exp(SHARPNESS * np.maximum(taught, untaught)))

    def lookalikes(self) -> tuple[tuple[Kind, Kind], ...]:
        """The pairs of kinds that were taught with samples too alike to tell apart."""
        taught = {kind: (self.kinds == kind) & ~self.in_play for kind in sorted(set(self.kinds))}
        return tuple(
            (KINDS[a], KINDS[b])
            for a, b in combinations([kind for kind in taught if taught[kind].any()], 2)
            if (self.looks[taught[a]] @ self.looks[taught[b]].T).max() > TOO_ALIKE
        )

    def _restyled(self, kind: int) -> bool:
        own = self.kinds == kind
        enough = (own & ~self.in_play).any() or own.sum() > 2
        return bool(enough and self.standard[own, kind].max() < RECOGNISABLE)

    @cached_property
    def _surprising(self) -> Numbers:
        """For each sample, how far it passes for another kind that is still in use."""
        others = ~self.restyled & ~_IS_UNKNOWN & (np.arange(len(KINDS)) != self.kinds[:, None])
        return np.asarray((self.standard * others).sum(axis=1))

    def _best(self, likeness: Numbers, kind: int) -> Numbers:
        """Each cube's likeness to the nearest sample of a kind."""
        own = self.kinds == kind
        corrections = np.sort(likeness[:, own & self.in_play], axis=1)
        corrections[:, -1:] -= SLIP
        candidates = np.hstack([likeness[:, own & ~self.in_play], corrections])
        return np.asarray(candidates.max(axis=1, initial=-1.0))


def _agreement(first: Numbers, second: Numbers) -> Numbers:
    """The likeness lost because a standard set names each pair differently: 0 or less."""
    first, second = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in (first, second))
    return np.asarray(STANDARD_NAMES * np.log(first @ second.T + NEVER))
