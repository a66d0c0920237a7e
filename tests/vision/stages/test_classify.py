import numpy as np
import pytest

from scoring.cubes import KINDS, SURE_ENOUGH, Kind
from vision.networks.terms import fitted
from vision.photo.crops import CROP_SIDE
from vision.stages.classify import Naming, named, top_colours

CREAM, ORANGE = (220, 215, 180), (240, 170, 70)


def first_as_pillar(*cubes, rival=Kind.TROLL):
    """Each cube is a colour and its chance of being a pillar, and is otherwise the rival."""
    crops = np.array([np.full((CROP_SIDE, CROP_SIDE, 3), rgb, np.uint8) for rgb, _ in cubes])
    pillar, kinds = KINDS.index(Kind.PILLAR), np.zeros((len(cubes), len(KINDS)))
    kinds[:, [pillar, KINDS.index(rival)]] = [(chance, 1 - chance) for _, chance in cubes]
    return named(kinds, top_colours(crops), fitted(Naming))[0, pillar]


def test_a_dungeon_of_sure_pillars_settles_a_doubtful_one_of_their_colour():
    assert first_as_pillar((CREAM, 0.4), *[(CREAM, 0.99)] * 10) > SURE_ENOUGH


def test_cubes_of_another_colour_have_no_say():
    assert first_as_pillar((CREAM, 0.5), *[(ORANGE, 0.99)] * 4) == pytest.approx(0.5, abs=0.01)


def test_a_sure_cube_is_not_outvoted():
    assert first_as_pillar((CREAM, 0.99), *[(CREAM, 0.01)] * 4) > 0.9


def test_cubes_of_one_colour_that_may_be_gold_or_pillars_are_pillars():
    assert first_as_pillar(*[(CREAM, 0.45)] * 10, rival=Kind.GOLD) > SURE_ENOUGH
