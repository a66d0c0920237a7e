from dataclasses import replace

import numpy as np

from scoring.cubes import KINDS, Kind, Size
from tests.support.detections import scattered
from vision.detections import Detections
from vision.stages.sizes import SIZES, measure_sizes

GOBLIN, TROLL = {Kind.GOBLIN: 1}, {Kind.TROLL: 1}


def measured(pieces, nearness=1, stand_ins=False):
    """The kind and size given to each piece, which is its chances of kinds and its true size."""
    poses = scattered(len(pieces), 20 * nearness * np.array([size.edge for _, size in pieces]))
    kinds = np.array([[chances.get(kind, 0) for kind in KINDS] for chances, _ in pieces], float)
    cubes = Detections.at(poses.centre, poses.edge, np.zeros(len(pieces)))
    any_size = np.full(kinds.shape, stand_ins)
    cubes = measure_sizes(replace(cubes, poses=poses, kinds=kinds, any_size=any_size))
    best = zip(cubes.kinds.argmax(axis=1), cubes.sizes.argmax(axis=1), strict=True)
    return [(KINDS[kind], SIZES[size]) for kind, size in best]


def test_a_small_cube_near_the_lens_is_told_from_a_large_one_far_away():
    gem = {Kind.RED_GEM: 1}
    pieces = [(GOBLIN, Size.SMALL), (TROLL, Size.LARGE), (gem, Size.SMALL), (gem, Size.LARGE)] * 8
    nearness = 1 + 0.6 * scattered(32).centre.imag / 900
    assert [size for _, size in measured(pieces, nearness)] == [size for _, size in pieces]


def test_size_settles_a_doubt_between_kinds_of_different_sizes():
    doubtful = {Kind.GOBLIN: 0.7, Kind.TROLL: 0.3}, Size.LARGE
    pieces = [doubtful, *[(GOBLIN, Size.SMALL), (TROLL, Size.LARGE)] * 5]
    assert measured(pieces)[0] == (Kind.TROLL, Size.LARGE)


def test_stand_ins_in_two_sizes_are_small_and_large_rather_than_large_and_huge():
    gold = {Kind.GOLD: 1}
    pieces = [(gold, Size.SMALL), (gold, Size.LARGE)] * 8
    a_little_short = np.array([1, 0.95] * 8)
    read = measured(pieces, a_little_short, stand_ins=True)
    assert [size for _, size in read] == [size for _, size in pieces]
