"""The classifier: a network that says what is in the middle of a crop, and how it sits."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.networks.runtime import shipped
from vision.pose import Numbers, Points, Poses, as_points

# Where each answer is in the network's output. Lengths are in the edges that the crop was cut for.
KIND = slice(0, 14)  # a score for each of KINDS, and last for no cube at all
FACE = slice(14, 20)
SHIFT = slice(20, 22)  # from the crop's middle to the cube's
GROWTH = slice(22, 23)  # the log of its edge
TURN = slice(23, 25)  # four times its angle, because a quarter turn changes nothing
SQUASH = slice(25, 27)
LEAN = slice(27, 29)
LIGHT = slice(29, 32)  # log RGB gains, against white light and a good exposure
LIGHT_DOUBT = slice(32, 33)  # the log of how far off the light's colour may be
LOOK = slice(33, 64)  # points the same way for pieces that look alike, whatever their kind

BATCH = 32  # crops; more would only take more memory
BEYOND_DOUBT = 0.97  # the chance of a kind, past which more looks change nothing


@dataclass(frozen=True, eq=False)
class Predictions:
    """What the classifier makes of some crops, one row each."""

    raw: Numbers

    def __getitem__(self, chosen: np.ndarray) -> "Predictions":
        return Predictions(self.raw[chosen])

    @property
    def is_cube(self) -> Numbers:
        return 1 - softmax(self.raw[:, KIND])[:, -1]

    @property
    def kinds(self) -> Numbers:
        """The chance of each of KINDS, given that there is a cube."""
        return softmax(self.raw[:, KIND][:, :-1])

    @property
    def faces(self) -> Numbers:
        return softmax(self.raw[:, FACE])

    @property
    def light(self) -> Numbers:
        return self.raw[:, LIGHT]

    @property
    def light_weights(self) -> Numbers:
        """How much each cube says of the light: about 1 for a clue as good as most."""
        return np.asarray(np.exp(-2 * self.raw[:, LIGHT_DOUBT][:, 0].clip(-1, 3)))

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
    answers = [shipped("classifier")(crops[i : i + BATCH]) for i in range(0, len(crops), BATCH)]
    return Predictions(np.vstack([np.empty((0, LOOK.stop), np.float32), *answers]))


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
