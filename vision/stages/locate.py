"""Centres a crop on each cube, since the detector places them only roughly."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vision.detections import Detections, non_max_suppression
from vision.networks.classifier import predict
from vision.photo.crops import Pyramid

INSIDE = 0.45  # edges from a cube's middle


def locate(picture: Pyramid, cubes: Detections) -> Detections:
    """The cubes from the top down, each once, with their crops."""
    poses = predict(picture.crops(cubes.centre, cubes.edge)).poses(cubes.centre, cubes.edge)
    cubes = replace(cubes, centre=poses.centre, edge=poses.edge, poses=poses)
    cubes = cubes[non_max_suppression(cubes.centre, cubes.edge, cubes.presence)]
    cubes = cubes[~_overlaid(cubes)]
    cubes = cubes[np.argsort(cubes.centre.imag, kind="stable")]
    return replace(cubes, crops=picture.crops(cubes.centre, cubes.edge))


def _overlaid(cubes: Detections) -> NDArray[np.bool_]:
    """Whether each lies in a likelier cube, as a pip does, or round one, as a card does."""
    reach = INSIDE * np.maximum(cubes.edge[:, None], cubes.edge)
    nested = abs(cubes.centre[:, None] - cubes.centre) < reach
    return np.asarray((nested & (cubes.presence[:, None] < cubes.presence)).any(axis=1))
