"""Cuts calibration samples out of a photo."""

from collections.abc import Sequence

import numpy as np
import shapely

from calibration.profile import SAMPLE_SIDE, SAMPLE_SPAN, Sample
from scoring.cubes import Cube
from vision.photo import Photo
from vision.photo.crops import Pyramid


def take_samples(photo: Photo, cubes: Sequence[Cube]) -> tuple[Sample, ...]:
    """A sample of each cube, as an example of the kind that the cube is given."""
    centres = np.array([complex(cube.x, cube.y) for cube in cubes]) / photo.scale
    areas = np.array([shapely.Polygon(cube.footprint).area for cube in cubes])
    edges = np.maximum(np.sqrt(areas) / photo.scale, 1)
    crops = Pyramid(photo.pixels).crops(centres, edges, SAMPLE_SIDE, SAMPLE_SPAN)
    return tuple(Sample(cube.kind, crop) for cube, crop in zip(cubes, crops, strict=True))
