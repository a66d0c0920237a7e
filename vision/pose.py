"""How cubes sit in a picture. Points and directions are complex numbers, x + iy, in pixels."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complexfloating[Any, Any]]
Numbers = NDArray[np.floating[Any]]

_SQUARE = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) / 2


@dataclass(frozen=True, eq=False)
class Poses:
    """One entry per cube in each array.

    `side` runs along one side of the base as it would look without foreshortening. `squash` is
    that foreshortening: the offset u is seen at u + squash × conj(u). `lean` leads from the
    middle of the cube to the middle of its base, in edges.
    """

    centre: Points
    side: Points
    squash: Points
    lean: Points

    @classmethod
    def of_bases(cls, centre: Points, bases: Points) -> "Poses":
        """From each cube's middle and the four corners of its base, in order."""
        first, second = (
            (bases[:, i] - bases[:, 0] + bases[:, 2] - bases[:, 4 - i]) / 2 for i in (1, 3)
        )
        second = second * np.sign((first.conj() * second).imag)
        side = (first - 1j * second) / 2
        squash = (first + 1j * second) / 2 / side.conj()
        return cls(centre, side, squash, (bases.mean(axis=1) - centre) / abs(side))

    @property
    def edge(self) -> Numbers:
        return np.abs(self.side)

    @property
    def bases(self) -> Points:
        """The four corners of each cube's base."""
        square = self.side[:, None] * _SQUARE
        middle = self.centre + self.lean * self.edge
        return np.asarray(middle[:, None] + square + self.squash[:, None] * square.conj())

    def __len__(self) -> int:
        return len(self.centre)

    def __getitem__(self, chosen: NDArray[Any] | slice) -> "Poses":
        return Poses(*(getattr(self, field.name)[chosen] for field in fields(self)))


def as_points(pairs: NDArray[Any]) -> Points:
    """Arrays whose last axis is x, y as complex numbers."""
    return np.asarray(pairs[..., 0] + 1j * pairs[..., 1])
