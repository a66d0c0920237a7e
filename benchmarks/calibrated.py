"""Accuracy on photos that a profile has not seen: `python -m benchmarks.calibrated`."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

import click
import numpy as np

from benchmarks.accuracy import FOLDER, photos_in
from benchmarks.changes import Change, Labelled, lit
from benchmarks.grading import paired
from benchmarks.recoloured import new_hues, recoloured, stand_ins
from benchmarks.report import Report
from calibration.lineup import ORDER
from calibration.profile import Profile
from scoring.cubes import Kind
from vision.photo.samples import take_samples
from vision.pipeline import read_table

TEACHER = "board1"
ORANGE_LAMP = partial(lit, (1.3, 0.55, 0.13))


@dataclass(frozen=True)
class Case:
    """A profile, and the photos that it is to read."""

    name: str
    profile: Profile | None
    photos: Sequence[Labelled]


def taught(*photos: Labelled, kinds: Collection[Kind] = ORDER, one_a_kind: bool = True) -> Profile:
    profile = Profile()
    for photo, labels in photos:
        table = read_table(photo)
        pairs = [(labels[i], table.cubes[j]) for i, j in sorted(paired(labels, table).items())]
        cubes = [
            replace(cube, kind=label.kind)
            for label, cube in pairs
            if label.kind and label.kind in kinds and not (label.cut or cube.cut)
        ]
        firsts = {cube.kind: cube for cube in reversed(cubes)}
        profile = profile.with_photo(
            take_samples(photo, [*firsts.values()] if one_a_kind else cubes)
        )
    return profile


def game_cases(game: Mapping[str, Labelled], seed: int) -> Iterator[Case]:
    """The real game as it is, and changed in software."""
    rng = np.random.default_rng(seed)

    def changed(change: Change) -> tuple[Labelled, list[Labelled]]:
        others = (photo for name, photo in game.items() if name != TEACHER and photo[1])
        return change(game[TEACHER]), [change(photo) for photo in others]

    changes: dict[str, Change] = {
        "standard set": lambda labelled: labelled,
        "orange lamp": ORANGE_LAMP,
        "nine new hues": partial(recoloured, new_hues(rng)),
    }
    for name, change in changes.items():
        teacher, others = changed(change)
        yield Case(f"{name}, no profile", None, others)
        yield Case(f"{name}, whole photo", taught(teacher, one_a_kind=False), others)
        yield Case(f"{name}, one a kind", taught(teacher), others)
    for count in range(1, 7):
        hues = stand_ins(rng, count)
        teacher, others = changed(partial(recoloured, hues))
        yield Case(f"stand-ins taught alone: {count}", taught(teacher, kinds=hues), others)


def stranger_cases(folder: Path, seed: int) -> Iterator[Case]:
    """Each owner's cubes, a kind to each colour, taught from the photo that shows the most."""
    rng = np.random.default_rng(seed)
    for owner, group in groupby(photos_in(folder).items(), _owner):
        photos = dict(group)
        if len(photos) < 2:
            continue
        colours = {name: _colours(folder / f"{name}.json") for name in photos}
        palette = sorted({colour for each in colours.values() for colour in each if colour})
        kinds = dict(zip(palette, (ORDER[at] for at in rng.permutation(len(ORDER))), strict=False))
        named = {name: _named(photos[name], colours[name], kinds) for name in photos}
        profiles = {name: taught(photo) for name, photo in named.items()}
        teacher = max(profiles, key=lambda name: len(profiles[name].kinds))
        known = {colour: kind for colour, kind in kinds.items() if kind in profiles[teacher].kinds}
        others = [_named(photos[name], colours[name], known) for name in photos if name != teacher]
        yield Case(owner, profiles[teacher], others)


def dice_cases(folder: Path) -> Iterator[Case]:
    """Each box of dice, taught on a light and on a dark table."""
    for box, tables in groupby(photos_in(folder).items(), _owner):
        light, dark, *others = (table for _, table in tables)
        yield Case(box, taught(light, dark), others)


def _owner(named: tuple[str, Labelled]) -> str:
    return named[0].partition("-")[0]


def _colours(file: Path) -> list[str | None]:
    cubes = json.loads(file.read_text(encoding="utf-8"))["cubes"]
    return [None if cube.get("cut") else cube.get("colour") for cube in cubes]


def _named(
    labelled: Labelled, colours: Sequence[str | None], kinds: Mapping[str, Kind]
) -> Labelled:
    photo, labels = labelled
    pairs = zip(labels, colours, strict=True)
    return photo, [replace(label, kind=kinds.get(colour or "")) for label, colour in pairs]


@click.command()
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", help="The real photos.")
@click.option("--dice", type=FOLDER, help="Tables from `python -m training.samples dice`.")
@click.option("--seed", default=0, help="Chooses the hues, and the kind of each colour.")
@click.option("--sheet", type=click.Path(path_type=Path), default="build/mistakes.png")
def main(photos: Path | None, dice: Path | None, seed: int, sheet: Path) -> None:
    sections = {}
    if photos:
        sections[f"The game, taught from {TEACHER}"] = game_cases(
            photos_in(photos / "dungeon"), seed
        )
        sections["Other people's cubes, one of each colour"] = stranger_cases(
            photos / "tables", seed
        )
    if dice:
        sections["Renders of marbled dice, one a kind on two tables"] = dice_cases(dice)
    report = Report()
    for title, cases in sections.items():
        report.section(title)
        for case in cases:
            report.row(case.name, case.photos, case.profile, pictured=case.profile is not None)
    report.save_mistakes(sheet)


if __name__ == "__main__":
    main()
