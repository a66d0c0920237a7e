"""The flies that a frog carries. Each remembers its first pad, to which it may go back."""

from collections import Counter
from dataclasses import dataclass
from functools import reduce

from scoring.splash_down.pond import Space


@dataclass(frozen=True, slots=True)
class Catch:
    """`runs` has a first pad and a count for each run of flies, the newest last.

    A pond may hold 200,000 flies, and a game keeps every position: too many to list one by one.
    """

    runs: tuple[tuple[Space, int], ...] = ()

    @classmethod
    def of(cls, *first_pads: Space) -> "Catch":
        return reduce(Catch.plus, first_pads, cls())

    def __len__(self) -> int:
        return sum(count for _, count in self.runs)

    @property
    def newest(self) -> Space:
        return self.runs[-1][0]

    def by_pad(self) -> Counter[Space]:
        counts = Counter[Space]()
        for pad, count in self.runs:
            counts[pad] += count
        return counts

    def plus(self, pad: Space, count: int = 1) -> "Catch":
        """With `count` more flies from `pad`. A negative count takes from the newest run."""
        runs = self.runs
        if runs and self.newest == pad:
            runs, count = runs[:-1], runs[-1][1] + count
        return Catch((*runs, (pad, count)) if count else runs)
