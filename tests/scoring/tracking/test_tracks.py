import pytest

from scoring.cubes import Kind
from scoring.tracking.tracks import pool, without_echoes
from tests.support.tables import cube


def reading(kind, other, confidence, **details):
    unsure = confidence < 0.85
    return [
        cube(kind, 50, 50, runner_up=Kind(other), confidence=confidence, unsure=unsure, **details)
    ]


@pytest.mark.parametrize(
    ("readings", "kind", "unsure"),
    [
        ([("gold", "pillar", 0.999), ("pillar", "gold", 0.6)], "gold", False),
        ([("gold", "pillar", 0.99), ("pillar", "gold", 0.98)], "gold", True),
        ([("gold", "pillar", 0.7)] * 5, "gold", True),
        ([("key", "gold", 0.95), *[("gold", "key", 0.99)] * 4], "gold", False),
    ],
)
def test_readings_of_one_place_are_pooled(readings, kind, unsure):
    (track,) = pool([reading(*each) for each in readings])

    assert (track.cube.kind, track.cube.unsure) == (kind, unsure)


def test_a_doubtful_spot_that_is_seldom_found_is_no_cube():
    (spot,) = pool([reading("gold", "key", 0.5, maybe=True), [], [], []])
    (missed,) = pool([reading("gold", "key", 0.99), [], [], []])

    assert (spot.believable, missed.believable) == (False, True)


def test_cubes_side_by_side_stay_apart():
    first, second = pool([[cube("gold", 50, 50)], [cube("key", 82, 50), cube("gold", 53, 49)]])

    assert (first.found, first.cube.x, second.found, second.cube.kind) == (2, 53, 1, "key")


def test_what_is_read_between_two_cubes_that_touch_is_no_third():
    left, right = cube("gold", 50, 50, confidence=0.99), cube("key", 82, 50, confidence=0.6)
    echo = cube("gold", 64, 52, confidence=0.8, unsure=True, maybe=True)

    assert without_echoes([right, echo, left]) == (right, left)
