"""How well photos are read, set by set: `python -m benchmarks.accuracy`."""

from itertools import pairwise
from pathlib import Path

import click
import numpy as np

from benchmarks.changes import CHANGES, HARSH, MILD, Labelled, with_a_palette
from benchmarks.grading import Grade, labels_of
from benchmarks.report import Report
from benchmarks.slants import slanting
from scoring.cubes import Table
from vision.detections import SURE_ENOUGH
from vision.photo.decode import decode

SAMPLES = Path(__file__).parent.parent / "sample_images"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def photos_in(folder: Path) -> dict[str, Labelled]:
    files = [file for file in sorted(folder.iterdir()) if file.suffix in (".jpg", ".jpeg", ".png")]
    return {file.stem: (decode(file.read_bytes()), labels_of(file)) for file in files}


def is_honest(table: Table, result: Grade, warning: str | None = None) -> bool:
    """Whether a reading has no silent mistake, or else has the `warning` that fits its photo."""
    return not result.counts["silent"] or warning in {flaw.code for flaw in table.flaws}


def _real(report: Report, photos: Path) -> None:
    report.section("Real photos")
    game = photos_in(photos / "dungeon").values()
    clean = report.row("game", game)
    for name in ("tables", "clutter", "dice", "surfaces"):
        report.row(name, photos_in(photos / name).values())
    report.section("The game's photos, changed in software")
    for name, change in CHANGES.items():
        clean += report.row(name, map(change, game))
    report.row("256 colours", map(with_a_palette, game), pictured=False)
    report.section("The game's photos, spoilt in software")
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
    report = Report()
    if photos:
        _real(report, photos)
    report.section("Renders")
    for folder in (SAMPLES, *renders):
        report.row(folder.name, photos_in(folder).values())
    for degrees in (35, 50, 60):
        report.row(f"seen from {degrees}°", slanting(degrees), pictured=False)
    report.save_mistakes(sheet)


if __name__ == "__main__":
    main()
