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

# Likeness is the cosine between two looks.
SHARPNESS = 22  # log odds for each unit of likeness
USUAL_LIKENESS = 0.8  # of a standard cube to another of its kind; stands in for a missing sample
NO_LIKENESS = 0.3  # under this a cube is of no kind that was taught
TOO_ALIKE = 0.93  # samples of two kinds this alike will be mixed up
SLIP = 0.1  # taken off the likeness to a correction that no other bears out
# A kind has a new look when none of its samples has this chance of being the standard one.
RECOGNISABLE = 0.03
NEVER = 1e-3  # the least chance that the standard set gives to anything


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
        likeness = np.column_stack([self._likeness(looks, kind) for kind in range(len(KINDS))])
        scores = SHARPNESS * likeness
        if not self.foreign:
            # Where the standard names hold they rest on far more examples than any profile has.
            scores = scores / 2 + 1.5 * np.log(standard @ self._standard_names.T + NEVER)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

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
    def _standard_names(self) -> Numbers:
        """For each kind, what its cubes would be called in a standard set."""
        names = np.eye(len(KINDS))
        for kind in np.flatnonzero(self.restyled):
            names[kind] = self.standard[self.kinds == kind].mean(axis=0)
        return names

    def _likeness(self, looks: Numbers, kind: int) -> Numbers:
        own = self.kinds == kind
        likeness = looks @ self.looks[own].T
        corrections = np.sort(likeness[:, self.in_play[own]], axis=1)
        corrections[:, -1:] -= SLIP
        floor = NO_LIKENESS if KINDS[kind] is Kind.UNKNOWN else -1.0
        if not self.foreign and not self.restyled[kind]:
            floor = USUAL_LIKENESS
        candidates = np.hstack([likeness[:, ~self.in_play[own]], corrections])
        return np.asarray(candidates.max(axis=1, initial=floor))
