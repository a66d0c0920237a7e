"""Fits calibration's constants to the classifier: `python -m benchmarks.calibration_tuning`.

It starts from today's values, and prints those to put in their place.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

from benchmarks.accuracy import FOLDER
from benchmarks.grading import paired
from benchmarks.lessons import HELD_OUT, Case, all_cases
from calibration import likeness, naming
from calibration.likeness import Features, Numbers
from scoring.cubes import KINDS
from vision.photo.crops import Pyramid
from vision.pipeline import as_table, find_cubes, name_cubes
from vision.stages.calibrate import features_of, namer_for
from vision.stages.classify import classify
from vision.stages.white_balance import white_balance

CONSTANTS = {
    **dict.fromkeys(("LOOK_WEIGHT", "HUE_WEIGHT", "BRIGHTNESS_WEIGHT"), likeness),
    **dict.fromkeys(("TWIN", "DISAGREEMENT", "STANDARD_SAY"), naming),
    **dict.fromkeys(("COMPANY", "CHOOSINESS"), naming),
}
STEPS = (1.4, 1.2, 1.1)  # by which each constant is tried larger and smaller, in turn
LEAST_GAIN = 0.01  # of the loss; a step that gains less only fits these photos
HOPELESS = 0.01  # added to each chance, so that a few wrong labels cannot lead the search


@dataclass(frozen=True)
class Question:
    """What calibration is given for one photo, and the `answers`: places in KINDS, by cube."""

    row: str
    namer: naming.Namer
    cubes: Features
    standard: Numbers
    answers: Mapping[int, int]


def questions(case: Case) -> Iterator[Question]:
    for name, (photo, labels) in case.photos.items():
        if not case.profile or name.startswith(HELD_OUT):
            continue
        found = find_cubes(Pyramid(photo.pixels))
        pairs = paired(labels, as_table(photo, name_cubes(found))).items()
        kinds = {at: labels[label].kind for label, at in pairs if not labels[label].cut}
        answers = {at: KINDS.index(kind) for at, kind in kinds.items() if kind}
        cubes = classify(white_balance(found))
        features = features_of(cubes)
        namer = namer_for(features, cubes.light, case.profile)
        yield Question(case.row, namer, features, cubes.kinds, answers)


def loss(asked: Sequence[Question]) -> float:
    """The mean log loss of a cube, with every row counting the same."""
    rows: dict[str, list[float]] = defaultdict(list)
    for each in asked:
        chances = each.namer.names(each.cubes, each.standard).chances
        rows[each.row] += [chances[answer] for answer in each.answers.items()]
    return float(np.mean([-np.log(np.add(row, HOPELESS)).mean() for row in rows.values()]))


def tune(asked: Sequence[Question]) -> float:
    """Set the constants where the loss is least, one at a time."""
    least = loss(asked)
    for step in STEPS:
        for name, module in CONSTANTS.items():
            best = start = getattr(module, name)
            for factor in (step, 1 / step):
                setattr(module, name, start * factor)
                if (tried := loss(asked)) < least - LEAST_GAIN * abs(least):
                    least, best = tried, start * factor
            setattr(module, name, best)
    return least


@click.command()
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", required=True)
@click.option("--dice", type=FOLDER, help="Tables from `python -m training.samples dice`.")
@click.option("--seeds", type=click.IntRange(1), default=4, help="Draws of teacher and hues.")
def main(photos: Path, dice: Path | None, seeds: int) -> None:
    asked = [each for case in all_cases(photos, dice, seeds) for each in questions(case)]
    print(f"Loss: {loss(asked):.3f} before, {tune(asked):.3f} after")
    for name, module in CONSTANTS.items():
        print(f"{name} = {getattr(module, name):.2g}")


if __name__ == "__main__":
    main()
