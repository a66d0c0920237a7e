from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.likeness import Calibrating, tones_of, unlikeness
from calibration.lineup import ORDER
from scoring.cubes import KINDS, SURE_ENOUGH, Kind
from tests.support.features import called, features, seen, standard, taught
from vision.detections import Detections
from vision.networks.terms import fitted
from vision.stages import calibrate

BOX = [standard(kind) for kind in ORDER]
DOUBT = 0.7 * called("gold") + 0.3 * called("pillar")


@pytest.fixture(autouse=True, scope="module")
def _no_sizes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(calibrate, "measure_sizes", lambda cubes: cubes)
        yield


def read(namer, cubes, presence=1.0):
    kinds, ones = features(cubes).standard, np.ones(len(cubes))
    found = replace(Detections.at(0j * ones, ones, ones), kinds=kinds, presence=presence * ones)
    return calibrate.renamed(found, namer.names(features(cubes), kinds))


def names(namer, cubes):
    return [KINDS[at] for at in read(namer, cubes).kinds.argmax(axis=1)]


def sure(namer, cubes, presence=1.0):
    return (read(namer, cubes, presence).confidence >= SURE_ENOUGH).tolist()


@given(st.lists(st.sampled_from(ORDER), min_size=1, unique=True), st.sampled_from(KINDS))
def test_stand_ins_leave_every_standard_cube_as_it_is(kinds, passing_for):
    stand_ins = [seen(20 + at, called(passing_for)) for at in range(len(kinds))]
    namer = taught(*zip(kinds, stand_ins, strict=True))
    assert names(namer, BOX + stand_ins) == [*ORDER, *kinds]


def test_two_kinds_can_be_swapped_and_the_rest_stay_as_they_are():
    namer = taught(("key", standard("potion")), ("potion", standard("key")))
    swap = {"key": "potion", "potion": "key"}
    assert names(namer, BOX) == [swap.get(kind, kind) for kind in ORDER]


@pytest.mark.parametrize("only", [False, True])
def test_a_swap_holds_on_a_table_where_the_cubes_look_different(only):
    namer = taught(("key", standard("potion")), ("potion", standard("key")), only=only)
    assert names(namer, [seen(20, called("potion")), seen(21, called("key"))]) == ["key", "potion"]


def test_a_sample_takes_a_standard_look_and_the_namer_says_so():
    namer = taught(("key", standard("goblin")))
    assert names(namer, BOX) == ["key" if kind == "goblin" else kind for kind in ORDER]
    assert namer.passed_for() == {"goblin": "key"}


def test_with_no_other_cubes_the_rest_are_unknown():
    die = seen(20, called("dragon"))
    namer = taught(("gold", standard("gold")), ("key", die), only=True)
    rest = ["gold" if kind == "gold" else "unknown" for kind in ORDER]
    assert names(namer, [die, *BOX]) == ["key", *rest]


@given(st.sets(st.sampled_from(ORDER), min_size=1))
def test_with_no_other_cubes_the_rest_have_no_chance_for_a_size_to_build_on(owned):
    namer = taught(*((kind, standard(kind)) for kind in owned), only=True)
    never = [kind not in {*owned, Kind.UNKNOWN} for kind in KINDS]
    assert read(namer, [seen(20, DOUBT), *BOX]).kinds[:, never].max(initial=0) < 1e-6


def test_a_stranger_that_was_not_taught_stays_unknown():
    namer = taught(("key", seen(20, called("unknown"))))
    cubes = [seen(21, called("unknown"), like=20), seen(22, called("unknown")), *BOX]
    assert names(namer, cubes)[:2] == ["key", "unknown"]
    assert sure(namer, cubes)[1]


def test_only_a_stand_in_may_be_of_any_size():
    stand_in = seen(20, called("unknown"))
    namer = taught(*zip(ORDER, BOX, strict=True), ("troll", stand_in))
    cubes = features([stand_in, standard("troll")])
    new = namer.names(cubes, cubes.standard).new
    assert new[:, KINDS.index(Kind.TROLL)].tolist() == [True, False]


@given(st.sampled_from(ORDER), st.sampled_from(ORDER), st.floats(0.5, 1), st.booleans())
def test_one_answer_changes_no_sure_cube_and_makes_none_sure(truth, answer, chance, calibrated):
    chances = chance * called(truth) + (1 - chance) * called("gold")
    cubes = [seen(20, chances, like=KINDS.index(truth)), seen(21, called("unknown")), *BOX]
    lineup = list(zip(ORDER, BOX, strict=True)) if calibrated else []
    before = features(cubes).standard
    for asked in cubes[:2]:
        namer = taught(*lineup, in_play=[(answer, asked)])
        for name, is_sure, chances in zip(
            names(namer, cubes), sure(namer, cubes), before, strict=True
        ):
            was_sure = chances.max() >= SURE_ENOUGH
            assert calibrated or is_sure == was_sure
            assert name is KINDS[chances.argmax()] or not (was_sure or is_sure)


def test_one_answer_mends_the_guess_at_its_twins_and_more_settle_them():
    doubtful = seen(20, 0.55 * called("gold") + 0.45 * called("pillar"))
    assert names(taught(in_play=[("pillar", doubtful)]), [doubtful]) == ["pillar"]
    settled = [sure(taught(in_play=[("gold", doubtful)] * count), [doubtful]) for count in (1, 6)]
    assert settled == [[False], [True]]


def test_a_nudge_over_the_line_settles_nothing():
    nearly = seen(20, 0.85 * called("gold") + 0.15 * called("pillar"))
    somewhat_like = nearly._replace(look=0.7 * nearly.look + 0.714 * np.eye(32)[21])
    namer = taught(in_play=[("gold", somewhat_like)] * 2)
    assert features([nearly]).standard.max() < SURE_ENOUGH < read(namer, [nearly]).kinds.max()
    assert sure(namer, [nearly]) == [False]


def test_answers_that_disagree_settle_nothing():
    doubtful = seen(20, DOUBT)
    assert sure(taught(in_play=[("gold", doubtful), ("pillar", doubtful)] * 6), [doubtful]) == [
        False
    ]


def test_two_answers_teach_a_stand_in():
    stand_in = seen(20, called("unknown"))
    namer = taught(in_play=[("key", stand_in)] * 2)
    assert names(namer, [stand_in, *BOX]) == ["key", *ORDER]
    assert all(sure(namer, [stand_in, *BOX]))


@pytest.mark.parametrize(("nearest", "settled"), [("gold", True), ("pillar", False)])
def test_standard_samples_make_a_cube_sure_only_of_the_standard_name(nearest, settled):
    doubtful = seen(20, DOUBT, like=KINDS.index(nearest))
    namer = taught(*zip(ORDER, BOX, strict=True))
    assert names(namer, [doubtful, *BOX]) == [nearest, *ORDER]
    assert sure(namer, [doubtful, *BOX]) == [settled] + [True] * len(BOX)


def test_a_spot_that_may_be_no_cube_is_settled_only_by_its_like():
    namer = taught(("gold", standard("gold")))
    assert sure(namer, [standard("gold"), standard("key")], presence=0.7) == [True, False]


def test_two_looks_that_one_sample_claims_are_both_asked_about():
    stand_in = seen(20, called("unknown"))
    left, right = (
        stand_in._replace(look=0.7 * stand_in.look + side * 0.714 * np.eye(32)[21])
        for side in (1, -1)
    )
    namer = taught(("key", stand_in))
    assert sure(namer, [left, left]) == [True, True]
    assert sure(namer, [left, right]) == [False, False]


def test_one_stand_in_is_learnt_among_many_standard_cubes_of_its_kind():
    stand_in = seen(20, called("potion"))
    namer = taught(*[("pillar", standard("pillar"))] * 39, ("pillar", stand_in))
    assert names(namer, [stand_in, *BOX]) == ["pillar", *ORDER]


def test_a_misread_sample_among_its_twins_is_no_stand_in():
    pillar = standard("pillar")
    misread = pillar._replace(standard=called("gold"))
    assert sure(taught(("pillar", misread)), [misread])[0]
    assert not sure(taught(("pillar", misread), *[("pillar", pillar)] * 5), [misread])[0]


def test_a_step_in_colour_parts_pale_cubes_more_than_vivid_ones():
    def step_from(colour):
        cubes = (
            standard("key")._replace(colour=np.add(colour, step)) for step in (0, (10, 0, -10))
        )
        return unlikeness(*(features([cube]) for cube in cubes), fitted(Calibrating)).item()

    assert step_from((120, 120, 120)) > 2 * step_from((250, 70, 40))


def test_kinds_taught_with_the_same_look_are_lookalikes():
    namer = taught(
        ("pillar", standard("pillar")),
        ("gold", seen(20, called("pillar"), like=0)),
        ("key", standard("key")),
    )
    assert namer.lookalikes() == ((Kind.PILLAR, Kind.GOLD),)


def test_a_cube_s_colour_leaves_out_the_table_and_the_glints():
    crop = np.full((40, 40, 3), (0.0, 200, 0))
    crop[10:30, 10:30] = 180, 20, 20
    crop[17:23, 17:23] = 255
    plain = np.full((40, 40, 3), (180.0, 20, 20))
    of_crop, of_plain = tones_of(np.array([crop, plain]), edge=20)
    assert of_crop == pytest.approx(of_plain)


def test_many_samples_do_not_settle_a_doubt_against_the_one_that_is_most_like_the_cube():
    chances = 0.7 * called("gold") + 0.3 * called("clear_gem")
    cube, *golds = (seen(at, chances, like=1) for at in range(20, 28))
    answers = [("gold", each) for each in golds]
    assert sure(taught(*answers), [cube]) == [True]
    assert sure(taught(*answers, in_play=[("clear_gem", cube)]), [cube]) == [False]
