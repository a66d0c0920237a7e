"""Centres a crop on each cube, since the detector places them only roughly."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.detections import Detections, non_max_suppression
from vision.networks.classifier import predict
from vision.networks.terms import fitted
from vision.photo.crops import Pyramid
from vision.trend import FEWEST_TO_FIT


class Parting(NamedTuple):
    """In edges."""

    top_face: float  # a slanted cube's top passes for another of its kind this near it
    flush: float  # cubes that touch look no nearer, so a nearer one may be that top still
    largest: float  # a dragon near the lens is less than this many usual edges, and a card more


def locate(picture: Pyramid, cubes: Detections) -> Detections:
    """The cubes from the top down, each once, with their crops."""
    terms, predictions = fitted(Parting), predict(picture.crops(cubes.centre, cubes.edge))
    poses = predictions.poses(cubes.centre, cubes.edge)
    cubes = replace(cubes, centre=poses.centre, edge=poses.edge, poses=poses)
    usual = np.median(cubes.edge) if len(cubes) >= FEWEST_TO_FIT else np.inf
    kept = np.flatnonzero(cubes.edge <= terms.largest * usual)
    kept = kept[non_max_suppression(cubes.centre[kept], cubes.edge[kept], cubes.presence[kept])]
    kinds = predictions.kinds.argmax(axis=1)
    kept = kept[~_repeats(cubes[kept], kinds[kept], terms.top_face)]
    kept = kept[np.argsort(cubes.centre[kept].imag, kind="stable")]
    cubes, doubted = cubes[kept], _repeats(cubes[kept], kinds[kept], terms.flush)
    cubes = replace(cubes, presence=np.minimum(cubes.presence, np.where(doubted, 0.5, 1)))
    return replace(cubes, crops=picture.crops(cubes.centre, cubes.edge))


def _repeats(cubes: Detections, kinds: NDArray[np.int_], within: float) -> NDArray[np.bool_]:
    """Whether each lies in or round a likelier cube, as a pip does, or `within` edges of a twin."""
    gaps = abs(cubes.centre[:, None] - cubes.centre)
    small, large = (each(cubes.edge[:, None], cubes.edge) for each in (np.minimum, np.maximum))
    same = (gaps < large / 2) | ((kinds[:, None] == kinds) & (gaps < within * small))
    return np.asarray((same & (cubes.presence[:, None] < cubes.presence)).any(axis=1))
