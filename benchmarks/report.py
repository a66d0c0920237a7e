"""Prints grades as a table, and keeps a picture of every mistake."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.changes import Labelled
from benchmarks.footprints import verdicts
from benchmarks.grading import Grade, Mistake, grade
from calibration.profile import Profile
from scoring.cubes import Table
from vision.photo import Photo
from vision.photo.crops import Pyramid
from vision.pipeline import read_table

TILE, TILES_ACROSS, MOST_TILES = 140, 11, 330
HEADINGS = (
    "Set | Wholly right | Found | False | Kinds | Sizes | Faces | Unsure | Wrong but sure"
    " | Silent | Warned | Verdicts"
)


class Report:
    def __init__(self) -> None:
        self._tiles: list[Image.Image] = []

    def section(self, title: str) -> None:
        print(f"\n{title}\n\n| {HEADINGS} |\n|{' --- |' * (HEADINGS.count('|') + 1)}")

    def row(
        self,
        name: str,
        photos: Iterable[Labelled],
        profile: Profile | None = None,
        pictured: bool = True,
    ) -> list[tuple[Table, Grade]]:
        total: Counter[str] = Counter()
        readings = []
        for photo, labels in photos:
            table = read_table(photo, profile)
            result = grade(labels, table)
            readings.append((table, result))
            total += result.counts + verdicts(labels, table)
            self._tiles += [_tile(photo, name, mistake) for mistake in result.mistakes if pictured]
        cells = [
            name,
            f"{total['wholly right']}/{total['photos']}",
            f"{total['found']}/{total['cubes']}",
            total["false"],
            *(_right(total, aspect) for aspect in ("kind", "size", "face")),
            total["unsure"],
            total["wrong but sure"],
            total["silent"],
            total["warned"],
            _right(total, "verdict"),
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        return readings

    def save_mistakes(self, file: Path) -> None:
        tiles = self._tiles[:MOST_TILES]
        sheet = Image.new("RGB", (TILE * TILES_ACROSS, TILE * (len(tiles) // TILES_ACROSS + 1)))
        for place, tile in enumerate(tiles):
            sheet.paste(tile, (place % TILES_ACROSS * TILE, place // TILES_ACROSS * TILE))
        file.parent.mkdir(parents=True, exist_ok=True)
        sheet.save(file)
        print(f"\n{len(tiles)} of {len(self._tiles)} mistakes are pictured in {file}")


def _right(total: Counter[str], aspect: str) -> str:
    asked = total[f"{aspect} asked"]
    return f"{asked - total[f'{aspect} wrong']}/{asked}" if asked else ""


def _tile(photo: Photo, name: str, mistake: Mistake) -> Image.Image:
    centre = np.array([complex(mistake.x, mistake.y)]) / photo.scale
    crop = Pyramid(photo.pixels).crops(centre, np.array([mistake.radius / photo.scale]), TILE, 4)
    tile = Image.fromarray(crop[0])
    ImageDraw.Draw(tile).text(
        (2, 0), f"{name}\n{mistake.words}", stroke_width=1, stroke_fill="black"
    )
    return tile
