"""How well photos are read, set by set: `python -m benchmarks.accuracy`."""

from itertools import pairwise
from pathlib import Path

import click
import numpy as np

from benchmarks.changes import CHANGES, HARSH, MILD, with_a_palette
from benchmarks.grading import Grade
from benchmarks.report import Report
from benchmarks.split import GAME, OTHERS, Part, photos_in
from scoring.cubes import SURE_ENOUGH, Table

SAMPLES = Path(__file__).parent.parent / "sample_images"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def is_honest(table: Table, result: Grade, warning: str | None = None) -> bool:
    """Whether a reading has no silent mistake, or else has the `warning` that fits its photo."""
    return not result.counts["silent"] or warning in {flaw.code for flaw in table.flaws}


def _real(report: Report, photos: Path, part: Part) -> None:
    report.section(f"Real photos: {part}")
    for name in (GAME, *OTHERS):
        if found := photos_in(photos / name, part):
            report.row(name, found.values())


def _spoilt(report: Report, photos: Path) -> None:
    game, clean = photos_in(photos / GAME, Part.REPORTED).values(), []
    report.section("The game's reported photos, changed in software")
    for name, change in CHANGES.items():
        clean += report.row(name, map(change, game))
    report.row("256 colours", map(with_a_palette, game), pictured=False)
    report.section("The game's reported photos, spoilt in software")
    tables = [labelled for labelled in game if labelled[1]]
    mild = [each for name in MILD for each in report.row(name, map(MILD[name], tables))]
    honest = [is_honest(*each) for each in mild]
    for name, (change, warning) in HARSH.items():
        readings = report.row(name, map(change, tables), pictured=False)
        honest += [is_honest(*each, warning) for each in readings]
    print(f"\nNo silent mistake, or a fitting warning: {sum(honest)}/{len(honest)}")
    _confidence([claim for _, result in clean + mild for claim in result.claims])


def _confidence(claims: list[tuple[float, bool]]) -> None:
    print("\n| Confidence | Cubes | Their mean | Right |\n| --- | --- | --- | --- |")
    confidence, held = np.array(claims).T
    for low, high in pairwise((0, 0.6, SURE_ENOUGH, 0.97, 1.001)):
        if (within := (low <= confidence) & (confidence < high)).any():
            figures = f"{confidence[within].mean():.1%} | {held[within].mean():.1%}"
            print(f"| {low:.0%} to {high:.0%} | {within.sum()} | {figures} |")


@click.command()
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", help="The real photos.")
@click.option("--renders", type=FOLDER, multiple=True, help="More tables from training.samples.")
@click.option("--sheet", type=click.Path(path_type=Path), default="build/mistakes.png")
def main(photos: Path | None, renders: tuple[Path, ...], sheet: Path) -> None:
    from benchmarks.slants import slanting  # Only this needs the training extra.

    report = Report()
    if photos:
        for part in Part:
            _real(report, photos, part)
        _spoilt(report, photos)
    report.section("Renders")
    for folder in (SAMPLES, *renders):
        report.row(folder.name, photos_in(folder).values())
    for degrees in (35, 50, 60):
        report.row(f"seen from {degrees}°", slanting(degrees), pictured=False)
    report.save_mistakes(sheet)


if __name__ == "__main__":
    main()
