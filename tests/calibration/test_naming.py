from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.likeness import colours_of, unlikeness
from calibration.lineup import ORDER
from scoring.cubes import KINDS, Kind
from tests.support.features import called, features, seen, standard, taught
from vision.detections import SURE_ENOUGH

BOX = [standard(kind) for kind in ORDER]
DOUBT = 0.7 * called("gold") + 0.3 * called("pillar")


def read(namer, cubes):
    return namer.names(features(cubes), features(cubes).standard)


def names(namer, cubes):
    return [KINDS[at] for at in read(namer, cubes).chances.argmax(axis=1)]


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
    assert read(namer, [seen(20, DOUBT), *BOX]).chances[:, never].max(initial=0) < 1e-6


def test_a_stranger_that_was_not_taught_stays_unknown():
    namer = taught(("key", seen(20, called("unknown"))))
    cubes = [seen(21, called("unknown"), like=20), seen(22, called("unknown")), *BOX]
    assert names(namer, cubes)[:2] == ["key", "unknown"]
    assert read(namer, cubes).chances[1].max() > SURE_ENOUGH


def test_a_stranger_is_never_surely_the_standard_cube_that_it_resembles():
    die = seen(20, 0.8 * called("unknown") + 0.2 * called("gold"), like=KINDS.index(Kind.GOLD))
    chances = read(taught(*zip(ORDER, BOX, strict=True)), [die, *BOX]).chances
    assert chances[0, KINDS.index(Kind.GOLD)] < SURE_ENOUGH


def test_only_a_stand_in_may_be_of_any_size():
    stand_in = seen(20, called("unknown"))
    namer = taught(*zip(ORDER, BOX, strict=True), ("troll", stand_in))
    any_size = read(namer, [stand_in, standard("troll"), *BOX]).any_size
    assert any_size[:2, KINDS.index(Kind.TROLL)].tolist() == [True, False]


def test_sizes_count_among_standard_cubes_though_only_stand_ins_were_taught():
    stand_ins = {kind: seen(20 + at, called("unknown")) for at, kind in enumerate(("key", "troll"))}
    namer = taught(*stand_ins.items())
    untaught = [kind not in stand_ins for kind in KINDS]
    assert not read(namer, [*stand_ins.values(), *BOX]).any_size[:, untaught].any()
    assert read(namer, [*stand_ins.values(), standard("gold")]).any_size.all()


def test_one_wrong_correction_spoils_nothing():
    lineup = zip(ORDER, BOX, strict=True)
    assert names(taught(*lineup, in_play=[("gold", standard("pillar"))]), BOX) == list(ORDER)


def test_one_correction_alone_makes_no_cube_sure():
    namer = taught(("key", standard("key")), in_play=[("gold", standard("pillar"))])
    assert read(namer, [standard("pillar")] * 9).chances[:, 1].max() < SURE_ENOUGH


def test_corrections_that_agree_settle_a_cube():
    doubtful, key = seen(20, DOUBT), ("key", standard("key"))
    assert names(taught(key), [doubtful]) == ["gold"]
    assert names(taught(key, in_play=[("pillar", doubtful)] * 2), [doubtful]) == ["pillar"]


@pytest.mark.parametrize("nearest", ["gold", "pillar"])
def test_standard_samples_never_make_a_doubtful_cube_sure(nearest):
    doubtful = seen(20, DOUBT, like=KINDS.index(nearest))
    chances = read(taught(*zip(ORDER, BOX, strict=True)), [doubtful, *BOX]).chances
    assert KINDS[chances[0].argmax()] == nearest
    assert chances[0].max() < SURE_ENOUGH < chances[1:].max(axis=1).min()
    assert chances.sum(axis=1) == pytest.approx(1)


def test_only_a_cube_that_is_much_like_a_stand_in_is_settled():
    stand_in = seen(20, called("unknown"))
    roughly = stand_in._replace(look=0.55 * stand_in.look + 0.835 * np.eye(32)[21])
    namer = taught(("gold", standard("gold")), ("key", stand_in))
    cubes = [stand_in, roughly, standard("gold")]
    assert names(namer, cubes) == ["key", "key", "gold"]
    assert read(namer, cubes).settled.tolist() == [True, False, False]


def test_one_odd_sample_among_its_kind_does_not_take_a_look_that_was_taught():
    gold = standard("gold")
    dull = gold._replace(colour=0.7 * gold.colour)
    trolls = [("troll", standard("troll"))] * 5
    assert names(taught(("gold", dull), ("troll", gold)), [gold]) == ["troll"]
    assert names(taught(("gold", dull), ("troll", gold), *trolls), [gold]) == ["gold"]


def test_one_stand_in_is_learnt_among_many_standard_cubes_of_its_kind():
    stand_in = seen(20, called("potion"))
    namer = taught(*[("pillar", standard("pillar"))] * 39, ("pillar", stand_in))
    assert names(namer, [stand_in, *BOX]) == ["pillar", *ORDER]


def test_a_misread_sample_among_its_twins_is_no_stand_in():
    pillar = standard("pillar")
    misread = pillar._replace(standard=called("gold"))
    assert read(taught(("pillar", misread)), [misread]).settled.all()
    assert not read(taught(("pillar", misread), *[("pillar", pillar)] * 5), [misread]).settled.any()


def test_stand_ins_cannot_tell_their_light_but_a_standard_line_up_can():
    stand_ins = [(kind, seen(20 + at, called("unknown"))) for at, kind in enumerate(ORDER)]
    assert taught(*stand_ins).unlit.all()
    assert not taught(*stand_ins[:3], *zip(ORDER[3:], BOX[3:], strict=True)).unlit.any()


def test_stand_ins_borrow_a_photo_s_light_unless_their_own_fits_it_better():
    own, relit = seen(20, called("unknown")), seen(21, called("unknown"))
    namer = taught(("key", own))
    for cube in (own, relit):
        fitted = namer.fitted_to(features([cube, *BOX]), features([relit]))
        assert names(fitted, [own, relit]).count("key") == 1
        assert names(fitted, [cube]) == ["key"]


def test_a_step_in_colour_parts_pale_cubes_more_than_vivid_ones():
    def step_from(colour):
        one = features([standard("key")._replace(colour=np.array([colour, colour], float))])
        return unlikeness(one, replace(one, colours=one.colours + np.array([10, 0, -10]))).item()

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
    assert colours_of(crop[None], edge=20).tolist() == [[[180, 20, 20]] * 2]
