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

BEYOND_DOUBT = 0.97  # the certainty past which more looks change nothing
# The eight ways round: quarter turns, and whether it is then mirrored from top to bottom.
_VIEWS = [(turns, mirrored) for mirrored in (False, True) for turns in (0, 2, 1, 3)]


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
    """The mean over each crop and its half turn, or all eight ways round if those leave a doubt."""
    raw = _mean_of_views(crops, _VIEWS[:2])
    doubtful = Predictions(raw).certainty < BEYOND_DOUBT
    raw[doubtful] = (raw[doubtful] + 3 * _mean_of_views(crops[doubtful], _VIEWS[2:])) / 4
    return Predictions(raw)


def _mean_of_views(crops: NDArray[Any], views: list[tuple[int, bool]]) -> Numbers:
    seen = [np.rot90(crops, turns, (1, 2))[:, :: -1 if flip else 1] for turns, flip in views]
    answers = predict(np.concatenate(seen)).raw.reshape(len(views), len(crops), LOOK.stop)
    for raw, (turns, flip) in zip(answers, views, strict=True):
        for part, times_its_angle in ((SHIFT, 1), (LEAN, 1), (SQUASH, 2), (TURN, 4)):
            points = as_points(raw[:, part] * (1, -1 if flip else 1)) * 1j ** (
                turns * times_its_angle
            )
            raw[:, part] = np.column_stack([points.real, points.imag])
    return np.asarray(answers.mean(axis=0))


def softmax(scores: Numbers) -> Numbers:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
