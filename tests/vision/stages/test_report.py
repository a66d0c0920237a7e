from dataclasses import replace

import numpy as np
import pytest

from scoring.cubes import KINDS, Kind
from vision.detections import Detections
from vision.photo import Photo
from vision.stages.report import as_cubes

HALF_SIZE = Photo(np.zeros((100, 200, 3), np.uint8), 400, 200)


def reported(centre=50 + 40j, presence=1.0, gold=1.0):
    kinds = np.zeros((1, len(KINDS)))
    kinds[0, [KINDS.index(Kind.GOLD), KINDS.index(Kind.PILLAR)]] = gold, 1 - gold
    spot = Detections.at(np.array([centre]), np.array([10.0]), np.zeros(1))
    named = replace(spot, presence=np.array([presence]), kinds=kinds, sizes=np.eye(3)[:1])
    [cube] = as_cubes(named, HALF_SIZE)
    return cube


def test_a_cube_is_placed_in_the_photo_at_full_size():
    cube = reported()
    assert (cube.x, cube.y) == (100, 80)
    assert set(cube.footprint) == {(90, 70), (110, 70), (110, 90), (90, 90)}


@pytest.mark.parametrize(
    ("presence", "gold", "unsure", "maybe"),
    [(1, 0.99, False, False), (1, 0.6, True, False), (0.6, 0.99, True, True)],
)
def test_doubt_of_its_kind_or_of_its_being_there_makes_it_unsure(presence, gold, unsure, maybe):
    cube = reported(presence=presence, gold=gold)
    assert (cube.unsure, cube.maybe, cube.runner_up) == (unsure, maybe, Kind.PILLAR)
    assert cube.confidence == pytest.approx(presence * gold)


@pytest.mark.parametrize(("x", "cut"), [(3, True), (6, False), (194, False), (197, True)])
def test_a_cube_on_the_frame_is_marked_as_cut(x, cut):
    assert reported(centre=x + 40j).cut is cut
