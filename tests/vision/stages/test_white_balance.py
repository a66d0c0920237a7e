from dataclasses import replace

import numpy as np
import pytest

from benchmarks.changes import MILD, lit
from tests.support.detections import located
from vision.detections import Detections
from vision.photo.crops import relit
from vision.stages.white_balance import balanced, white_balance


@pytest.fixture
def judged(samples):
    def judge(change=lambda labelled: labelled):
        return white_balance(located(*change(samples["black-mat"])))

    return judge


def warmth(cubes):
    return cubes.light[:, 0] - cubes.light[:, 2]


@pytest.mark.parametrize("gains", [(1, 0.75, 0.45), (0.5, 0.75, 1)])
def test_a_lamp_is_judged_to_be_of_its_colour(judged, gains):
    added = warmth(judged(lambda labelled: lit(gains, labelled))) - warmth(judged())
    assert added.mean() == pytest.approx(np.log(gains[0] / gains[2]), rel=0.35)


def test_a_lamp_on_the_left_and_a_window_on_the_right_are_told_apart(judged):
    cubes = judged(MILD["two lights"])
    across = np.argsort(cubes.centre.real)
    assert warmth(cubes)[across[:5]].mean() > warmth(cubes)[across[-5:]].mean() + 0.5


def test_washed_out_and_vivid_colour_are_noticed(judged):
    washed_out, vivid = (judged(MILD[name]).saturation[0] for name in ("washed out", "vivid"))
    assert washed_out + 0.05 < judged().saturation[0] < vivid - 0.05


@pytest.mark.parametrize("saturation", [-0.3, 0.3])
def test_grey_under_a_lamp_comes_out_grey_at_any_saturation(saturation):
    lamp, grey = np.log([[1.3, 0.55, 0.13]]), np.full((1, 4, 4, 3), 120)
    cube = Detections.at(np.zeros(1, complex), np.ones(1), np.ones(1))
    cube = replace(cube, crops=relit(grey, lamp), light=lamp, saturation=np.array([saturation]))
    assert balanced(cube) == pytest.approx(grey, abs=0.1)
