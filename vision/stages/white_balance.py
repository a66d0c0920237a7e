"""A photo has one light. Cubes whose true colours are known give it away."""

from dataclasses import dataclass, field

import numpy as np

from scoring.cubes import KINDS, Kind
from vision.networks.classifier import BATCH, Predictions, predict
from vision.photo import Pixels
from vision.photo.crops import relit
from vision.pose import Numbers

# How many cubes' worth of belief that the light is white, so that a few cannot swing it far.
WHITE_LIGHT_PRIOR = 1.5
SETTLED = 0.3  # log gain; a milder cast comes off in one round, and more would only add bias
MOST_ROUNDS = 4
SHORTFALL = 0.35  # of a cast: what is left when the classifier no longer sees one, in real photos
# A stranger may be of any colour, and a pillar in warm light is as gold in white light.
_POOR_WITNESSES = {Kind.UNKNOWN: 0, Kind.PILLAR: 0.2, Kind.GOLD: 0.2}
_WITNESSES = np.array([_POOR_WITNESSES.get(kind, 1) for kind in KINDS])


@dataclass(frozen=True, eq=False)
class Lighting:
    """How to treat a photo's light: whether it is `judged` from the cubes, and what to add."""

    judged: bool = True
    nudge: Numbers = field(default_factory=lambda: np.zeros(3))

    def on(self, crops: Pixels, predictions: Predictions) -> Numbers:
        return self.nudge + shared_light(crops, predictions) if self.judged else self.nudge


def shared_light(crops: Pixels, predictions: Predictions) -> Numbers:
    """Log RGB gains of the light on these cubes, given the predictions for them as they are.

    The classifier hedges towards white, so a strong cast comes off in several rounds.
    """
    light = step = _estimate(predictions)
    some = crops[np.linspace(0, len(crops) - 1, min(len(crops), BATCH)).astype(int)]
    for _ in range(MOST_ROUNDS):
        if np.ptp(step) < SETTLED:
            break
        step = _estimate(predict(relit(some, -light)))
        light = light + step
    return np.asarray(light + SHORTFALL * (light - light.mean()))


def _estimate(predictions: Predictions) -> Numbers:
    weights = predictions.light_weights * (predictions.kinds @ _WITNESSES)
    return np.asarray(weights @ predictions.light / (weights.sum() + WHITE_LIGHT_PRIOR))
