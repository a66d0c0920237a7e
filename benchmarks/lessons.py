"""What calibration is measured on: a profile, and photos other than the one that taught it."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.accuracy import photos_in
from benchmarks.changes import Change, Labelled, lit
from benchmarks.grading import paired
from benchmarks.recoloured import new_hues, recoloured, stand_ins
from calibration.lineup import ORDER
from calibration.profile import Profile
from scoring.cubes import Kind
from vision.photo.samples import take_samples
from vision.pipeline import read_table

TEACHER = "board1"
ORANGE_LAMP = partial(lit, (1.3, 0.55, 0.13))
MOST_STAND_INS = 6

_photos_in = cache(photos_in)


@dataclass(frozen=True)
class Case:
    """A profile, and the photos that it is to read. The cases of one `group` are added up."""

    name: str
    profile: Profile | None
    photos: Sequence[Labelled]
    group: str = ""


Cases = Callable[[Path, int], Iterator[Case]]  # from a folder of photos and a seed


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


def standard_cases(folder: Path, _seed: int) -> Iterator[Case]:
    return _before_and_after("Standard set", *_changed(folder, lambda labelled: labelled))


def lamp_cases(folder: Path, _seed: int) -> Iterator[Case]:
    return _before_and_after("Orange lamp", *_changed(folder, ORANGE_LAMP))


def hue_cases(folder: Path, seed: int) -> Iterator[Case]:
    change = partial(recoloured, new_hues(np.random.default_rng(seed)))
    return _before_and_after("Nine new hues", *_changed(folder, change))


def stand_in_cases(folder: Path, seed: int) -> Iterator[Case]:
    """Some kinds replaced among the standard cubes, and only those taught."""
    rng = np.random.default_rng(seed)
    for count in range(1, MOST_STAND_INS + 1):
        hues = stand_ins(rng, count)
        teacher, others = _changed(folder, partial(recoloured, hues))
        yield Case(f"Stand-ins taught alone: {count}", taught(teacher, kinds=hues), others)


def stranger_cases(folder: Path, seed: int) -> Iterator[Case]:
    """Each owner's cubes, a kind to each colour, taught from the photo that shows the most."""
    rng = np.random.default_rng(seed)
    for owner, group in groupby(_photos_in(folder).items(), _owner):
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
        yield Case(owner, profiles[teacher], others, "Other people's cubes, one a colour")


def dice_cases(folder: Path, _seed: int) -> Iterator[Case]:
    """Each box of dice, taught on a light and on a dark table."""
    for box, tables in groupby(_photos_in(folder).items(), _owner):
        light, dark, *others = (table for _, table in tables)
        profile = taught(light, dark)
        yield Case(box, profile, others, "Rendered dice, one a kind on two tables")
        # Version 1 of the file does not say which photo a sample came from.
        old = Profile(tuple(replace(sample, photo=0) for sample in profile.samples))
        yield Case(f"{box}, version 1", old, others, "Rendered dice, from a file of version 1")


def _changed(folder: Path, change: Change) -> tuple[Labelled, list[Labelled]]:
    """The game's photo to teach from, and the others that show cubes."""
    game = _photos_in(folder)
    others = (photo for name, photo in game.items() if name != TEACHER and photo[1])
    return change(game[TEACHER]), [change(photo) for photo in others]


def _before_and_after(name: str, teacher: Labelled, others: Sequence[Labelled]) -> Iterator[Case]:
    yield Case(f"{name}, no profile", None, others)
    yield Case(f"{name}, whole photo", taught(teacher, one_a_kind=False), others)
    yield Case(f"{name}, one a kind", taught(teacher), others)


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
