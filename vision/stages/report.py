"""Turns detections into the cubes that the rest of lootlens speaks of."""

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import KINDS, SURE_ENOUGH, Cube, Kind, Point
from vision.detections import Detections
from vision.photo import Photo
from vision.pose import Poses
from vision.stages.sizes import SIZES


def as_cubes(found: Detections, photo: Photo) -> tuple[Cube, ...]:
    """In the same order, and in pixels of the photo at full size."""
    centres, bases = found.poses.centre * photo.scale, found.poses.bases * photo.scale
    cut = _cut_by_frame(photo, found.poses)
    cubes = []
    for at, confidence in enumerate(found.confidence.tolist()):
        kind, runner_up = (KINDS[place] for place in np.argsort(-found.kinds[at])[:2])
        x, y = _rounded(centres[at])
        cubes.append(
            Cube(
                kind=kind,
                size=SIZES[found.sizes[at].argmax()],
                x=x,
                y=y,
                footprint=tuple(_rounded(corner) for corner in bases[at]),
                face=int(found.faces[at].argmax()) + 1 if kind is Kind.CHEST else None,
                confidence=round(confidence, 3),
                unsure=confidence < SURE_ENOUGH,
                cut=bool(cut[at]),
                runner_up=runner_up,
                maybe=bool(found.presence[at] < SURE_ENOUGH),
            )
        )
    return tuple(cubes)


def _cut_by_frame(photo: Photo, poses: Poses) -> NDArray[np.bool_]:
    tops = poses.bases - 2 * (poses.lean * poses.edge)[:, None]
    corners = np.hstack([poses.bases, tops]) * photo.scale
    x, y = corners.real, corners.imag
    return np.asarray(((x < 0) | (y < 0) | (x > photo.width) | (y > photo.height)).any(axis=1))


def _rounded(point: complex) -> Point:
    return round(float(point.real), 1), round(float(point.imag), 1)
