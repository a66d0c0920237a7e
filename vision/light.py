"""A photo has one light. Cubes whose true colours are known give it away."""

import numpy as np

from scoring.cubes import KINDS, Kind
from vision.crops import relit
from vision.namer import BATCH, Opinions, consult
from vision.photo import Pixels
from vision.pose import Numbers

# How many cubes' worth of belief that the light is white, so that a few cannot swing it far.
WHITE_LIGHT_PRIOR = 1.5
SETTLED = 0.06  # log gain; a smaller change of colour alters no name
MOST_ROUNDS = 4


def shared_light(crops: Pixels, opinions: Opinions) -> Numbers:
    """Log RGB gains of the light on these cubes, given the namer's opinion of them as they are.

    The namer hedges towards white, so a strong cast comes off in several rounds.
    """
    light = step = _estimate(opinions)
    some = crops[np.linspace(0, len(crops) - 1, min(len(crops), BATCH)).astype(int)]
    for _ in range(MOST_ROUNDS):
        if np.ptp(step) < SETTLED:
            break
        step = _estimate(consult(relit(some, -light)))
        light = light + step
    return light


def _estimate(opinions: Opinions) -> Numbers:
    # A stranger may be of any colour, so it says nothing of the light.
    weights = 1 - opinions.kinds[:, KINDS.index(Kind.UNKNOWN)]
    return np.asarray(weights @ opinions.light / (weights.sum() + WHITE_LIGHT_PRIOR))
