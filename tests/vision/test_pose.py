import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.photo.crops import CROP_SIDE, Pyramid
from vision.pose import Poses


def test_a_foreshortened_base_has_the_side_squash_and_lean_worked_out_by_hand():
    base = np.array([[90 + 52j, 110 + 52j, 110 + 68j, 90 + 68j]])
    pose = Poses.of_bases(np.array([100 + 51j]), base)
    assert pose.side == pytest.approx([18])
    assert pose.squash == pytest.approx([1 / 9])
    assert pose.lean == pytest.approx([0.5j])


@given(st.floats(0, 6.3), st.floats(0.6, 2.5), st.floats(0.5, 2), st.booleans())
def test_any_parallelogram_comes_back_from_its_pose(turn, corner, ratio, clockwise):
    first = 20 * np.exp(1j * turn)
    second = first * ratio * np.exp(1j * corner * (1 if clockwise else -1))
    base = 300 + 200j + np.array([0, first, first + second, second])
    again = Poses.of_bases(np.array([290 + 190j]), base[None]).bases[0]
    assert abs(again[:, None] - base).min(axis=0).max() < 1e-6


@pytest.mark.parametrize("edge", [10, 19, 45, 160])
def test_a_crop_is_centred_and_scaled_whatever_the_size_of_the_cube(edge):
    pixels = np.zeros((600, 800, 3), np.uint8)
    pixels[203 : 203 + edge, 301 : 301 + edge] = 255
    centre = 301 + 203j + edge * (0.5 + 0.5j)
    [crop] = Pyramid(pixels).crops(np.array([centre]), np.array([float(edge)]))
    ink = crop[..., 0] / 255
    middle = (np.indices(ink.shape) + 0.5) * ink / ink.sum()
    assert middle.sum(axis=(1, 2)) == pytest.approx([CROP_SIDE / 2] * 2, abs=0.1)
    assert ink.sum() == pytest.approx((CROP_SIDE / 2.1) ** 2, rel=0.03)
