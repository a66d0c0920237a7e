"""Fails if the shipped weights, or the code around them, read photos worse than they do today."""

from collections import Counter
from importlib import resources

import pytest

from benchmarks.accuracy import photos_in
from benchmarks.changes import CHANGES
from benchmarks.footprints import verdicts
from benchmarks.grading import grade
from vision.pipeline import read_table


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


def test_the_weights_fit_in_fifteen_megabytes():
    files = (resources.files("vision.networks") / "weights").iterdir()
    assert 0 < sum(len(file.read_bytes()) for file in files) <= 15_000_000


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
