"""Fails if the shipped weights, or the code around them, read photos worse than they do today."""

from collections import Counter
from functools import partial
from importlib import resources

import numpy as np
import pytest
from PIL import Image

from benchmarks.accuracy import SAMPLES, photos_in
from benchmarks.changes import CHANGES, lit, resized, softened
from benchmarks.footprints import verdicts
from benchmarks.grading import grade
from tests.support.photo_files import saved
from vision.photo import Photo
from vision.photo.decode import decode
from vision.pipeline import read_table


@pytest.fixture(scope="module")
def samples():
    return photos_in(SAMPLES)


@pytest.fixture(scope="module")
def game(real_photos):
    return photos_in(real_photos / "dungeon")


def totals(photos, profile=None):
    total = Counter()
    for photo, labels in photos:
        table = read_table(photo, profile)
        total += grade(labels, table).counts + verdicts(labels, table)
    total["right"] = total["kind asked"] - total["kind wrong"]
    return total


def test_the_weights_fit_in_five_megabytes():
    files = (resources.files("vision.networks") / "weights").iterdir()
    assert 0 < sum(len(file.read_bytes()) for file in files) <= 5_000_000


@pytest.mark.xfail(strict=True, reason="an aim that is not yet met: see docs/accuracy.md")
def test_the_rendered_samples_are_read_as_well_as_real_photos(samples):
    total = totals(samples.values())
    assert total["right"] >= 0.98 * total["cubes"]


def test_the_rendered_samples(samples):
    total = totals(samples.values())
    assert total["right"] >= 0.96 * total["cubes"]
    assert total["false"] <= 0.01 * total["cubes"]
    assert total["face wrong"] <= 0.05 * total["face asked"]
    assert total["verdict asked"] > 5000
    assert total["verdict wrong"] <= 0.005 * total["verdict asked"]


def test_real_photos_of_the_game(game):
    total = totals(game.values())
    assert total["found"] >= 0.99 * total["cubes"]
    assert total["false"] <= 0.01 * total["cubes"]
    assert total["right"] >= 0.98 * total["cubes"]
    assert total["size wrong"] <= 0.03 * total["size asked"]
    assert total["face wrong"] <= 0.05 * total["face asked"]
    assert total["unsure"] <= 0.03 * total["cubes"]


@pytest.mark.parametrize("change", CHANGES)
def test_real_photos_on_another_day(game, change):
    total = totals(CHANGES[change](game[name]) for name in ("board2", "board7", "columns2"))
    assert total["right"] >= 0.93 * total["cubes"]
    assert total["false"] <= 0.01 * total["cubes"]


def test_real_dice_are_found(real_photos):
    total = totals(photos_in(real_photos / "dice").values())
    assert total["found"] >= 0.97 * total["cubes"]
    assert total["false"] <= total["photos"]


def test_real_empty_tables_have_no_cubes(real_photos):
    total = totals(photos_in(real_photos / "surfaces").values())
    assert total["false"] <= total["photos"] / 5


@pytest.mark.parametrize(
    ("change", "codes"),
    [
        (lambda labelled: labelled, []),
        (partial(softened, 3.5), ["blurred"]),
        (partial(lit, (0.025, 0.025, 0.025)), ["too_dark"]),
        (partial(resized, 0.38, 90), ["too_far"]),
    ],
)
def test_a_poor_photo_says_what_is_wrong_with_it(samples, change, codes):
    photo, _ = change(samples["oak-table"])
    assert [flaw.code for flaw in read_table(photo).flaws] == codes


@pytest.mark.parametrize(("mode", "warned"), [("P", True), ("L", True), ("RGBA", False)])
def test_a_copy_that_has_lost_its_colours_says_so(samples, mode, warned):
    file = saved(Image.fromarray(samples["black-mat"][0].pixels).convert(mode), "PNG")
    codes = [flaw.code for flaw in read_table(decode(file)).flaws]
    assert ("few_colours" in codes) is warned


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (17, 33)])
def test_a_sliver_of_a_photo_has_no_cubes(shape):
    photo = Photo(np.full((*shape, 3), 128, np.uint8), shape[1], shape[0])
    assert read_table(photo).cubes == ()


def test_a_cube_on_the_frame_is_marked_as_cut(samples):
    photo, labels = samples["black-mat"]
    edge = round(sorted(label.x for label in labels)[-6] + 6)
    table = read_table(Photo(np.ascontiguousarray(photo.pixels[:, :edge]), edge, photo.height))
    assert max(table.cubes, key=lambda cube: cube.x).cut
    assert not any(cube.cut for cube in table.cubes if cube.x < edge - 45)
