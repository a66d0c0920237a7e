"""Photo in, Table out: the stages in order."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from calibration.profile import Profile
from scoring.cubes import Cube, Table
from vision.detections import Detections
from vision.photo import Photo
from vision.photo.crops import Pyramid
from vision.pose import Points
from vision.stages.calibrate import calibrate
from vision.stages.classify import classify
from vision.stages.detect import detect
from vision.stages.footprints import fit_footprints
from vision.stages.locate import locate
from vision.stages.quality import FEW_COLOURS, flaws
from vision.stages.report import as_cubes
from vision.stages.signs import Signs
from vision.stages.sizes import measure_sizes
from vision.stages.verify import verify
from vision.stages.white_balance import white_balance


def read_table(photo: Photo, profile: Profile | None = None, known: Sequence[Cube] = ()) -> Table:
    """The cubes in a photo, from the top down. Safe to call from several threads.

    A spot where a `known` cube lay is spared a second opinion.
    """
    places = np.array([complex(cube.x, cube.y) for cube in known], complex) / photo.scale
    return as_table(photo, name_cubes(find_cubes(Pyramid(photo.pixels), places), profile))


def find_cubes(picture: Pyramid, known: Points | None = None) -> Detections:
    spots = detect(picture)
    cubes = verify(picture, spots, known)
    return locate(picture, cubes)


def name_cubes(cubes: Detections, profile: Profile | None = None) -> Detections:
    if not len(cubes):
        return cubes
    cubes = white_balance(cubes)
    cubes = classify(cubes)
    cubes = measure_sizes(cubes)
    cubes = calibrate(cubes, profile)
    return fit_footprints(cubes)


def as_table(photo: Photo, cubes: Detections) -> Table:
    found = flaws(Signs(photo, cubes))
    if FEW_COLOURS in found:
        cubes = replace(cubes, doubted=np.ones(len(cubes), bool))
    return Table(as_cubes(cubes, photo), photo.width, photo.height, found)
