"""Judges a photo's light and colour from its cubes, whose true colours are known."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scoring.cubes import KINDS, Kind
from vision.detections import Detections
from vision.networks.classifier import Predictions, predict
from vision.networks.terms import fitted
from vision.photo import Pixels
from vision.photo.crops import relit, resaturated
from vision.pose import Numbers
from vision.trend import fit, trend_terms

MOST_ROUNDS = 4  # each takes off at least half of a cast
_WITNESSES = np.array([kind is not Kind.UNKNOWN for kind in KINDS])  # strangers have any colour


class Lighting(NamedTuple):
    evenness: float  # cubes' worth of belief that the light does not change across the table
    settled: float  # a log gain; a milder cast comes off in one round, and more would add bias


def white_balance(cubes: Detections) -> Detections:
    """The cubes with the light on each, which may change across the table."""
    terms, predictions = fitted(Lighting), predict(cubes.crops)
    weights = predictions.kinds @ _WITNESSES
    saturation = _mean(predictions.saturation, weights)
    light, places = _shared_light(cubes.crops, predictions, terms), trend_terms(cubes.poses)
    slopes = fit(places, predictions.light, _weights(predictions) + 1e-6, terms.evenness)[1:]
    return replace(
        cubes,
        light=light + places[:, 1:] @ (slopes - slopes.mean(axis=1, keepdims=True)),
        saturation=np.full(len(cubes), saturation),
        veil=predictions.veil,
    )


def balanced(cubes: Detections) -> Numbers:
    """Their crops in true colours under white light."""
    # The light was judged on the crops as they are, and a change of saturation would change it.
    return resaturated(relit(cubes.crops, -cubes.light), -cubes.saturation)


def _shared_light(crops: Pixels, predictions: Predictions, terms: Lighting) -> Numbers:
    """Log RGB gains of the light on these cubes, given the predictions for them as they are.

    The classifier hedges towards white, so a strong cast comes off in several rounds.
    """
    light = step = _estimate(predictions)
    some = crops[np.linspace(0, len(crops) - 1, min(len(crops), 32)).astype(int)]
    for _ in range(MOST_ROUNDS):
        if np.ptp(step) < terms.settled:
            break
        step = _estimate(predict(relit(some, -light)))
        light = light + step
    return light


def _estimate(predictions: Predictions) -> Numbers:
    return _mean(predictions.light, _weights(predictions))


def _mean(gains: Numbers, weights: Numbers) -> Numbers:
    """With one more cube that saw nothing amiss, so that a photo of strangers is left as it is."""
    return np.asarray(weights @ gains / (weights.sum() + 1))


def _weights(predictions: Predictions) -> Numbers:
    return np.asarray(predictions.light_weights * (predictions.kinds @ _WITNESSES))
