"""The classifier: a network that says which cube is in a crop, how it sits and how it is lit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import KINDS, Kind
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
_NAMES = slice(KIND.start, FACE.stop)

BEYOND_DOUBT = 0.97  # the certainty past which more looks change nothing
_MIRRORS = [(1, 1), (-1, -1), (-1, 1), (1, -1)]  # across, down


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
    def certainty(self) -> Numbers:
        """The chance of the likeliest kind, or of a chest's likeliest face if that is less."""
        chests = self.kinds.argmax(axis=1) == KINDS.index(Kind.CHEST)
        faces = np.where(chests, self.faces.max(axis=1), 1)
        return np.asarray(np.minimum(self.kinds.max(axis=1), faces))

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
    """The mean over each crop and its half turn.

    A crop that leaves a doubt is seen in all eight ways round, half of them by the cross-check.
    """
    raw = _mean_of_mirrors(crops, _MIRRORS[:2])
    doubtful = Predictions(raw).certainty < BEYOND_DOUBT
    again = (raw[doubtful] + _mean_of_mirrors(crops[doubtful], _MIRRORS[2:])) / 2
    again[:, _NAMES] = (again[:, _NAMES] + _cross_checked(crops[doubtful])) / 2
    raw[doubtful] = again
    return Predictions(raw)


def _cross_checked(crops: NDArray[Any]) -> Numbers:
    """Kinds and faces by a second network, which makes other mistakes than the classifier."""
    scores = shipped("cross_check")(_mirrored(crops.transpose(0, 2, 1, 3), _MIRRORS))[:, _NAMES]
    return np.asarray(scores.reshape(len(_MIRRORS), len(crops), _NAMES.stop).mean(axis=0))


def _mirrored(crops: NDArray[Any], mirrors: list[tuple[int, int]]) -> NDArray[Any]:
    return np.concatenate([crops[:, ::down, ::across] for across, down in mirrors])


def _mean_of_mirrors(crops: NDArray[Any], mirrors: list[tuple[int, int]]) -> Numbers:
    views = predict(_mirrored(crops, mirrors)).raw.reshape(len(mirrors), len(crops), LOOK.stop)
    for view, (across, down) in zip(views, mirrors, strict=True):
        for direction in (SHIFT, LEAN):
            view[:, direction] *= (across, down)
        for doubled_angle in (TURN, SQUASH):
            view[:, doubled_angle] *= (1, across * down)
    return np.asarray(views.mean(axis=0))


def softmax(scores: Numbers) -> Numbers:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
