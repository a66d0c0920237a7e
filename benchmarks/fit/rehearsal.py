"""Runs the real stages under other terms, without asking a network the same thing twice."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from benchmarks.fit.costs import SECOND, WORK
from benchmarks.fit.readings import by_source
from benchmarks.fit.search import Losses
from vision.networks import second_opinion
from vision.networks.runtime import Network, shipped
from vision.networks.terms import Terms, stored
from vision.pose import Numbers

Example = TypeVar("Example")
_run = Network.__call__
_answers: dict[tuple[Network, tuple[int, ...], int], Numbers] = {}


def rehearsed(
    examples: Iterable[tuple[str, Example]], loss: Callable[[Example], float]
) -> Losses[Any]:
    """Each source's `loss` on its examples, with the cost of the networks' work."""
    return by_source(examples, partial(_loss, loss))


def _loss(loss: Callable[[Example], float], example: Example, terms: Terms) -> float:
    paces = {shipped(name): WORK[name] for name in WORK if name != "second_opinion"}
    paces |= {network: WORK["second_opinion"] for network in [second_opinion.network()] if network}
    seconds = []

    def remembered(network: Network, pictures: NDArray[Any]) -> Numbers:
        seconds.append(paces[network] * pictures[..., 0].size / 1e6)
        keys = [(network, each.shape, hash(each.tobytes())) for each in pictures]
        if new := [at for at, key in enumerate(keys) if key not in _answers]:
            _answers.update(
                zip((keys[at] for at in new), _run(network, pictures[new]), strict=True)
            )
        return np.array([_answers[key] for key in keys]) if keys else _run(network, pictures)

    trial = {type(terms).__name__: dict(zip(type(terms).__annotations__, terms, strict=True))}
    with patch.dict(stored(), trial), patch.object(Network, "__call__", remembered):
        return loss(example) + SECOND * sum(seconds)
