"""The terms of "which kind": those of the light, and those of the names under it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.fit.readings import Found, by_source, game_cubes
from benchmarks.fit.rehearsal import rehearsed
from benchmarks.fit.search import Problem, Thresholds, Weights
from calibration.likeness import as_chances
from scoring.cubes import KINDS
from vision.pose import Numbers
from vision.stages.classify import Naming, classify, named, top_colours
from vision.stages.sizes import measure_sizes
from vision.stages.white_balance import Lighting, balanced, white_balance

LIGHTING = {
    "evenness": (1e9, 6, 2, 0.7),
    "settled": (np.inf, 0.5, 0.3, 0.15),
}
NEUTRAL = Naming(stranger=0, redness=1.5, blueness=1.5, brightness=0, black=2)
SPREAD = Naming(stranger=3, redness=1, blueness=1, brightness=1, black=1)
STASH = 7  # cubes
LEAST_GAIN = 0.3  # in log loss


@dataclass(frozen=True, eq=False)
class Example:
    found: Found
    colours: Numbers
    by_size: Numbers  # by which the next stage multiplies the chance of each kind

    def loss(self, terms: Naming) -> float:
        chances = named(self.found.cubes.alone, self.colours, terms)
        return log_loss(self.found, as_chances(chances * self.by_size))


def lighting(photos: Path) -> Problem[Lighting]:
    def loss(found: Found) -> float:
        return log_loss(found, classified(found).cubes.kinds)

    return Thresholds(Lighting, LIGHTING, rehearsed(with_stashes(photos), loss), LEAST_GAIN)


def naming(photos: Path) -> Problem[Naming]:
    examples = []
    for source, found in game_cubes(photos):
        found = classified(found)
        cubes = found.cubes
        by_size = measure_sizes(cubes).kinds / cubes.kinds
        example = Example(found, top_colours(balanced(cubes)), by_size)
        examples.append((source, example))
    return Weights(NEUTRAL, SPREAD, by_source(examples, Example.loss))


def classified(found: Found) -> Found:
    return replace(found, cubes=classify(white_balance(found.cubes)))


def with_stashes(photos: Path) -> Iterator[tuple[str, Found]]:
    """Each photo's cubes, and then a few of them that lie together, as if alone in a photo."""
    rng = np.random.default_rng(0)
    for source, found in game_cubes(photos):
        centres = found.cubes.centre
        few = np.argsort(abs(centres - rng.choice(centres)))[:STASH].tolist()
        labels = {new: found.labels[old] for new, old in enumerate(few) if old in found.labels}
        yield source, found
        yield source, Found(found.cubes[np.array(few)], labels, found.worth)


def log_loss(found: Found, kinds: Numbers) -> float:
    right = [kinds[at, KINDS.index(label.kind)] for at, label in found.labels.items() if label.kind]
    return -found.worth * float(np.log(right).sum())
