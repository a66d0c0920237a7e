"""Photo in, Table out: the stages in order."""

from calibration.profile import Profile
from scoring.cubes import Table
from vision.detections import Detections
from vision.photo import Photo
from vision.photo.crops import Pyramid
from vision.stages.calibrate import calibrate
from vision.stages.classify import classify
from vision.stages.detect import detect
from vision.stages.footprints import fit_footprints
from vision.stages.quality import flaws
from vision.stages.report import as_cubes
from vision.stages.sizes import measure_sizes
from vision.stages.verify import verify


def read_table(photo: Photo, profile: Profile | None = None) -> Table:
    """The cubes in a photo, from the top down. Safe to call from several threads."""
    return as_table(photo, read_cubes(photo, profile))


def read_cubes(photo: Photo, profile: Profile | None = None) -> Detections:
    picture = Pyramid(photo.pixels)
    cubes = verify(picture, detect(picture))
    if not len(cubes):
        return cubes
    cubes = classify(cubes)
    cubes = calibrate(cubes, profile)
    cubes = measure_sizes(cubes)
    return fit_footprints(cubes)


def as_table(photo: Photo, cubes: Detections) -> Table:
    return Table(as_cubes(cubes, photo), photo.width, photo.height, flaws(photo, cubes))
