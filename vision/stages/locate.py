"""Centres a crop on each cube, since the detector places them only roughly."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vision.detections import Detections, non_max_suppression
from vision.networks.classifier import predict
from vision.photo.crops import Pyramid

TOP_FACE = 0.7  # edges; a slanted cube's top passes for another of its kind this near it
LARGEST = 4.0  # usual edges: a dragon near the lens is less, and a card more
FEWEST_FOR_SCALE = 6  # cubes


def locate(picture: Pyramid, cubes: Detections) -> Detections:
    """The cubes from the top down, each once, with their crops."""
    predictions = predict(picture.crops(cubes.centre, cubes.edge))
    poses = predictions.poses(cubes.centre, cubes.edge)
    cubes = replace(cubes, centre=poses.centre, edge=poses.edge, poses=poses)
    kept = np.flatnonzero(~_outsized(cubes))
    kept = kept[non_max_suppression(cubes.centre[kept], cubes.edge[kept], cubes.presence[kept])]
    kept = kept[~_repeats(cubes[kept], predictions.kinds[kept].argmax(axis=1))]
    cubes = cubes[kept[np.argsort(cubes.centre[kept].imag, kind="stable")]]
    return replace(cubes, crops=picture.crops(cubes.centre, cubes.edge))


def _outsized(cubes: Detections) -> NDArray[np.bool_]:
    usual = np.median(cubes.edge) if len(cubes) >= FEWEST_FOR_SCALE else np.inf
    return np.asarray(cubes.edge > LARGEST * usual)


def _repeats(cubes: Detections, kinds: NDArray[np.int_]) -> NDArray[np.bool_]:
    """Whether each lies in or round a likelier cube, as a pip or a tile does, or is its top."""
    gaps = abs(cubes.centre[:, None] - cubes.centre)
    small, large = (each(cubes.edge[:, None], cubes.edge) for each in (np.minimum, np.maximum))
    same = (gaps < large / 2) | ((kinds[:, None] == kinds) & (gaps < TOP_FACE * small))
    return np.asarray((same & (cubes.presence[:, None] < cubes.presence)).any(axis=1))
