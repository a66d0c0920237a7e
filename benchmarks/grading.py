"""Compares a table that was read with its labels."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import shapely

from scoring.cubes import Cube, Kind, Point, Size, Table


@dataclass(frozen=True)
class Label:
    """A true cube. What is None is not graded."""

    x: float
    y: float
    radius: float  # within which a cube counts as this one
    kind: Kind | None = None
    size: Size | None = None
    face: int | None = None
    footprint: tuple[Point, ...] | None = None
    cut: bool = False


@dataclass(frozen=True)
class Mistake:
    x: float
    y: float
    radius: float
    words: str


@dataclass
class Grade:
    counts: Counter[str] = field(default_factory=Counter)
    mistakes: list[Mistake] = field(default_factory=list)
    claims: list[tuple[float, bool]] = field(default_factory=list)  # confidence, and if it held


def labels_of(photo: Path) -> list[Label]:
    """The labels beside a photo; without any, it shows no cubes."""
    file = photo.with_suffix(".json")
    if not file.exists():
        return []
    content = json.loads(file.read_text(encoding="utf-8"))
    return [
        Label(
            cube["x"],
            cube["y"],
            content.get("match_radius") or 0.6 * shapely.Polygon(cube["footprint"]).area ** 0.5,
            None if cube["kind"] == "any" else Kind(cube["kind"]),
            Size(cube["size"]) if "size" in cube else None,
            cube.get("face"),
            tuple(map(tuple, cube["footprint"])) if "footprint" in cube else None,
            cube.get("cut", False),
        )
        for cube in content["cubes"]
    ]


def paired(labels: list[Label], table: Table) -> dict[int, int]:
    """Each label's cube, one to one and nearest first."""
    gaps = sorted(
        (np.hypot(label.x - cube.x, label.y - cube.y), i, j)
        for i, label in enumerate(labels)
        for j, cube in enumerate(table.cubes)
    )
    pairs: dict[int, int] = {}
    for gap, i, j in gaps:
        if gap <= labels[i].radius and i not in pairs and j not in pairs.values():
            pairs[i] = j
    return pairs


def grade(labels: list[Label], table: Table) -> Grade:
    """A mistake is silent if it is a missed cube, or a wrong or false one that is not unsure."""
    result, pairs = Grade(Counter(photos=1)), paired(labels, table)
    counts = result.counts
    for index, label in enumerate(labels):
        if not label.cut:
            _grade_cube(result, label, table.cubes[pairs[index]] if index in pairs else None)
    for index, cube in enumerate(table.cubes):
        counts["unsure"] += cube.unsure
        if index not in pairs.values():
            counts.update(false=1, silent=int(not cube.unsure))
            radius = shapely.Polygon(cube.footprint).area ** 0.5
            words = f"false {cube.kind} {cube.confidence:.2f}"
            result.mistakes.append(Mistake(cube.x, cube.y, radius, words))
            result.claims.append((cube.confidence, False))
    missed = counts["missed"] = counts["cubes"] - counts["found"]
    counts["silent"] += missed + counts["wrong but sure"]
    counts["wholly right"] = int(not missed + counts["kind wrong"] + counts["false"])
    counts["warned"] = int(bool(table.flaws))
    return result


def _grade_cube(result: Grade, label: Label, cube: Cube | None) -> None:
    def note(words: str) -> None:
        result.mistakes.append(Mistake(label.x, label.y, label.radius, words))

    result.counts["cubes"] += 1
    if cube is None:
        note(f"missed {label.kind or 'cube'}")
        return
    result.counts["found"] += 1
    if label.kind:
        result.claims.append((cube.confidence, cube.kind is label.kind))
    for aspect in ("kind", "size", "face"):
        wanted, given = getattr(label, aspect), getattr(cube, aspect)
        if wanted is None:
            continue
        result.counts[f"{aspect} asked"] += 1
        if given != wanted:
            result.counts[f"{aspect} wrong"] += 1
            result.counts["wrong but sure"] += aspect == "kind" and not cube.unsure
            note(f"{wanted}>{given} {cube.confidence:.2f}")
