"""Photo in, Table out: the stages in order."""

import numpy as np

from calibration.profile import Profile
from scoring.cubes import Table
from vision.detections import Detections
from vision.photo import Photo
from vision.photo.crops import Pyramid
from vision.stages.calibrate import calibrate, study
from vision.stages.classify import classify
from vision.stages.detect import detect
from vision.stages.footprints import fit_footprints
from vision.stages.quality import flaws
from vision.stages.report import as_cubes
from vision.stages.sizes import measure_sizes
from vision.stages.verify import verify
from vision.stages.white_balance import Lighting


def read_table(photo: Photo, profile: Profile | None = None) -> Table:
    """The cubes in a photo, from the top down. Safe to call from several threads."""
    picture, lighting = Pyramid(photo.pixels), Lighting()
    if profile and profile.samples:
        taught = study(profile)
        picture = Pyramid(np.ascontiguousarray(photo.pixels[..., taught.channels]))
        lighting = taught.lighting
    cubes = verify(picture, detect(picture), lighting)
    if len(cubes):
        cubes = _described(cubes, profile)
    warnings = flaws(picture, cubes, photo.few_colours)
    return Table(as_cubes(fit_footprints(cubes), photo), photo.width, photo.height, warnings)


def _described(cubes: Detections, profile: Profile | None) -> Detections:
    cubes = classify(cubes)
    cubes = calibrate(cubes, profile)
    return measure_sizes(cubes)
