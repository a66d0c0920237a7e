"""The thresholds by which spots are kept or dropped."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.changes import Labelled
from benchmarks.fit.costs import FALSE_CUBE, MISFOUND, QUESTION
from benchmarks.fit.readings import all_photos
from benchmarks.fit.rehearsal import rehearsed
from benchmarks.fit.search import Losses, Problem, Thresholds
from benchmarks.grading import grade
from scoring.cubes import KINDS, Kind, Table
from vision.detections import Detections
from vision.photo.crops import Pyramid
from vision.stages.detect import Searching, detect
from vision.stages.locate import Parting, locate
from vision.stages.report import as_cubes
from vision.stages.verify import Keeping, verify

SEARCHING = {
    "least_score": (-0.5, -1, -1.5, -2, -2.5),
    "convincing_score": (inf, 0.3, -0.2, -0.7),
    "least_edge": (0, 9, 10.5, 12),
    "most_edge": (inf, 24, 21, 18),
    "alike_in_size": (inf, 2.2, 1.7, 1.4),
}
KEEPING = {
    "hopeless": (inf, -2.5, -3.5, -4.5),
    "plausible": (0, -1, -1.5, -2, -2.5),
    "firm": (-inf, 1.75, 2, 2.5, 3),
}
PARTING = {
    "top_face": (0, 0.6, 0.7, 0.8),
    "flush": (0, 0.8, 0.85, 0.9),
    "largest": (inf, 6, 4, 3),
}

Stage = Callable[[Pyramid, Detections], Detections]


def searching(photos: Path) -> Problem[Searching]:
    return Thresholds(Searching, SEARCHING, _losses(photos, done=0), MISFOUND)


def keeping(photos: Path) -> Problem[Keeping]:
    return Thresholds(Keeping, KEEPING, _losses(photos, done=1), MISFOUND)


def parting(photos: Path) -> Problem[Parting]:
    return Thresholds(Parting, PARTING, _losses(photos, done=2), MISFOUND)


_STAGES: list[Stage] = [lambda picture, _: detect(picture), verify, locate]


@dataclass(frozen=True, eq=False)
class Example:
    labelled: Labelled
    picture: Pyramid
    spots: Detections

    def through(self, stages: list[Stage]) -> "Example":
        spots = self.spots
        for stage in stages:
            spots = stage(self.picture, spots)
        return replace(self, spots=spots)

    def cost(self) -> float:
        (photo, labels), certain = self.labelled, np.zeros(len(self.spots), int)
        kinds = np.eye(len(KINDS))[certain + KINDS.index(Kind.UNKNOWN)]
        cubes = as_cubes(replace(self.spots, kinds=kinds, sizes=np.eye(1)[certain]), photo)
        places = [replace(label, kind=None, size=None, face=None) for label in labels]
        counts = grade(places, Table(cubes)).counts
        return (
            QUESTION * counts["unsure"] + FALSE_CUBE * counts["false"] + MISFOUND * counts["silent"]
        )


def _losses(photos: Path, done: int) -> Losses[Any]:
    """So many stages are `done` once, since the terms are a later one's."""

    def examples() -> Iterator[tuple[str, Example]]:
        none = Detections.at(np.zeros(0, complex), np.zeros(0), np.zeros(0))
        for source, each in all_photos(photos):
            yield source, Example(each, Pyramid(each[0].pixels), none).through(_STAGES[:done])

    return rehearsed(examples(), lambda each: each.through(_STAGES[done:]).cost())
