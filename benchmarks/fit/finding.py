"""The terms of "cube or not"."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.changes import Labelled
from benchmarks.fit.readings import all_photos, by_source, kept
from benchmarks.fit.search import Problem, Weights
from vision.detections import sigmoid
from vision.networks import second_opinion
from vision.photo.crops import Pyramid
from vision.pose import Numbers
from vision.stages.detect import detect
from vision.stages.verify import Evidence, Finding

NEUTRAL = Finding._make([0.0] * 12)._replace(most_alike=3, least_alike=-1.6, least_lookalikes=0.7)
SPREAD = Finding._make([2.0] * 9 + [0.3] * 3)  # the last three only shape the counts
# The verifier's log odds beyond which no term could make a spot worth a second opinion.
HOPELESS = -4.5
MISLABELLED = 0.005  # the chance that a label or its spot is wrong, so that none can lead the fit


@dataclass(frozen=True, eq=False)
class Example:
    evidence: Evidence
    second: Numbers
    cubes: NDArray[np.bool_]  # the best spot on each cube
    false: NDArray[np.bool_]  # the spots on no cube


def finding(photos: Path) -> Problem[Finding]:
    def read() -> list[tuple[str, Example]]:
        return [(source, _example(each)) for source, each in all_photos(photos)]

    return Weights(NEUTRAL, SPREAD, by_source(kept("spots", read, ["Searching"]), _loss))


def _example(labelled: Labelled) -> Example:
    photo, labels = labelled
    picture = Pyramid(photo.pixels)
    evidence = Evidence.of(picture, detect(picture))
    spots, second = evidence.spots, np.full(len(evidence.spots), np.nan)
    if (hopeful := evidence.verified > HOPELESS).any():
        if (answers := second_opinion.log_odds(evidence.crops[hopeful])) is None:
            raise RuntimeError("Fitting needs DINOv2: run lootlens download.")
        second[hopeful] = answers
    cubes, false = np.zeros(len(spots), bool), np.ones(len(spots), bool)
    for label in labels:
        gaps = abs(spots.centre * photo.scale - complex(label.x, label.y)) / label.radius
        false &= gaps > 1
        if not label.cut and (near := (gaps <= 1) & ~cubes).any():
            cubes[np.where(near, 2 * spots.score + evidence.verified, -np.inf).argmax()] = True
    return Example(replace(evidence, crops=evidence.crops[:0]), second, cubes, false)


def _loss(example: Example, terms: Finding) -> float:
    """The mean of that with second opinions and that without, since a reading has some of each."""
    total = 0.0
    for second in (example.second, example.second * np.nan):
        log_odds = example.evidence.log_odds(terms, second)
        chances = sigmoid(np.append(log_odds[example.cubes], -log_odds[example.false]))
        total -= np.log(chances + MISLABELLED * (1 - chances)).sum()
    return total / 2
