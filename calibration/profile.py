"""A profile: examples of what each kind looks like in one player's set and light.

It keeps pictures and not a network's features, so it still works after retraining.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import Kind
from scoring.text import LootlensError, text

SAMPLE_SIDE = 64  # pixels
SAMPLE_SPAN = 2.8  # edges, which leaves room for a network that looks wider than today's
MOST_TAUGHT = 40  # samples of each kind; more would slow the first scan and teach nothing new


@dataclass(frozen=True, eq=False)
class Sample:
    """One cube in the middle of a square of sRGB pixels (rows, columns, RGB; 0 to 255).

    A sample that came from a correction `in_play` may be a slip of the thumb, so alone it never
    outweighs what was taught on purpose. Those taught from one `photo` have the same number.
    """

    kind: Kind
    pixels: NDArray[np.uint8]
    in_play: bool = False
    photo: int = 0

    @property
    def table_colour(self) -> NDArray[np.float64]:
        return np.asarray(np.median(self.pixels[[0, -1]], axis=(0, 1)))


@dataclass(frozen=True, eq=False)
class Profile:
    """If it is `only`, the player owns no other cubes, so what is not taught is not expected."""

    samples: tuple[Sample, ...] = ()
    only: bool = False

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds that it has an example of."""
        shown = {sample.kind for sample in self.samples}
        return tuple(kind for kind in Kind if kind in shown)

    @property
    def taught(self) -> tuple[Sample, ...]:
        return tuple(sample for sample in self.samples if not sample.in_play)

    @property
    def lit_as(self) -> NDArray[np.int_]:
        """For each sample, the number of the taught photo whose light it is taken to be in.

        One cube says little of its light, so a sample learnt in play goes by its table.
        """
        taught = self.taught
        tables = np.array([sample.table_colour for sample in taught])

        def nearest(sample: Sample) -> Sample:
            return taught[int(abs(tables - sample.table_colour).sum(axis=1).argmin())]

        return np.array([(nearest(each) if each.in_play else each).photo for each in self.samples])

    def with_photo(self, samples: Iterable[Sample]) -> Self:
        """The profile taught these samples too, which are all from one photo."""
        number = max((sample.photo for sample in self.taught), default=-1) + 1
        grown = (*self.samples, *(replace(sample, photo=number) for sample in samples))
        spare = _spare([sample for sample in grown if not sample.in_play])
        return replace(self, samples=tuple(sample for sample in grown if sample not in spare))

    def without_photo(self, number: int) -> Self:
        kept = tuple(each for each in self.samples if each.in_play or each.photo != number)
        if all(sample.in_play for sample in kept):
            raise LootlensError(text("A profile needs one photo. Delete the profile instead."))
        return replace(self, samples=kept)


def _spare(samples: Sequence[Sample]) -> set[Sample]:
    """Those past the limit for their kind, when the photos take turns to keep one."""
    seen: Counter[tuple[Kind, int]] = Counter()
    turns = {}
    for sample in samples:
        seen[sample.kind, sample.photo] += 1
        turns[sample] = seen[sample.kind, sample.photo], -sample.photo
    dealt = sorted(samples, key=turns.__getitem__)
    return {each for kind in Kind for each in [s for s in dealt if s.kind is kind][MOST_TAUGHT:]}
