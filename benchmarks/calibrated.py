"""Accuracy on photos that a profile has not seen: `python -m benchmarks.calibrated`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from benchmarks import lessons
from benchmarks.accuracy import FOLDER
from benchmarks.grading import Label, paired
from benchmarks.remembered import remembered_answers
from benchmarks.report import Report
from scoring.cubes import Cube, Table
from vision.pipeline import read_table

# The cases, and which folder of the real photos they use. The dice have a folder of their own.
SETS: dict[str, tuple[lessons.Cases, str | None]] = {
    "standard": (lessons.standard_cases, "dungeon"),
    "lamp": (lessons.lamp_cases, "dungeon"),
    "hues": (lessons.hue_cases, "dungeon"),
    "stand-ins": (lessons.stand_in_cases, "dungeon"),
    "strangers": (lessons.stranger_cases, "tables"),
    "dice": (lessons.dice_cases, None),
}
SEEDED = ("hues", "stand-ins", "strangers")
AIMS = {
    "Orange lamp, whole photo": 0.97,
    "Orange lamp, one a kind": 0.97,
    "Nine new hues, whole photo": 0.97,
    "Stand-ins taught alone: 3": 0.97,
    "Other people's cubes, one a colour": 0.95,
    "Rendered dice, one a kind on two tables": 37 / 39,
}
NO_WORSE_THAN = dict.fromkeys(
    ("Standard set, whole photo", "Standard set, one a kind"), "Standard set, no profile"
)
HEADINGS = "Case | Right | Share | Aim | Missed | Unsure | Wrong but sure | Of those, unsure before"


def tally(labels: list[Label], table: Table) -> Counter[str]:
    """Of all the cubes that have a kind, so that a missed one counts as wrong."""
    read = _read_as(labels, table)
    cubes = sum(bool(label.kind) and not label.cut for label in labels)
    return Counter(
        cubes=cubes,
        missed=cubes - len(read),
        right=sum(cube.kind is label.kind for label, cube in read.items()),
        unsure=sum(cube.unsure for cube in read.values()),
        wrong_but_sure=len(_sure_mistakes(labels, table)),
    )


def lost_doubts(labels: list[Label], before: Table, after: Table) -> int:
    """How many cubes were unsure without a profile, and are sure mistakes with it."""
    doubted = {label for label, cube in _read_as(labels, before).items() if cube.unsure}
    return len(doubted & _sure_mistakes(labels, after))


def _read_as(labels: list[Label], table: Table) -> dict[Label, Cube]:
    pairs = ((labels[i], table.cubes[j]) for i, j in paired(labels, table).items())
    return {label: cube for label, cube in pairs if label.kind and not label.cut}


def _sure_mistakes(labels: list[Label], table: Table) -> set[Label]:
    read = _read_as(labels, table).items()
    return {label for label, cube in read if cube.kind is not label.kind and not cube.unsure}


def _measure(case: lessons.Case, report: Report) -> Counter[str]:
    total: Counter[str] = Counter()
    readings = report.row(case.name, case.photos, case.profile, pictured=case.profile is not None)
    for (photo, labels), (table, _) in zip(case.photos, readings, strict=True):
        total += tally(labels, table)
        if case.profile and _sure_mistakes(labels, table):
            total["lost_doubts"] += lost_doubts(labels, read_table(photo), table)
    return total


def _summarise(totals: Mapping[str, Counter[str]]) -> None:
    shares = {name: total["right"] / total["cubes"] for name, total in totals.items()}
    aims = AIMS | {name: shares[plain] for name, plain in NO_WORSE_THAN.items() if plain in shares}
    print(f"\n| {HEADINGS} |\n|{' --- |' * (HEADINGS.count('|') + 1)}")
    for name, total in totals.items():
        aim = aims.get(name)
        cells = [
            name,
            f"{total['right']}/{total['cubes']}",
            f"{shares[name]:.1%}",
            "" if aim is None else f"{aim:.1%}, {'met' if shares[name] >= aim else 'not met'}",
            *(str(total[count]) for count in ("missed", "unsure", "wrong_but_sure", "lost_doubts")),
        ]
        print("|", " | ".join(cells), "|")


@click.command()
@click.argument("names", type=click.Choice(list(SETS)), nargs=-1)
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", help="The real photos.")
@click.option("--dice", type=FOLDER, help="Tables from `python -m training.samples dice`.")
@click.option("--seeds", type=click.IntRange(1), default=1, help="Draws of hues and kinds to add.")
@click.option("--answers", type=click.Path(path_type=Path), default="build/answers")
@click.option("--sheet", type=click.Path(path_type=Path), default="build/mistakes.png")
def main(
    names: Sequence[str],
    photos: Path | None,
    dice: Path | None,
    seeds: int,
    answers: Path,
    sheet: Path,
) -> None:
    """Measure these sets, or all. The networks' --answers are kept, so a second run is quicker."""
    report = Report()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    with remembered_answers(answers):
        for name in names or SETS:
            cases, real = SETS[name]
            folder = dice if real is None else photos and photos / real
            if folder is None:
                print(f"\n{name}: left out, for want of {'--photos' if real else '--dice'}")
                continue
            report.section(name)
            for seed in range(seeds if name in SEEDED else 1):
                for case in cases(folder, seed):
                    totals[case.group or case.name] += _measure(case, report)
    _summarise(totals)
    report.save_mistakes(sheet)


if __name__ == "__main__":
    main()
