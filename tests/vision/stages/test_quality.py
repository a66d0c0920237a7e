from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PIL import Image

from benchmarks.changes import HARSH, MILD, lit, resized, softened
from scoring.cubes import Kind
from scoring.dungeon_drop.notices import dungeon_notices
from tests.support.detections import located, scattered
from tests.support.photo_files import saved
from vision.detections import Detections
from vision.photo import Photo
from vision.photo.decode import decode
from vision.pipeline import name_cubes, read_table
from vision.stages.quality import TOO_STEEP, flaws
from vision.stages.signs import FOCAL_LENGTH, Signs


def codes(photo):
    return [flaw.code for flaw in read_table(photo).flaws]


def test_good_photos_get_no_warning(samples):
    assert [codes(photo) for photo, _ in samples.values()] == [[]] * len(samples)


@pytest.mark.parametrize("change", MILD)
def test_what_a_phone_usually_does_gets_none(samples, change):
    assert codes(MILD[change](samples["black-mat"])[0]) == []


@pytest.mark.parametrize(
    ("change", "code"),
    [
        *HARSH.values(),
        (partial(softened, 3.5), "blurred"),
        (partial(lit, (0.025, 0.025, 0.025)), "too_dark"),
        (partial(resized, 0.38, 90), "too_far"),
    ],
    ids=[*HARSH, "out of focus", "dark", "far"],
)
def test_a_poor_photo_says_what_is_wrong_with_it(samples, change, code):
    assert codes(change(samples["black-mat"])[0]) == [code]


@pytest.mark.parametrize(
    ("degrees", "presence", "warned"),
    [(35, 1, False), (52, 1, True), (35, 0.6, True), (20, 0.6, False)],
)
def test_cubes_that_all_lean_one_way_were_seen_from_the_side(samples, degrees, presence, warned):
    photo, labels = samples["oak-table"]
    cubes = name_cubes(located(photo, labels))
    lean = np.full(len(cubes), 1j * np.tan(np.radians(degrees) / 2))
    cubes = replace(
        cubes, poses=replace(cubes.poses, lean=lean), presence=presence * cubes.presence
    )
    assert (TOO_STEEP in flaws(Signs(photo, cubes))) is warned


@pytest.mark.parametrize(("degrees", "seen_from"), [(0, 0), (30, 30), (55, 55), (55, 0)])
def test_cubes_that_shrink_with_distance_give_the_tilt_unless_they_look_square(degrees, seen_from):
    centres = scattered(40).centre
    nearness = 1 + np.tan(np.radians(degrees)) * (centres.imag - 450) / (FOCAL_LENGTH * 1200)
    cubes = Detections.at(centres, 25 * nearness, np.full(40, 9.0))
    squash = np.full(40, np.tan(np.radians(seen_from) / 2) ** 2, complex)
    cubes = replace(cubes, sizes=np.eye(3)[[0] * 40], poses=replace(cubes.poses, squash=squash))
    photo = Photo(np.zeros((900, 1200, 3), np.uint8), 1200, 900)
    assert Signs(photo, cubes).tilt == pytest.approx(seen_from, abs=5)


def test_a_photo_too_blurred_to_show_cubes_blames_the_blur_and_not_the_distance(samples):
    notices = dungeon_notices(read_table(softened(14, samples["black-mat"])[0]))
    assert [notice.code for notice in notices] == ["no_cubes", "blurred"]
    assert str(notices[0].message) == "No cubes were found."


@pytest.mark.parametrize("change", ["grey", "sepia"])
def test_without_colour_no_cube_is_sure(samples, change):
    table = read_table(HARSH[change][0](samples["black-mat"])[0])
    assert {cube.unsure for cube in table.cubes} == {True}


def test_pillars_alone_on_a_black_mat_have_not_lost_their_colours(samples):
    photo, labels = samples["black-mat"]
    pillars = located(photo, [label for label in labels if label.kind is Kind.PILLAR])
    assert flaws(Signs(photo, name_cubes(pillars))) == ()


def test_a_bare_table_is_not_blurred():
    assert codes(Photo(np.full((600, 800, 3), (200, 170, 120), np.uint8), 800, 600)) == []


@pytest.mark.parametrize(("mode", "warned"), [("P", True), ("L", True), ("RGBA", False)])
def test_a_copy_that_has_lost_its_colours_says_so(samples, mode, warned):
    file = saved(Image.fromarray(samples["black-mat"][0].pixels).convert(mode), "PNG")
    assert ("few_colours" in codes(decode(file))) is warned
