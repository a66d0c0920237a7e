from dataclasses import asdict, replace
from functools import cache

import numpy as np
import pytest

import lootlens
from calibration.profile import Profile
from lootlens.calibrating import MOST_TAUGHT, Example, teach
from tests.support.profiles import GAME, LINEUP, names_given_to, sample, true_cubes
from tests.support.tables import cube
from vision.photo import Photo
from vision.photo.decode import decode
from vision.photo.samples import take_samples
from vision.pointing import look_again


@cache
def game_table():
    return lootlens.scan(GAME)


def test_bytes_do_as_well_as_files_and_nothing_is_saved_unasked(home):
    labels = GAME.with_suffix(".json").read_bytes()
    calibration = lootlens.calibrate(GAME.read_bytes(), labels=labels)
    verdict = calibration.verdict
    assert verdict.named == len(calibration.profile.samples) == len(true_cubes(GAME))
    assert verdict.right_after >= verdict.right_before
    assert not home.exists()


def test_one_look_under_two_names_is_called_too_alike():
    photo = LINEUP.read_bytes()
    goblin = next(cube for cube in true_cubes(LINEUP) if cube["kind"] == "goblin")
    labels = [
        f'[{{"kind": "{kind}", "x": {goblin["x"]}, "y": {goblin["y"]}}}]'.encode()
        for kind in ("key", "potion")
    ]
    verdict = lootlens.calibrate(photo, photo, labels=labels).verdict
    assert [set(pair) for pair in verdict.lookalikes] == [{"key", "potion"}]
    assert verdict.right_after < verdict.named


def test_a_second_look_finds_a_cube_that_the_scan_left_out():
    missed, *others = game_table().cubes
    table = replace(game_table(), cubes=tuple(others))
    found = look_again(decode(GAME.read_bytes()), table, (missed.x + 4, missed.y - 4))
    assert (found.x, found.y) == pytest.approx((missed.x, missed.y), abs=3)


def test_past_the_limit_every_photo_keeps_its_share():
    def example(grey):
        cubes = tuple(cube("gold", 50, 50) for _ in range(MOST_TAUGHT))
        photo = Photo(np.full((100, 100, 3), grey, np.uint8), 100, 100)
        return Example(photo, lootlens.Table(cubes), cubes)

    base = Profile((sample("key"), sample("gold", in_play=True)))
    samples = teach([example(10), example(200)], base).samples
    greys = [each.pixels[32, 32, 0] for each in samples if each not in base.samples]
    assert (greys.count(10), greys.count(200)) == (MOST_TAUGHT / 2, MOST_TAUGHT / 2)
    assert set(base.samples) <= set(samples)


def test_one_wrong_correction_does_not_spoil_a_profile():
    taught = lootlens.calibrate(LINEUP).profile
    goblin = next(each for each in game_table().cubes if each.kind == "goblin")
    slip = replace(goblin, kind=lootlens.Kind.KEY)
    learnt = take_samples(decode(GAME.read_bytes()), [slip], in_play=True)
    cubes = lootlens.scan(GAME, Profile((*taught.samples, *learnt))).cubes
    assert names_given_to("goblin", GAME, list(map(asdict, cubes))) == {"goblin"}
