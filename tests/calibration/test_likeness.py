import numpy as np

from calibration.likeness import Examples
from scoring.cubes import KINDS, Kind

GAME_KINDS = [kind for kind in KINDS if kind is not Kind.UNKNOWN]


def look(number, like=None):
    """Each number is a look of its own; with `like`, it is barely different from that one."""
    vector = np.eye(32)[number] + (6 * np.eye(32)[like] if like is not None else 0)
    return vector / np.linalg.norm(vector)


def called(kind):
    """A standard set's confident name."""
    return np.where(np.array(KINDS) == kind, 0.988, 0.001)


def standard(kind):
    return look(KINDS.index(kind)), called(kind)


def taught(*samples, in_play=()):
    kinds, cubes = zip(*samples, *in_play, strict=True)
    return Examples(
        np.array([KINDS.index(kind) for kind in kinds]),
        np.arange(len(kinds)) >= len(samples),
        *(np.array(column) for column in zip(*cubes, strict=True)),
    )


def name(examples, cube):
    return KINDS[examples.chances(cube[0][None], cube[1][None]).argmax()]


def test_two_kinds_can_be_swapped_and_the_rest_stay_as_they_are():
    examples = taught((Kind.KEY, standard(Kind.POTION)), (Kind.POTION, standard(Kind.KEY)))
    swap = {Kind.KEY: Kind.POTION, Kind.POTION: Kind.KEY}
    assert [name(examples, standard(kind)) for kind in KINDS] == [swap.get(k, k) for k in KINDS]


def test_foreign_pieces_overrule_the_standard_names_wholly():
    dice = [(look(20 + number), called(Kind.DRAGON)) for number in range(6)]
    examples = taught(*zip(GAME_KINDS, dice, strict=False))
    assert [name(examples, die) for die in dice] == GAME_KINDS[:6]
    assert name(examples, (look(30), called(Kind.DRAGON))) is Kind.UNKNOWN


def test_a_lost_cube_can_be_replaced_by_a_stranger():
    stranger = (look(25), called(Kind.UNKNOWN))
    examples = taught((Kind.GOLD, standard(Kind.GOLD)), (Kind.GOLD, stranger))
    assert name(examples, (look(26, like=25), called(Kind.UNKNOWN))) is Kind.GOLD
    assert name(examples, standard(Kind.GOLD)) is Kind.GOLD


def test_one_wrong_correction_spoils_nothing():
    examples = taught(in_play=[(Kind.GOLD, standard(Kind.PILLAR))])
    assert [name(examples, standard(kind)) for kind in KINDS] == list(KINDS)


def test_corrections_settle_a_cube_that_the_standard_set_doubts():
    doubtful = (look(20), 0.7 * called(Kind.GOLD) + 0.3 * called(Kind.PILLAR))
    assert name(taught((Kind.KEY, standard(Kind.KEY))), doubtful) is Kind.GOLD
    assert name(taught(in_play=[(Kind.PILLAR, doubtful)] * 2), doubtful) is Kind.PILLAR


def test_kinds_taught_with_the_same_look_are_lookalikes():
    examples = taught(
        (Kind.PILLAR, standard(Kind.PILLAR)),
        (Kind.GOLD, (look(20, like=0), called(Kind.PILLAR))),
        (Kind.KEY, standard(Kind.KEY)),
    )
    assert examples.lookalikes() == ((Kind.PILLAR, Kind.GOLD),)
