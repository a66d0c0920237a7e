"""The labels that the networks learn from must agree with the pictures."""

import math
from dataclasses import replace

import numpy as np
import pytest
import shapely

from scoring.cubes import Kind, Size
from training.scenes.camera import whole_photo
from training.scenes.light import any_light
from training.scenes.scene import Scene, any_piece, any_scene

pytest.importorskip("numba", reason="install the training extra")

from training.dataset import true_poses
from training.render.quick import render


def test_a_seed_repeats_a_scene_exactly():
    def picture(seed):
        rng = np.random.default_rng(seed)
        return render(rng, *any_scene(rng))

    assert np.array_equal(picture(3), picture(3))
    assert not np.array_equal(picture(3), picture(4))


@pytest.mark.parametrize("seed", range(5))
def test_dropped_cubes_never_overlap(seed):
    scene, _ = any_scene(np.random.default_rng(seed))
    bases = [shapely.Polygon(piece.solid.base[:, :2]) for piece in scene.pieces]
    assert shapely.union_all(bases).area == pytest.approx(sum(base.area for base in bases))


def test_a_cube_is_drawn_where_its_label_says():
    rng = np.random.default_rng(0)
    piece = any_piece(rng, Kind.KEY, Size.SMALL)
    solid = replace(piece.solid, corner=0.01, bevel=0.01).moved(np.array([2.0, 1.5, 0]))
    camera = whole_photo(200, 200, across=8, tilt=math.radians(30))
    scene = Scene(camera, any_light(rng), [replace(piece, solid=solid)], [])

    drawn = render(rng, scene, np.zeros((200, 200, 3), np.float32)).sum(axis=2) > 0

    outline = shapely.multipoints(camera.project(solid.corners)).convex_hull
    y, x = np.indices(drawn.shape) + 0.5
    assert drawn[shapely.contains_xy(outline.buffer(-1), x, y)].all()
    assert not drawn[~shapely.contains_xy(outline.buffer(1), x, y)].any()
    base = camera.project(solid.base) @ (1, 1j)
    assert abs(true_poses(scene).bases[0][:, None] - base).min(axis=0).max() < 1
