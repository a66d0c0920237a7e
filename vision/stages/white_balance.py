"""Judges a photo's light and colour from its cubes, whose true colours are known."""

from dataclasses import replace

import numpy as np

from scoring.cubes import KINDS, Kind
from vision.detections import Detections
from vision.networks.classifier import Predictions, predict
from vision.photo import Pixels
from vision.photo.crops import relit, resaturated
from vision.pose import Numbers
from vision.trend import fit, trend_terms

# How many cubes' worth of belief that the light is white, so that a few cannot swing it far.
WHITE_LIGHT_PRIOR = 1.5
SETTLED = 0.3  # log gain; a milder cast comes off in one round, and more would only add bias
MOST_ROUNDS = 4
STIFFNESS = 2.0  # cubes' worth of belief that the light is the same across the table
SATURATION_GAIN = 2.0  # the classifier hedges, and tells only half of it
_WITNESSES = np.array([kind is not Kind.UNKNOWN for kind in KINDS])  # strangers have any colour


def white_balance(cubes: Detections) -> Detections:
    """The cubes with the light on each, which may change across the table."""
    predictions = predict(cubes.crops)
    weights = predictions.kinds @ _WITNESSES
    saturation = (
        SATURATION_GAIN * weights @ predictions.saturation / (weights.sum() + WHITE_LIGHT_PRIOR)
    )
    light = shared_light(cubes.crops, predictions)
    terms = trend_terms(cubes.poses)
    slopes = fit(terms, predictions.light, _weights(predictions) + 1e-6, STIFFNESS)[1:]
    return replace(
        cubes,
        light=light + terms[:, 1:] @ (slopes - slopes.mean(axis=1, keepdims=True)),
        saturation=np.full(len(cubes), saturation),
        veil=predictions.veil,
    )


def balanced(cubes: Detections) -> Numbers:
    """Their crops in true colours under white light."""
    # The light was judged on the crops as they are, and a change of saturation would change it.
    return resaturated(relit(cubes.crops, -cubes.light), -cubes.saturation)


def shared_light(crops: Pixels, predictions: Predictions) -> Numbers:
    """Log RGB gains of the light on these cubes, given the predictions for them as they are.

    The classifier hedges towards white, so a strong cast comes off in several rounds.
    """
    light = step = _estimate(predictions)
    some = crops[np.linspace(0, len(crops) - 1, min(len(crops), 32)).astype(int)]
    for _ in range(MOST_ROUNDS):
        if np.ptp(step) < SETTLED:
            break
        step = _estimate(predict(relit(some, -light)))
        light = light + step
    return light


def _estimate(predictions: Predictions) -> Numbers:
    weights = _weights(predictions)
    return np.asarray(weights @ predictions.light / (weights.sum() + WHITE_LIGHT_PRIOR))


def _weights(predictions: Predictions) -> Numbers:
    return np.asarray(predictions.light_weights * (predictions.kinds @ _WITNESSES))
