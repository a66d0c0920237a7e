import random

import pytest

from scoring.tracking.clusters import Reach, clusters, halves
from tests.support.tables import cube


def row(*places, edge=32):
    return {at: cube("gold", place * edge, 100, edge=edge) for at, place in enumerate(places)}


@pytest.mark.parametrize("edge", [20, 300])
@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ((), []),
        ((5,), [(0,)]),
        ((1, 2, 4, 6.5), [(0, 1, 2, 3)]),
        ((20, 1, 21, 2, 11), [(1, 3), (4,), (0, 2)]),
        ((0, 4, 8, 13, 17), [(0, 1, 2, 3, 4)]),
        ((0, 1, 2, 6, 10, 14), [(0, 1, 2), (3, 4, 5)]),
        ((0, 6, 12), [(0,), (1,), (2,)]),
    ],
)
def test_a_gap_parts_cubes_only_if_it_is_wide_for_them(places, expected, edge):
    assert clusters(row(*places, edge=edge)) == expected


def test_a_longer_reach_joins_more():
    assert clusters(row(0, 1, 2, 6, 12), Reach(5, 8)) == [(0, 1, 2, 3, 4)]


def test_halves_part_at_the_widest_gap_and_keep_their_ids():
    cubes = {at + 10: each for at, each in row(7, 1, 2, 4).items()}
    assert halves(cubes) == [(11, 12, 13), (10,)]


@pytest.mark.parametrize("seed", range(10))
def test_clusters_do_not_depend_on_the_order_of_the_cubes(seed):
    rng = random.Random(seed)
    cubes = [(at, cube("gold", rng.uniform(0, 900), rng.uniform(0, 900))) for at in range(30)]
    found = [set(map(frozenset, clusters(dict(rng.sample(cubes, 30))))) for _ in range(2)]
    assert found[0] == found[1]
    assert sorted(at for cluster in found[0] for at in cluster) == list(range(30))
