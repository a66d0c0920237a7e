"""What each tuned constant of the reading is worth: `python -m benchmarks.ablation`."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import click

from benchmarks.accuracy import FOLDER, SAMPLES, photos_in
from benchmarks.changes import CHANGES, MILD, Labelled
from benchmarks.footprints import verdicts
from benchmarks.grading import grade
from vision import pipeline
from vision.detections import Detections
from vision.photo.crops import Pyramid

# What is left out, by the name in `vision` that is changed and the value that does nothing.
Ablations = dict[str, tuple[str, object]]

FINDING: Ablations = {}
NAMING: Ablations = {}


def _table(
    ablations: Ablations,
    columns: tuple[str, ...],
    photos: list[Labelled],
    read: Callable[[], Iterable[Detections]],
) -> None:
    print(f"\n| Without | {' | '.join(map(str.capitalize, columns))} |")
    print("|" + " --- |" * (len(columns) + 1))
    changes = {name: patch(f"vision.{at}", value) for name, (at, value) in ablations.items()}
    for name, change in ({"(as shipped)": nullcontext()} | changes).items():
        total: Counter[str] = Counter()
        with change:
            for (photo, labels), cubes in zip(photos, read(), strict=True):
                table = pipeline.as_table(photo, cubes)
                total += grade(labels, table).counts + verdicts(labels, table)
        print(f"| {name} | {' | '.join(str(total[column]) for column in columns)} |", flush=True)


@click.command()
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", required=True)
def main(photos: Path) -> None:
    """Leave out one thing at a time."""
    game = [each for each in photos_in(photos / "dungeon").values() if each[1]]
    samples = list(photos_in(SAMPLES).values())
    others = [each for name in ("tables", "clutter") for each in photos_in(photos / name).values()]
    to_find = [*game, *map(MILD["watermark"], game), *others, *samples]
    _table(
        FINDING,
        ("missed", "false", "silent"),
        to_find,
        lambda: (pipeline.read_cubes(photo) for photo, _ in to_find),
    )
    changes = [
        *MILD.values(),
        *(CHANGES[name] for name in ("warmer", "cooler", "bright", "tilted")),
    ]
    to_name = [*game, *(change(each) for change in changes for each in game), *samples]
    found = [pipeline.find_cubes(Pyramid(photo.pixels)) for photo, _ in to_name]
    _table(
        NAMING,
        ("kind wrong", "wrong but sure", "unsure", "size wrong", "verdict wrong"),
        to_name,
        lambda: map(pipeline.name_cubes, found),
    )


if __name__ == "__main__":
    main()
