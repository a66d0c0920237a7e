"""The classifier: a network that says which cube is in a crop, how it sits and how it is lit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.networks.runtime import shipped
from vision.pose import Numbers, Points, Poses, as_points

# Where each answer is in the network's output. Lengths are in the edges that the crop was cut for.
KIND = slice(0, 13)  # a score for each of KINDS
FACE = slice(13, 19)
SHIFT = slice(19, 21)  # from the crop's middle to the cube's
GROWTH = slice(21, 22)  # the log of its edge
TURN = slice(22, 24)  # four times its angle, because a quarter turn changes nothing
SQUASH = slice(24, 26)
LEAN = slice(26, 28)
LIGHT = slice(28, 31)  # log RGB gains, against white light and a good exposure
LIGHT_DOUBT = 31  # the log of how far off the light's colour may be
SATURATION = 32  # a log gain
VEIL = 33  # the sRGB level, from 0 to 1, to which glare has lifted black
LOOK = slice(34, 66)  # points the same way for pieces that look alike, whatever their kind

BEYOND_DOUBT = 0.97  # the chance of a kind, past which more looks change nothing


@dataclass(frozen=True, eq=False)
class Predictions:
    """What the classifier makes of some crops, one row each."""

    raw: Numbers

    def __getitem__(self, chosen: np.ndarray) -> "Predictions":
        return Predictions(self.raw[chosen])

    @property
    def kinds(self) -> Numbers:
        return softmax(self.raw[:, KIND])

    @property
    def faces(self) -> Numbers:
        return softmax(self.raw[:, FACE])

    @property
    def light(self) -> Numbers:
        return self.raw[:, LIGHT]

    @property
    def light_weights(self) -> Numbers:
        """How much each cube says of the light: about 1 for a clue as good as most."""
        return np.asarray(np.exp(-2 * self.raw[:, LIGHT_DOUBT].clip(-1, 3)))

    @property
    def saturation(self) -> Numbers:
        return self.raw[:, SATURATION]

    @property
    def veil(self) -> Numbers:
        return self.raw[:, VEIL]

    @property
    def looks(self) -> Numbers:
        looks = self.raw[:, LOOK]
        return np.asarray(looks / np.linalg.norm(looks, axis=1, keepdims=True))

    def poses(self, centres: Points, edges: Numbers) -> Poses:
        """The cubes' poses, given where and for what edge their crops were cut."""
        shift, turn, squash, lean = (as_points(self.raw[:, s]) for s in (SHIFT, TURN, SQUASH, LEAN))
        side = edges * np.exp(self.raw[:, GROWTH][:, 0] + 0.25j * np.angle(turn))
        return Poses(centres + shift * edges, side.astype(complex), squash, lean)


def predict(crops: NDArray[Any]) -> Predictions:
    return Predictions(shipped("classifier")(crops))


def flip_averaged(crops: NDArray[Any]) -> Predictions:
    """The mean over each crop and its half turn, and over their mirror images if in doubt."""
    raw = _mean_of_mirrors(crops, [(1, 1), (-1, -1)])
    doubtful = softmax(raw[:, KIND]).max(axis=1) < BEYOND_DOUBT
    raw[doubtful] = (raw[doubtful] + _mean_of_mirrors(crops[doubtful], [(-1, 1), (1, -1)])) / 2
    return Predictions(raw)


def _mean_of_mirrors(crops: NDArray[Any], mirrors: list[tuple[int, int]]) -> Numbers:
    raw = predict(np.concatenate([crops[:, ::down, ::across] for across, down in mirrors])).raw
    views = raw.reshape(len(mirrors), len(crops), LOOK.stop)
    for view, (across, down) in zip(views, mirrors, strict=True):
        for direction in (SHIFT, LEAN):
            view[:, direction] *= (across, down)
        for doubled_angle in (TURN, SQUASH):
            view[:, doubled_angle] *= (1, across * down)
    return np.asarray(views.mean(axis=0))


def softmax(scores: Numbers) -> Numbers:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
