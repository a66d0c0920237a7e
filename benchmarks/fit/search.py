"""Finds the terms with the least loss, and says by cross-validation what each is worth."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Generic

import numpy as np
from scipy.optimize import minimize

from vision.networks.terms import Terms
from vision.pose import Numbers

FOLDS = 4

Losses = Mapping[str, Callable[[Terms], float]]  # by source, each summed over its cubes


class Problem(ABC, Generic[Terms]):
    def __init__(self, losses: Losses[Terms]) -> None:
        self.sources = sorted(losses)
        self._losses = {source: cache(loss) for source, loss in losses.items()}

    @abstractmethod
    def solved(
        self, sources: Sequence[str], start: Terms | None = None, without: int | None = None
    ) -> Terms:
        """The best terms for these sources, with the one at place `without` left neutral."""

    def loss(self, terms: Terms, sources: Sequence[str]) -> float:
        return sum(self._losses[source](terms) for source in sources)

    def cross_validated(self, start: Terms, without: int | None = None) -> float:
        """The loss of every source, under terms that were fitted without it."""
        folds = [self.sources[at::FOLDS] for at in range(min(FOLDS, len(self.sources)))]
        return sum(
            self.loss(self.solved([s for s in self.sources if s not in fold], start, without), fold)
            for fold in folds
        )


class Weights(Problem[Terms]):
    """Terms of a smooth loss, which is a negative log likelihood.

    Each is drawn towards its `neutral` value by a normal prior of its `spread`, so that a few cubes
    cannot move it far.
    """

    def __init__(self, neutral: Terms, spread: Terms, losses: Losses[Terms]) -> None:
        super().__init__(losses)
        self._neutral, self._spread = neutral, spread

    def solved(
        self, sources: Sequence[str], start: Terms | None = None, without: int | None = None
    ) -> Terms:
        neutral, free = self._neutral, np.arange(len(self._neutral)) != without

        def terms(steps: Numbers) -> Terms:
            return type(neutral)(*(neutral + steps * free * self._spread).tolist())

        def cost(steps: Numbers) -> float:
            return self.loss(terms(steps), sources) + float(steps @ steps) / 2

        first = np.subtract(start or neutral, neutral) / self._spread * free
        options = {"eps": 1e-3, "ftol": 1e-4}
        return terms(minimize(cost, first, method="L-BFGS-B", options=options).x)  # type: ignore[call-overload]


class Thresholds(Problem[Terms]):
    """Terms of a loss that moves in steps, tried one at a time from the middle of their `choices`.

    A term's first choice is its neutral one, which does least. The choices are few, and a term
    moves only if that gains enough, so that one cube cannot lead it.
    """

    def __init__(
        self,
        kind: type[Terms],
        choices: Mapping[str, Sequence[float]],
        losses: Losses[Terms],
        least_gain: float,
    ) -> None:
        super().__init__(losses)
        self._kind: Callable[..., Terms] = kind
        self._least_gain = least_gain
        self._choices = [choices[name] for name in kind.__annotations__]

    def solved(
        self, sources: Sequence[str], start: Terms | None = None, without: int | None = None
    ) -> Terms:
        """A `start` is not used: it has seen every source, and small gains would not move it."""
        choices = [each[:1] if at == without else each for at, each in enumerate(self._choices)]
        best, last = self._kind(*(each[len(each) // 2] for each in choices)), None
        while best != last:
            last = best
            for at, values in enumerate(choices):
                tries = [self._kind(*best[:at], value, *best[at + 1 :]) for value in values]
                rival = min(tries, key=lambda terms: self.loss(terms, sources))
                if self.loss(rival, sources) < self.loss(best, sources) - self._least_gain:
                    best = rival
        return best
