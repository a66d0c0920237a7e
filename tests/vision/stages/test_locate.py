from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from scoring.cubes import SURE_ENOUGH
from tests.support.detections import spots_at
from vision.detections import Detections
from vision.photo.crops import Pyramid
from vision.pipeline import name_cubes
from vision.stages.locate import locate


def test_rough_spots_come_to_their_cubes_once_each_and_from_the_top_down(samples):
    photo, labels = samples["oak-table"]
    true = spots_at(labels)
    rough = [replace(true, centre=true.centre + off * true.edge) for off in (0.18, -0.18j)]
    cubes = locate(Pyramid(photo.pixels), Detections.joined(rough))
    assert len(cubes) == len(true)
    # Naming looks at the centred crop, and so takes the last step.
    for centres, bound in ((cubes.centre, 0.09), (name_cubes(cubes).poses.centre, 0.04)):
        assert np.median(abs(centres - true.centre[:, None]).min(axis=1) / true.edge) < bound
    assert (np.diff(cubes.centre.imag) >= 0).all()


def test_a_spot_far_larger_than_the_cubes_is_a_card(samples):
    photo, labels = samples["oak-table"]
    true = spots_at(labels, score=5.0)
    card = Detections.at(true.centre[:1], 7 * true.edge[:1], np.full(1, 9.0))
    cubes = locate(Pyramid(photo.pixels), Detections.joined([true, card]))
    assert len(cubes) == len(true)
    assert cubes.edge.max() < 2 * true.edge.max()


def test_a_less_likely_spot_inside_a_cube_is_part_of_it(samples):
    photo, labels = samples["oak-table"]
    true = spots_at(labels, score=9.0)
    pips = Detections.at(true.centre + 0.2 * true.edge, true.edge / 4, np.zeros(len(true)))
    assert len(locate(Pyramid(photo.pixels), Detections.joined([true, pips]))) == len(true)


@pytest.mark.parametrize(
    ("apart", "sure"), [(0.6, [True]), (0.8, [True, False]), (1, [True, True])]
)
def test_a_twin_that_is_nearer_than_cubes_can_lie_is_not_sure(monkeypatch, apart, sure):
    spots = Detections.at(
        50 + 1j * np.array([50, 50 + 30 * apart]), np.full(2, 30.0), np.array([9, 5])
    )
    as_given = SimpleNamespace(poses=lambda centre, edge: spots.poses, kinds=np.ones((2, 1)))
    monkeypatch.setattr("vision.stages.locate.predict", lambda crops: as_given)
    cubes = locate(Pyramid(np.zeros((200, 200, 3), np.uint8)), spots)
    assert (cubes.presence > SURE_ENOUGH).tolist() == sure
