from tests.support.detections import scattered
from vision.pose import Poses
from vision.stages.footprints import steadied


def test_a_cube_whose_sides_were_not_seen_leans_as_its_neighbours_do():
    true = scattered(30)
    misread = Poses(true.centre, true.side, true.squash, true.lean.copy())
    misread.lean[:3] += 0.4
    assert abs(steadied(misread).lean - true.lean).max() < 0.02
