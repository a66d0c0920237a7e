import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.cubes import KINDS, Kind, Size
from vision.photo.crops import CROP_SIDE, Pyramid
from vision.pose import Poses
from vision.stages.footprints import steadied
from vision.stages.sizes import SIZES, size_fits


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


def scattered(count, edges=25.0):
    rng = np.random.default_rng(0)
    centre = rng.uniform(0, 1200, count) + 1j * rng.uniform(0, 900, count)
    return Poses(centre, edges * np.ones(count, complex), 0 * centre, (600 + 450j - centre) / 2000)


def test_a_cube_whose_sides_were_not_seen_leans_as_its_neighbours_do():
    true = scattered(30)
    misread = Poses(true.centre, true.side, true.squash, true.lean.copy())
    misread.lean[:3] += 0.4
    assert abs(steadied(misread).lean - true.lean).max() < 0.02


def test_a_small_cube_near_the_lens_is_told_from_a_large_one_far_away():
    pieces = [
        (Kind.GOBLIN, Size.SMALL),
        (Kind.TROLL, Size.LARGE),
        (Kind.RED_GEM, Size.SMALL),
        (Kind.RED_GEM, Size.LARGE),
    ] * 8
    nearness = 1 + 0.6 * scattered(32).centre.imag / 900
    poses = scattered(32, 20 * nearness * [size.edge for _, size in pieces])
    kinds = np.eye(len(KINDS))[[KINDS.index(kind) for kind, _ in pieces]]
    fits = (size_fits(poses, kinds) * kinds[..., None]).sum(axis=1)
    assert [SIZES[best] for best in fits.argmax(axis=1)] == [size for _, size in pieces]
