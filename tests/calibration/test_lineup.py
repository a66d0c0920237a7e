import cmath
import math
import random
from dataclasses import replace

import pytest

from calibration.lineup import ORDER, read_lineup
from scoring.cubes import Kind
from scoring.text import LootlensError
from tests.support.tables import EDGE, cube

LAYOUTS = [(12,), (6, 6), (7, 5), (4, 4, 4), (5, 5, 2), (3, 3, 3, 3), (2,) * 6, (1,) * 12]


def laid_out(rows, *, seed=0, wobble=0.0, roll=0, tilt=0.0, centred=False, sag=0.0):
    """Places in reading order, two and a half edges apart, as a phone would see them."""
    rng = random.Random(seed)
    places = []
    for row, length in enumerate(rows):
        for column in range(length):
            x = (column - ((length if centred else max(rows)) - 1) / 2) * 2.5
            y = (row - (len(rows) - 1) / 2) * 2.5 + sag * (x / 14) ** 2
            place = complex(x + rng.uniform(-wobble, wobble), y + rng.uniform(-wobble, wobble))
            depth = 1 - place.imag * math.sin(tilt) / 30
            seen = complex(place.real, place.imag * math.cos(tilt)) / depth
            places.append(seen * cmath.rect(EDGE, math.radians(roll)) + 1000 + 1000j)
    return places


def cubes_at(places, kinds=None):
    """The cubes as a scan lists them: from the top down."""
    pairs = zip(kinds or ["unknown"] * len(places), places, strict=True)
    return sorted((cube(kind, at.real, at.imag) for kind, at in pairs), key=lambda each: each.y)


def places_of(cubes):
    return [complex(each.x, each.y) for each in cubes]


@pytest.mark.parametrize("rows", LAYOUTS, ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_crooked_rows_in_a_tilted_photo_are_read_like_a_page(rows, seed):
    rng = random.Random(seed)
    places = laid_out(
        rows,
        seed=seed,
        wobble=0.35,
        roll=rng.uniform(-25, 25),
        tilt=rng.uniform(0, 0.6),
        centred=seed % 2,
    )
    named = read_lineup(cubes_at(places))
    assert places_of(named) == places
    assert tuple(each.kind for each in named) == ORDER


def test_a_row_that_sags_by_three_cubes_is_one_row():
    places = laid_out((12,), sag=3)
    assert places_of(read_lineup(cubes_at(places))) == places


@pytest.mark.parametrize("rows", [(12,), (6, 6), (4, 4, 4)], ids=str)
@pytest.mark.parametrize("roll", [90, 180, 260])
def test_standard_cubes_show_which_side_the_photo_was_taken_from(rows, roll):
    places = laid_out(rows, wobble=0.2, roll=roll)
    partly_misread = ["unknown"] * 4 + list(ORDER[4:])
    assert places_of(read_lineup(cubes_at(places, partly_misread))) == places


def test_the_place_overrules_the_standard_name():
    places = laid_out((6, 6))
    shifted = [*ORDER[1:], ORDER[0]]
    assert places_of(read_lineup(cubes_at(places, shifted))) == places


def test_strange_pieces_upside_down_are_two_turns_away():
    places = laid_out((6, 6), roll=180)
    assert places_of(read_lineup(cubes_at(places))) == places[::-1]
    assert places_of(read_lineup(cubes_at(places), turns=2)) == places


@pytest.mark.parametrize("rows", [(1,), (2,), (1, 1), (2, 1), (2, 2), (3, 2)], ids=str)
def test_kinds_may_be_left_out(rows):
    places = laid_out(rows, wobble=0.2)
    kinds = [Kind.DRAGON, Kind.KEY, Kind.GOLD, Kind.GOLD, Kind.TROLL][: len(places)]
    named = read_lineup(cubes_at(places), kinds)
    assert (places_of(named), [each.kind for each in named]) == (places, kinds)


@pytest.mark.parametrize(
    ("count", "cause"), [(0, "Too few"), (11, "Too few"), (13, "Too many"), (60, "Too many")]
)
def test_a_wrong_count_is_named(count, cause):
    with pytest.raises(LootlensError, match=f"{cause} cubes: this photo shows {count}, .* has 12"):
        read_lineup(cubes_at(laid_out((count,))))


def test_a_spare_cube_at_the_frame_is_ignored():
    places = laid_out((6, 6))
    spare = replace(cube("gold", 3, 1000), cut=True)
    assert places_of(read_lineup([spare, *cubes_at(places)])) == places


@pytest.mark.parametrize(
    ("kinds", "cause"),
    [((), "at least one"), ((Kind.UNKNOWN,), "cannot be taught"), (ORDER * 3, "at most 24")],
)
def test_impossible_kinds_are_refused(kinds, cause):
    with pytest.raises(LootlensError, match=cause):
        read_lineup([], kinds)
