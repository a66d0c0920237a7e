import cv2
import numpy as np
import pytest

from tests.support.detections import spots_at
from vision.detections import non_max_suppression
from vision.networks.terms import fitted
from vision.photo.crops import Pyramid
from vision.stages.detect import Searching, detect


@pytest.mark.parametrize("margin", [0, 1200], ids=["filling the frame", "specks in it"])
def test_every_cube_gets_a_spot_of_its_size(samples, margin):
    photo, labels = samples["oak-table"]
    pixels = cv2.copyMakeBorder(photo.pixels, 0, margin, 0, margin, cv2.BORDER_CONSTANT)
    spots, true = detect(Pyramid(pixels)), spots_at(labels)
    nearest = spots[abs(spots.centre - true.centre[:, None]).argmin(axis=1)]
    assert (abs(nearest.centre - true.centre) < 0.4 * true.edge).all()
    assert nearest.edge == pytest.approx(true.edge, rel=0.3)


def test_a_cube_that_fills_a_sixth_of_the_frame_is_found(samples):
    photo, labels = samples["line-up"]
    cube = spots_at(labels)[4:5]
    close_up = Pyramid(photo.pixels).crops(cube.centre, cube.edge, side=900, span=6)[0]
    spots = detect(Pyramid(close_up))
    assert abs(spots.centre - (450 + 450j)).min() < 40


def test_of_two_spots_on_one_cube_the_better_stays_and_a_flush_neighbour_too():
    centres, scores = np.array([100, 104, 120], complex), np.array([1.0, 3, 2])
    assert non_max_suppression(centres, np.full(3, 20.0), scores).tolist() == [1, 2]


def test_a_pip_that_outscores_its_die_does_not_hide_it():
    centres, edges, scores = np.array([100, 101], complex), np.array([6.0, 20]), np.array([3.0, 1])
    within = fitted(Searching).alike_in_size
    assert non_max_suppression(centres, edges, scores, within).tolist() == [0, 1]
