from dataclasses import replace
from importlib import resources

import numpy as np

from benchmarks.calibrated import lost_doubts, tally
from benchmarks.grading import Label
from benchmarks.remembered import remembered_answers
from scoring.cubes import Kind, Table
from tests.support.tables import cube
from vision.networks.runtime import Network
from vision.photo.crops import CROP_SIDE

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


def test_an_answer_is_remembered_for_its_own_pictures_alone(tmp_path):
    graph = (resources.files("vision.networks") / "weights" / "classifier.onnx").read_bytes()
    dark, light = (np.full((1, CROP_SIDE, CROP_SIDE, 3), grey, np.uint8) for grey in (20, 200))
    expected = Network(graph)(light)
    with remembered_answers(tmp_path):
        network = Network(graph)
        network(dark)
        (kept,) = tmp_path.iterdir()
        np.save(kept, [[7.0]])
        assert network(dark).tolist() == [[7.0]]
        assert (network(light) == expected).all()
