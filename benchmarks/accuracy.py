"""How well photos are read, set by set: `python -m benchmarks.accuracy`."""

from pathlib import Path

import click

from benchmarks.changes import CHANGES, Labelled, with_a_palette
from benchmarks.grading import labels_of
from benchmarks.report import Report
from vision.photo.decode import decode

SAMPLES = Path(__file__).parent.parent / "sample_images"
# Not looked at while the scenes and thresholds were tuned.
HELD_OUT = ("board4", "board6", "board7", "columns2")
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def photos_in(folder: Path) -> dict[str, Labelled]:
    files = [file for file in sorted(folder.iterdir()) if file.suffix in (".jpg", ".jpeg", ".png")]
    return {file.stem: (decode(file.read_bytes()), labels_of(file)) for file in files}


@click.command()
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", help="The real photos.")
@click.option("--renders", type=FOLDER, multiple=True, help="More tables from training.samples.")
@click.option("--sheet", type=click.Path(path_type=Path), default="build/mistakes.png")
def main(photos: Path | None, renders: tuple[Path, ...], sheet: Path) -> None:
    report = Report()
    if photos:
        report.section("Real photos")
        game = photos_in(photos / "dungeon")
        report.row("game, tuned on", [game[name] for name in game if name not in HELD_OUT])
        report.row("game, held out", [game[name] for name in HELD_OUT])
        for name in ("dice", "surfaces"):
            report.row(name, photos_in(photos / name).values())
        for name, change in CHANGES.items():
            report.row(f"game, {name}", map(change, game.values()))
        report.row("game, 256 colours", map(with_a_palette, game.values()))
    report.section("Renders")
    for folder in (SAMPLES, *renders):
        report.row(folder.name, photos_in(folder).values())
    report.save_mistakes(sheet)


if __name__ == "__main__":
    main()
