"""A profile: examples of what each kind looks like in one player's set and light.

It keeps pictures and not a network's features, so it still works after retraining.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import Kind

SAMPLE_SIDE = 64  # pixels
SAMPLE_SPAN = 2.8  # edges, which leaves room for a network that looks wider than today's


@dataclass(frozen=True, eq=False)
class Sample:
    """One cube in the middle of a square of sRGB pixels (rows, columns, RGB; 0 to 255).

    A sample that came from a correction `in_play` may be a slip of the thumb, so alone it never
    outweighs what was taught on purpose.
    """

    kind: Kind
    pixels: NDArray[np.uint8]
    in_play: bool = False


@dataclass(frozen=True, eq=False)
class Profile:
    samples: tuple[Sample, ...]

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kinds that it has an example of."""
        taught = {sample.kind for sample in self.samples}
        return tuple(kind for kind in Kind if kind in taught)
