import numpy as np
import pytest

from vision.photo.crops import CROP_SIDE
from vision.stages.classify import colour_vote

CREAM, ORANGE = (220, 215, 180), (240, 170, 70)


def first_cube(*cubes):
    """Each cube is a colour and its chance of the first of two kinds."""
    crops = np.array([np.full((CROP_SIDE, CROP_SIDE, 3), rgb, np.uint8) for rgb, _ in cubes])
    return colour_vote(np.array([[chance, 1 - chance] for _, chance in cubes]), crops)[0, 0]


def test_sure_cubes_settle_a_doubtful_one_of_their_colour():
    assert first_cube((CREAM, 0.4), *[(CREAM, 0.99)] * 4) > 0.8


def test_cubes_of_another_colour_have_no_say():
    assert first_cube((CREAM, 0.5), *[(ORANGE, 0.99)] * 4) == pytest.approx(0.5, abs=0.01)


def test_a_sure_cube_is_not_outvoted():
    assert first_cube((CREAM, 0.99), *[(CREAM, 0.01)] * 4) > 0.9
