"""The labels that the networks learn from must agree with the pictures."""

import math
import shutil
from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import ImageFont

from benchmarks.accuracy import SAMPLES
from scoring.cubes import Kind, Size
from training.library import Library, Shelf
from training.scenes.camera import whole_photo
from training.scenes.collage import with_things
from training.scenes.light import any_light
from training.scenes.scene import Scene, any_piece
from training.scenes.solids import meeple
from training.scenes.windows import game_scene, household_scene

pytest.importorskip("numba", reason="install the training extra")

from training import dataset
from training.cases import cut_cases
from training.dataset import Dataset, Subject, render_shard, true_poses
from training.render.quick import render
from vision.networks.classifier import predict
from vision.photo.crops import Pyramid


@pytest.fixture(scope="module")
def shelves(tmp_path_factory):
    """A library with one thing on each shelf."""
    folder = tmp_path_factory.mktemp("library")
    picture = np.random.default_rng(0).integers(100, 256, (70, 90, 4), np.uint8)
    for shelf in Shelf:
        (folder / shelf).mkdir()
        if shelf is Shelf.FONTS:
            (folder / shelf / "font.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
        else:
            np.save(folder / shelf / "picture.npy", picture)
    return folder


@pytest.mark.parametrize("subject", Subject)
def test_a_seed_repeats_a_shard_exactly(subject, shelves, tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "SCENES_PER_SHARD", 3)

    def scenes(seed):
        render_shard(tmp_path / "shard.npy", subject, shelves, (seed,))
        loaded = Dataset.load([tmp_path / "shard.npy"])
        return np.array(loaded.pictures), loaded.labels

    (first, labels), (again, _), (other, _) = scenes(3), scenes(3), scenes(4)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert (len(labels) == 0) is (subject is Subject.BARE)


@pytest.mark.parametrize("any_scene", [game_scene, household_scene])
@pytest.mark.parametrize("seed", range(4))
def test_dropped_cubes_never_overlap(any_scene, seed, shelves):
    scene, _ = any_scene(np.random.default_rng(seed), Library(shelves))
    bases = [shapely.Polygon(piece.solid.base[:, :2]) for piece in scene.pieces]
    assert shapely.union_all(bases).area == pytest.approx(sum(base.area for base in bases))


def test_a_real_case_is_cut_into_scenes_whose_labels_lie_on_its_cubes(tmp_path):
    shutil.copy(SAMPLES / "black-mat.jpg", tmp_path)
    shard, rng = tmp_path / "cases.npy", np.random.default_rng(0)
    with pytest.raises(OSError, match=r"black-mat\.json"):
        cut_cases(tmp_path, shard, 12, rng)
    shutil.copy(SAMPLES / "black-mat.json", tmp_path)
    cut_cases(tmp_path, shard, 12, rng)
    scenes = Dataset.load([shard]).only(np.arange(12) % 3 > 0)
    crops = [
        Pyramid(picture).crops(cubes["centre"], abs(cubes["side"]))
        for picture, cubes in zip(scenes.pictures, scenes.cubes_by_scene(), strict=True)
    ]
    seen = predict(np.concatenate(crops)).kinds.argmax(axis=1)
    assert len(seen) > 20
    assert (seen == scenes.labels["kind"]).mean() > 0.75


def test_things_are_drawn_on_a_table_top_and_reflect_no_more_than_falls_on_them(shelves):
    bare = np.full((96, 96, 3), 0.3, np.float32)
    top = with_things(np.random.default_rng(0), Library(shelves), bare, edge=8, count=40)
    assert (abs(top - bare) > 0.05).mean() > 0.3
    assert 0 <= top.min() <= top.max() <= 1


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


def test_a_meeple_stands_or_lies_on_the_table():
    shapes = []
    for seed in range(12):
        parts = meeple(np.random.default_rng(seed))
        middles = np.array([part.centre[2] for part in parts])
        assert min(middles - [part.rise for part in parts]) == pytest.approx(-0.1, abs=0.25)
        shapes.append("lying" if np.ptp(middles) < 1e-9 else middles.argmax())
    assert set(shapes) == {"lying", len(parts) - 1}  # the head is the last part
