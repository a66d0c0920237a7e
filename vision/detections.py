"""The one type that the stages pass on."""

import math
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import KINDS, SURE_ENOUGH
from vision.photo import Pixels
from vision.pose import Numbers, Points, Poses

SAME_CUBE = 0.55  # edges; the middles of two cubes are never this close, even seen at a slant


@dataclass(frozen=True, eq=False)
class Detections:
    """Possible cubes, one row each, in pixels of the decoded photo.

    A field is neutral, or has no columns, until its stage has filled it.
    """

    centre: Points  # of the square that a crop is cut around
    edge: Numbers
    score: Numbers  # the detector's log odds of a cube
    presence: Numbers  # the chance that it is a cube at all
    crops: Pixels  # the classifier's crop, as photographed
    light: Numbers  # log RGB gains, against white light and a good exposure
    saturation: Numbers  # a log gain, against true colours
    veil: Numbers  # the sRGB level, from 0 to 1, to which glare has lifted black
    poses: Poses
    kinds: Numbers  # the chance of each of KINDS, if it is a cube
    alone: Numbers  # the same by the classifier alone, with no prior and no other cube's vote
    faces: Numbers  # the chance of each top face, from 1 to 6, if it is a chest
    looks: Numbers  # unit vectors that point the same way for pieces that look alike
    any_size: NDArray[np.bool_]  # for each of KINDS, whether a stand-in of any size may play it
    doubted: NDArray[np.bool_]  # it stays unsure, however likely its kind
    sizes: Numbers  # the chance of each of SIZES, if it is of its likeliest kind

    @classmethod
    def at(cls, centre: Points, edge: Numbers, score: Numbers) -> "Detections":
        """Places of which nothing more is known."""
        count = len(centre)
        unknown, flat = np.empty((count, 0)), np.zeros(count, complex)
        return cls(
            centre,
            edge,
            score,
            presence=sigmoid(score),
            crops=np.empty((count, 0, 0, 3), np.uint8),
            light=np.zeros((count, 3)),
            saturation=np.zeros(count),
            veil=np.zeros(count),
            poses=Poses(centre, edge.astype(complex), flat, flat),
            kinds=unknown,
            alone=unknown,
            faces=unknown,
            looks=unknown,
            any_size=np.zeros((count, len(KINDS)), bool),
            doubted=np.zeros(count, bool),
            sizes=unknown,
        )

    @classmethod
    def joined(cls, parts: list["Detections"]) -> "Detections":
        """The places of several lots."""
        columns = zip(*((part.centre, part.edge, part.score) for part in parts), strict=True)
        return cls.at(*map(np.concatenate, columns))

    @property
    def confidence(self) -> Numbers:
        """The chance that each is a cube, and of its likeliest kind."""
        most = np.where(self.doubted, SURE_ENOUGH - 0.01, 1)
        return np.asarray(np.minimum(self.kinds.max(axis=1, initial=0) * self.presence, most))

    def __len__(self) -> int:
        return len(self.centre)

    def __getitem__(self, chosen: NDArray[Any] | slice) -> "Detections":
        return Detections(*(getattr(self, field.name)[chosen] for field in fields(self)))


def non_max_suppression(
    centres: Points, edges: Numbers, scores: Numbers, within: float = math.inf
) -> NDArray[np.int_]:
    """The indices of the cubes that repeat no better one, best first.

    Only cubes whose edges are `within` that factor of each other can repeat each other.
    """
    order = np.argsort(-scores, kind="stable")
    centres, edges = centres[order], edges[order]
    kept = np.ones(len(order), bool)
    for best in range(len(order)):
        if kept[best]:
            rest = slice(best + 1, None)
            small, large = (each(edges[rest], edges[best]) for each in (np.minimum, np.maximum))
            apart = abs(centres[rest] - centres[best]) > SAME_CUBE * small
            kept[rest] &= apart | (large > within * small)
    return order[kept]


def sigmoid(log_odds: Numbers | float) -> Numbers:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))
