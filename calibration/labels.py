"""Labels: a player's word on what lies at some places in a photo."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import shapely

from scoring.cubes import Cube, Kind, Point
from scoring.dungeon_drop.kinds import kind_name
from scoring.text import LootlensError, text

REACH = 0.85  # edges from a cube's middle; its corners are at 0.71, and its top may lean further
SAME_CUBE = 0.5  # edges; the middles of two cubes are never this close


@dataclass(frozen=True, slots=True)
class Label:
    """A kind and a place, in pixels of the upright photo. One that is `cut` lies at the frame."""

    kind: Kind
    x: float
    y: float
    cut: bool = False


def edge(cube: Cube) -> float:
    """The length of the cube's own edge, in pixels."""
    return math.sqrt(shapely.Polygon(cube.footprint).area)


def cube_at(cubes: Sequence[Cube], point: Point, reach: float = REACH) -> Cube | None:
    """The cube that a point is on."""
    nearest = min(cubes, key=lambda cube: math.dist(point, (cube.x, cube.y)), default=None)
    if nearest and math.dist(point, (nearest.x, nearest.y)) <= reach * edge(nearest):
        return nearest
    return None


def apply_labels(
    cubes: Sequence[Cube], labels: Sequence[Label], look_again: Callable[[Point], Cube | None]
) -> tuple[Cube, ...]:
    """The cubes that the labels point at, renamed. Half a cube, or an unknown one, is passed over.

    Odd pieces in odd light are both why players calibrate and why a scan may miss a cube, so a
    label is not refused until `look_again` has found nothing there either.
    """
    known = list(cubes)
    named: dict[Cube, Kind] = {}
    for number, label in enumerate(labels, start=1):
        if label.cut or label.kind is Kind.UNKNOWN:
            continue
        cube = _pointed_at(known, (label.x, label.y), look_again)
        if cube is None:
            raise _no_cube(number, label)
        if cube not in known:
            known.append(cube)
        if named.setdefault(cube, label.kind) is not label.kind:
            raise _two_names(number, label, named[cube])
    if not named:
        raise LootlensError(text("The labels name no whole cube. Label at least one."))
    return tuple(replace(cube, kind=kind) for cube, kind in named.items())


def _pointed_at(
    cubes: Sequence[Cube], point: Point, look_again: Callable[[Point], Cube | None]
) -> Cube | None:
    if cube := cube_at(cubes, point, SAME_CUBE):
        return cube
    # Off a cube's middle, the label may mean a missed cube that touches it.
    missed = look_again(point)
    if missed and not cube_at(cubes, (missed.x, missed.y), SAME_CUBE):
        cubes = [*cubes, missed]
    return cube_at(cubes, point)


def _no_cube(number: int, label: Label) -> LootlensError:
    return LootlensError(
        text(
            "Label %(number)d (%(kind)s at %(x)d, %(y)d) points at no cube. Give the middle of the"
            " cube in pixels of the upright photo, and check that the labels are for this photo.",
            number=number,
            kind=kind_name(label.kind),
            x=round(label.x),
            y=round(label.y),
        )
    )


def _two_names(number: int, label: Label, earlier: Kind) -> LootlensError:
    return LootlensError(
        text(
            "Label %(number)d (%(kind)s at %(x)d, %(y)d) points at the same cube as an earlier"
            " label (%(earlier)s). Keep only one of them.",
            number=number,
            kind=kind_name(label.kind),
            x=round(label.x),
            y=round(label.y),
            earlier=kind_name(earlier),
        )
    )
