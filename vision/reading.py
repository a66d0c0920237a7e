"""Photo in, Table out."""

import numpy as np

from calibration.profile import Profile
from scoring.cubes import KINDS, Cube, Kind, Table
from vision.crops import Pyramid
from vision.flaws import flaws
from vision.light import Lighting
from vision.naming import Names, name_cubes
from vision.perspective import steadied
from vision.photo import Photo
from vision.pose import Poses
from vision.recognition import study
from vision.search import search
from vision.sighting import Sightings, sight
from vision.sizes import SIZES

SURE_ENOUGH = 0.85  # the chance of being right under which a cube is marked unsure


def read_table(photo: Photo, profile: Profile | None = None) -> Table:
    """The cubes in a photo, from the top down. Safe to call from several threads."""
    picture, lighting, examples = Pyramid(photo.pixels), Lighting(), None
    if profile and profile.samples:
        taught = study(profile)
        picture = Pyramid(np.ascontiguousarray(photo.pixels[..., taught.channels]))
        lighting, examples = taught.lighting, taught.examples
    seen = sight(picture, search(picture), lighting)
    seen = seen[np.argsort(seen.poses.centre.imag, kind="stable")]
    cubes = _cubes(photo, seen, name_cubes(seen, examples)) if len(seen) else ()
    return Table(cubes, photo.width, photo.height, flaws(picture, seen, photo.few_colours))


def _cubes(photo: Photo, seen: Sightings, names: Names) -> tuple[Cube, ...]:
    poses = steadied(seen.poses)
    centres, bases = poses.centre * photo.scale, poses.bases * photo.scale
    cut, faces = _cut_by_frame(photo, poses), seen.opinions.faces.argmax(axis=1) + 1
    cubes = []
    for index, chances in enumerate(names.kinds):
        kind, runner_up = (KINDS[place] for place in np.argsort(-chances)[:2])
        confidence = float(chances.max() * seen.presence[index])
        x, y = _rounded(centres[index])
        cubes.append(
            Cube(
                kind=kind,
                size=SIZES[names.sizes[index, chances.argmax()].argmax()],
                x=x,
                y=y,
                footprint=tuple(_rounded(corner) for corner in bases[index]),
                face=int(faces[index]) if kind is Kind.CHEST else None,
                confidence=round(confidence, 3),
                unsure=confidence < SURE_ENOUGH,
                cut=bool(cut[index]),
                runner_up=runner_up,
            )
        )
    return tuple(cubes)


def _cut_by_frame(photo: Photo, poses: Poses) -> np.ndarray:
    tops = poses.bases - 2 * (poses.lean * poses.edge)[:, None]
    corners = np.hstack([poses.bases, tops]) * photo.scale
    x, y = corners.real, corners.imag
    return np.asarray(((x < 0) | (y < 0) | (x > photo.width) | (y > photo.height)).any(axis=1))


def _rounded(point: complex) -> tuple[float, float]:
    return round(float(point.real), 1), round(float(point.imag), 1)
