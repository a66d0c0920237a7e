import numpy as np
import pytest

from scoring.cubes import KINDS, SURE_ENOUGH, Kind
from tests.support.detections import spots_at
from vision.networks import classifier
from vision.networks.terms import fitted
from vision.photo.crops import CROP_SIDE, Pyramid
from vision.stages.classify import Naming, named, top_colours

CREAM, ORANGE = (220, 215, 180), (240, 170, 70)


def first_as_pillar(*cubes, rival=Kind.TROLL):
    """Each cube is a colour and its chance of being a pillar, and is otherwise the rival."""
    crops = np.array([np.full((CROP_SIDE, CROP_SIDE, 3), rgb, np.uint8) for rgb, _ in cubes])
    pillar, kinds = KINDS.index(Kind.PILLAR), np.zeros((len(cubes), len(KINDS)))
    kinds[:, [pillar, KINDS.index(rival)]] = [(chance, 1 - chance) for _, chance in cubes]
    return named(kinds, top_colours(crops), fitted(Naming))[0, pillar]


def test_a_dungeon_of_sure_pillars_settles_a_doubtful_one_of_their_colour():
    assert first_as_pillar((CREAM, 0.4), *[(CREAM, 0.99)] * 10) > SURE_ENOUGH


def test_cubes_of_another_colour_have_no_say():
    assert first_as_pillar((CREAM, 0.5), *[(ORANGE, 0.99)] * 4) == pytest.approx(0.5, abs=0.01)


def test_a_sure_cube_is_not_outvoted():
    assert first_as_pillar((CREAM, 0.99), *[(CREAM, 0.01)] * 4) > 0.9


def test_cubes_of_one_colour_that_may_be_gold_or_pillars_are_pillars():
    assert first_as_pillar(*[(CREAM, 0.45)] * 10, rival=Kind.GOLD) > SURE_ENOUGH


@pytest.mark.parametrize("view", range(1, 8))
def test_a_crop_that_is_turned_or_mirrored_gives_the_same_pose(samples, view):
    photo, labels = samples["walnut-clutter"]
    cubes = spots_at(labels)
    crops = Pyramid(photo.pixels).crops(cubes.centre + (0.1 + 0.1j) * cubes.edge, cubes.edge)
    plain, other = (classifier._mean_of_views(crops, [classifier._VIEWS[at]]) for at in (0, view))
    for part in (classifier.SHIFT, classifier.TURN, classifier.SQUASH, classifier.LEAN):
        assert np.median(abs(plain - other)[:, part]) < 0.6 * np.median(abs(plain[:, part]))
