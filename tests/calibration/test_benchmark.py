from dataclasses import replace

from benchmarks.calibrated import lost_doubts, tally
from benchmarks.calibration_tuning import CONSTANTS, Question, loss, tune
from benchmarks.grading import Label
from calibration import naming
from scoring.cubes import KINDS, Kind, Table
from tests.support.features import called, features, seen, taught
from tests.support.tables import cube

KEYS = [Label(100 * at, 100, 10, Kind.KEY) for at in range(1, 5)]


def table(*kinds, unsure=()):
    cubes = (cube(kind, 100 * at, 100) for at, kind in enumerate(kinds, start=1))
    return Table(tuple(replace(each, unsure=at in unsure) for at, each in enumerate(cubes)))


def test_a_missed_cube_counts_as_wrong_and_a_cut_one_neither_way():
    labels = [*KEYS, Label(500, 100, 10, Kind.KEY, cut=True), Label(600, 100, 10)]
    counts = tally(labels, table("key", "gold", "gold", unsure=[1]))
    assert counts == {"cubes": 4, "missed": 1, "right": 1, "unsure": 1, "wrong_but_sure": 1}


def test_a_doubt_is_lost_only_to_a_sure_mistake():
    before = table("gold", "gold", "gold", "gold", unsure=[0, 1, 2])
    assert lost_doubts(KEYS, before, table("key", "gold", "gold", "gold", unsure=[1])) == 1


def test_tuning_mends_a_constant_that_is_too_low(monkeypatch):
    for name, module in CONSTANTS.items():
        monkeypatch.setattr(module, name, getattr(module, name))  # to be put back afterwards
    monkeypatch.setattr(naming, "TWIN", 1.0)
    stand_in = seen(20, called("goblin"))
    cubes, answers = features([stand_in]), {0: KINDS.index(Kind.KEY)}
    asked = [Question("row", taught(("key", stand_in)), cubes, cubes.standard, answers)]
    before = loss(asked)
    assert tune(asked) == loss(asked) < before
    assert naming.TWIN > 1
