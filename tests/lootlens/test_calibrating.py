import json
from dataclasses import asdict, replace
from functools import cache

import pytest

import lootlens
from calibration.profile import Profile
from tests.support.profiles import GAME, LINEUP, names_given_to, true_cubes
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


def test_one_wrong_correction_does_not_spoil_a_profile():
    taught = lootlens.calibrate(LINEUP).profile
    goblin = next(each for each in game_table().cubes if each.kind == "goblin")
    (own,) = take_samples(decode(GAME.read_bytes()), [goblin])
    slip = replace(own, kind=lootlens.Kind.KEY, in_play=True)
    cubes = lootlens.scan(GAME, Profile((*taught.samples, slip))).cubes
    assert names_given_to("goblin", GAME, list(map(asdict, cubes))) == {"goblin"}


def labelled_as(**kinds):
    """Labels for some cubes of the line-up: their true kinds, and the names that they are given."""
    cubes = [cube for cube in true_cubes(LINEUP) if cube["kind"] in kinds]
    return json.dumps([cube | {"kind": kinds[cube["kind"]]} for cube in cubes]).encode()


def test_the_verdict_says_what_becomes_of_each_kind_that_was_not_taught():
    calibration = lootlens.calibrate(LINEUP, labels=labelled_as(goblin="key"))
    assert calibration.verdict.taken == (("goblin", "key"),)
    assert "goblin" not in str(list(calibration.verdict.remarks)[-1])
    read = lootlens.scan(GAME, calibration.profile).cubes
    expected = ["key" if cube.kind == "goblin" else cube.kind for cube in game_table().cubes]
    sure = [at for at, cube in enumerate(game_table().cubes) if not cube.unsure]
    assert [read[at].kind for at in sure] == [expected[at] for at in sure]


def test_with_no_other_cubes_a_kind_that_was_not_taught_is_never_read():
    labels = labelled_as(goblin="goblin", dragon="key")
    calibration = lootlens.calibrate(LINEUP, labels=labels, only=True)
    assert "Not taught, so never read: pillar" in str(list(calibration.verdict.remarks)[-1])
    cubes = list(map(asdict, lootlens.scan(GAME, calibration.profile).cubes))
    assert {cube["kind"] for cube in cubes} <= {"goblin", "key", "unknown"}
    assert names_given_to("goblin", GAME, cubes) == {"goblin"}
    assert names_given_to("blue_gem", GAME, cubes) == {"unknown"}


def test_with_no_other_cubes_than_some_standard_ones_the_rest_are_never_read():
    owned = {"pillar": "pillar", "gold": "gold"}
    profile = lootlens.calibrate(LINEUP, labels=labelled_as(**owned), only=True).profile
    assert {cube.kind for cube in lootlens.scan(GAME, profile).cubes} == {*owned, "unknown"}
