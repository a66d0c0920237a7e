from typing import NamedTuple

import numpy as np
import pytest

from benchmarks.fit.rehearsal import rehearsed
from benchmarks.fit.search import Thresholds, Weights
from vision.networks import verifier
from vision.networks.terms import fitted
from vision.stages.locate import Parting


class Line(NamedTuple):
    height: float
    slope: float


def squared_misses(points):
    return {
        f"source {x}": lambda line, x=x, y=y: 50 * (line.height + line.slope * x - y) ** 2
        for x, y in points
    }


def test_weights_are_fitted_and_one_that_does_nothing_is_worth_nothing():
    problem = Weights(Line(0, 0), Line(3, 3), squared_misses([(x, 2) for x in range(-4, 4)]))
    best = problem.solved(problem.sources)
    assert best == pytest.approx((2, 0), abs=0.01)
    whole, without_height, without_slope = (
        problem.cross_validated(best, at) for at in (None, 0, 1)
    )
    assert without_slope == pytest.approx(whole, abs=0.1)
    assert without_height > 100 + whole


def test_a_source_is_judged_by_terms_that_never_saw_it():
    losses = squared_misses([(0, 0), (1, 0), (2, 0), (3, 2)])
    problem = Thresholds(Line, {"height": (0, 0.5, 1), "slope": (0,)}, losses, least_gain=0)
    best = problem.solved(problem.sources)
    assert best == (0.5, 0)
    assert problem.cross_validated(best) > problem.loss(best, problem.sources) + 50


@pytest.mark.parametrize(("least_gain", "height"), [(1, 2), (99, 1)])
def test_a_threshold_leaves_the_middle_of_its_choices_only_for_a_real_gain(least_gain, height):
    choices = {"height": (0, 1, 2), "slope": (0,)}
    problem = Thresholds(Line, choices, squared_misses([(0, 2)]), least_gain)
    assert problem.solved(problem.sources).height == height


def test_a_rehearsal_runs_under_its_own_terms_and_pays_for_answers_that_it_remembers():
    crops = np.random.default_rng(0).integers(0, 256, (3, 56, 56, 3), np.uint8)
    shipped, answers = fitted(Parting), []

    def loss(example):
        answers.append(verifier.log_odds(example))
        return fitted(Parting).flush

    [rehearse] = rehearsed([("a source", crops)], loss).values()
    first, second = (rehearse(shipped._replace(flush=flush)) for flush in (10, 20))
    assert first > 10
    assert second - first == pytest.approx(10)
    assert answers[1] == pytest.approx(verifier.log_odds(crops))
    assert fitted(Parting) == shipped
