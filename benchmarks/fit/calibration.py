"""The terms of how far a profile's samples are heard."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import log
from pathlib import Path

import numpy as np

from benchmarks.fit.costs import MISNAMED, QUESTION
from benchmarks.fit.readings import by_source, kept
from benchmarks.fit.search import Problem, Weights
from benchmarks.grading import paired
from benchmarks.lessons import SETS, all_cases, read, spots_in
from benchmarks.split import Part, source_of
from calibration.likeness import Calibrating, Features, Numbers, as_chances
from calibration.naming import Namer
from calibration.profile import Profile
from scoring.cubes import KINDS, SURE_ENOUGH
from vision.detections import Detections, sigmoid
from vision.pipeline import name_cubes
from vision.stages.calibrate import features_of, namer_for

# No value of these does nothing, so the fit starts from round ones of the right size. These photos
# hold no two looks of one colour and hardly any shade, so the first five terms are held close.
# Nor do they hold enough answers in play to move the terms for those.
_ROUND_VALUES_AND_SPREADS = {
    "look": (8, 0.1),
    "hue": (8, 0.1),
    "brightness": (1.5, 0.1),
    "black": (60, 0.3),
    "grey": (0.02, 0.3),
    "company": (10, 1),
    "choosiness": (1.5, 0.5),
    "reach": (0.4, 0.5),
    "say": (4, 0.3),
    "taught_noise": (0.1, 1),
    "play_noise": (2, 0.3),
    "novelty": (0.05, 1),
    "play_novelty": (0.003, 1),
    "novelty_power": (2, 0.5),
    "claim": (3, 1),
    "taken_claim": (30, 1),
    "strange_claim": (3000, 1),
    "strange_power": (1, 0.5),
    "one_look": (4, 0.3),
    "evidence": (2, 0.5),
}
NEUTRAL = Calibrating(**{name: log(at) for name, (at, _) in _ROUND_VALUES_AND_SPREADS.items()})
SPREAD = Calibrating(**{name: spread for name, (_, spread) in _ROUND_VALUES_AND_SPREADS.items()})
SEEDS = 4
PHOTOS_A_CASE = 2
REPEATS = 30  # about how many cases show each real cube, which is evidence only once
HOPELESS = 0.001  # added to each chance, so that a few wrong labels cannot lead the search


@dataclass(frozen=True, eq=False)
class Example:
    """What calibration is given for one photo, and the `answers`: places in KINDS, by cube."""

    namer: Namer
    cubes: Features
    standard: Numbers
    answers: dict[int, int]

    def loss(self, terms: Calibrating) -> float:
        names = replace(self.namer, terms=terms).names(self.cubes, self.standard)
        chances = as_chances(names.odds)[list(self.answers)]
        right = np.eye(len(KINDS), dtype=bool)[list(self.answers.values())]
        sure = sigmoid((chances - SURE_ENOUGH) / 0.03)  # a step, but one that a fit can climb
        sure *= sigmoid(-names.rivalry[list(self.answers), None] / 0.3)
        before = self.standard[list(self.answers)].max(axis=1, keepdims=True)
        gains = _log_odds(chances) - _log_odds(before) - terms.evidence
        settled = sigmoid(gains / 0.3) * ~names.contested[list(self.answers), None]
        sure *= np.where(before < SURE_ENOUGH, settled, 1)
        costs = QUESTION * (1 - sure.sum(axis=1)).sum() + MISNAMED * sure[~right].sum()
        return float(costs - np.log(chances[right] + HOPELESS).sum()) / REPEATS


def calibration(photos: Path) -> Problem[Calibrating]:
    examples = []
    for source, profile, spots, answers in kept("lessons", lambda: list(_readings(photos))):
        cubes = name_cubes(spots)
        features = features_of(cubes)
        namer = namer_for(cubes, features, profile)
        examples.append((source, Example(namer, features, cubes.kinds, answers)))
    return Weights(NEUTRAL, SPREAD, by_source(examples, Example.loss))


def _readings(photos: Path) -> Iterator[tuple[str, Profile, Detections, dict[int, int]]]:
    rng = np.random.default_rng(0)
    for case in all_cases(photos, None, SEEDS, [at for at in SETS if at != "dice"], Part.CHOOSING):
        if not (case.profile and case.profile.samples):
            continue
        for name in rng.permutation(list(case.photos))[:PHOTOS_A_CASE]:
            photo, labels = case.photos[name]
            pairs = paired(labels, read(photo)).items()
            kinds = {at: labels[label].kind for label, at in pairs if not labels[label].cut}
            if answers := {at: KINDS.index(kind) for at, kind in kinds.items() if kind}:
                yield source_of(name), case.profile, spots_in(photo), answers


def _log_odds(chances: Numbers) -> Numbers:
    return np.asarray(np.log((chances + HOPELESS) / (1 - chances + HOPELESS)))
