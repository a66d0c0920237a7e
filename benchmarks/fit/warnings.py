"""The limits past which a photo is called flawed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.changes import CHANGES, HARSH, MILD, Change, Labelled, lit, softened
from benchmarks.fit.costs import SECOND_WARNING, WARNING_WITHHELD
from benchmarks.fit.readings import by_source, game_photos, renders
from benchmarks.fit.search import Problem, Thresholds
from benchmarks.split import OTHERS, Part, photos_in, source_of
from scoring.cubes import KINDS, Kind
from vision.detections import sigmoid
from vision.photo.crops import Pyramid
from vision.pipeline import find_cubes, name_cubes
from vision.stages.quality import TOO_STEEP, Tolerating, severities
from vision.stages.signs import Signs
from vision.trend import FEWEST_TO_FIT

_RANGES = {
    "highlights": (20, 120),
    "highlights_if_grainy": (100, 250),
    "grain": (8, 0.5),
    "smear": (1, 0.5),
    "contrast": (2, 30),
    "glare": (0.5, 0.08),
    "colourfulness": (1, 8),
    "doubts": (1, 0.06),
}
CHOICES = {name: np.geomspace(*ends, 31).round(3).tolist() for name, ends in _RANGES.items()}
MARGIN = 0.07  # a log ratio: a photo counts as half wrong at its limit, and less with each of these
SPOILT_WORTH = 0.2  # photos, since it is a copy of one
_SPOILS: list[tuple[Change, str | None]] = [
    *((change, None) for name, change in (CHANGES | MILD).items() if name != "soft"),
    *HARSH.values(),
    (partial(softened, 3.5), "blurred"),
    (partial(softened, 14), "blurred"),
    (partial(lit, (0.025, 0.025, 0.025)), "too_dark"),
]


@dataclass(frozen=True, eq=False)
class Example:
    signs: Signs
    warning: str | None
    worth: float

    def loss(self, limits: Tolerating) -> float:
        """The cost of the warnings that are wrongly given or withheld."""
        found = severities(self.signs, limits)
        over = np.log(np.clip(list(found.values()), 0.1, 10))
        wanted = np.array([notice.code == self.warning for notice in found])
        wrong = sigmoid(np.where(wanted, -over, over) / MARGIN)
        needless = 1 if self.warning is None else SECOND_WARNING
        return self.worth * float(wrong @ np.where(wanted, WARNING_WITHHELD, needless))


def warnings(photos: Path) -> Problem[Tolerating]:
    examples = []
    for source, (photo, _), warning, worth in _photos(photos):
        cubes = name_cubes(find_cubes(Pyramid(photo.pixels)))
        examples.append((source, Example(Signs(photo, cubes), warning, worth)))
        if warning is None and len(cubes):  # A few cubes of one drab kind are no flaw.
            pillars = cubes[cubes.kinds.argmax(axis=1) == KINDS.index(Kind.PILLAR)]
            if len(pillars) >= FEWEST_TO_FIT:
                examples.append((source, Example(Signs(photo, pillars), None, worth)))
    return Thresholds(Tolerating, CHOICES, by_source(examples, Example.loss), least_gain=0.001)


def _photos(photos: Path) -> Iterator[tuple[str, Labelled, str | None, float]]:
    """Each with its rightful warning and its worth. Every second table is spoilt in every way."""
    tables = [each for each in (*game_photos(photos, []), *renders()) if each[1][1]]
    for place, (source, labelled) in enumerate(tables):
        yield source, labelled, None, 1
        for change, warning in () if place % 2 else _SPOILS:
            yield source, change(labelled), warning, SPOILT_WORTH
    for folder in OTHERS:
        for name, labelled in photos_in(photos / folder, Part.CHOOSING).items():
            group = json.loads((photos / folder / f"{name}.json").read_bytes()).get("group")
            if group != "heap":  # which may be steep too
                yield source_of(name), labelled, TOO_STEEP.code if group == "steep" else None, 1
