"""Accuracy before and after calibration: `python -m benchmarks.calibrated`."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from benchmarks.accuracy import FOLDER, photos_in
from benchmarks.changes import Change, Labelled, lit, swapped
from benchmarks.grading import paired
from benchmarks.report import Report
from calibration.profile import Profile, Sample
from vision.photo.samples import take_samples
from vision.pipeline import read_table

TEACHER = "board1"
SETS: dict[str, Change] = {
    "standard set": lambda labelled: labelled,
    "red and blue swapped": partial(swapped, (2, 1, 0)),
    "channels rotated": partial(swapped, (1, 2, 0)),
    "red and green swapped": partial(swapped, (1, 0, 2)),
    "orange lamp": partial(lit, (1.3, 0.55, 0.13)),
}


def samples_from(labelled: Labelled, one_a_kind: bool) -> tuple[Sample, ...]:
    photo, labels = labelled
    table = read_table(photo)
    pairs = [(labels[i].kind, table.cubes[j]) for i, j in sorted(paired(labels, table).items())]
    cubes = [replace(cube, kind=kind) for kind, cube in pairs if kind and not cube.cut]
    firsts = {cube.kind: cube for cube in reversed(cubes)}
    return take_samples(photo, list(firsts.values()) if one_a_kind else cubes)


@click.command()
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", help="The real photos.")
@click.option("--dice", type=FOLDER, help="Tables from `python -m training.samples dice`.")
@click.option("--sheet", type=click.Path(path_type=Path), default="build/mistakes.png")
def main(photos: Path | None, dice: Path | None, sheet: Path) -> None:
    report = Report()
    if photos:
        report.section(f"Real photos, taught with {TEACHER}")
        game = photos_in(photos / "dungeon")
        for name, change in SETS.items():
            teacher = change(game[TEACHER])
            others = [change(game[other]) for other in game if other != TEACHER]
            report.row(f"{name}, before", others, pictured=False)
            report.row("whole photo", others, Profile(samples_from(teacher, one_a_kind=False)))
            report.row("one a kind", others, Profile(samples_from(teacher, one_a_kind=True)))
    if dice:
        report.section("Renders of dice, taught one a kind on a light and on a dark table")
        tables = photos_in(dice)
        for box in sorted({name.rpartition("-")[0] for name in tables}):
            light, dark, *others = (tables[name] for name in tables if name.startswith(f"{box}-"))
            samples = samples_from(light, one_a_kind=True) + samples_from(dark, one_a_kind=True)
            report.row(f"{box}, before", others, pictured=False)
            report.row("after", others, Profile(samples))
    report.save_mistakes(sheet)


if __name__ == "__main__":
    main()
