"""The line-up: one cube of each kind in a known order, read like the lines of a page."""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from scoring.cubes import Cube, Kind
from scoring.text import LootlensError, text

ORDER = tuple(kind for kind in Kind if kind is not Kind.UNKNOWN)

# A cube that lies more steeply than this from the one before it is in another row.
STEEPEST_STEP = math.radians(40)
# In squared radians: one row may zigzag by 30° at each of 11 steps before two rows fit better.
ROW_COST = 3.0
SHEAR = 15  # degrees by which a tilted phone may skew the rows against the columns
SEARCH_STEP = 3  # degrees
# The share of cubes whose standard names must fit another side before we believe that the photo
# was taken from there. By chance, one cube in twelve fits.
TELLING_SHARE = 0.5

Rows = list[list[int]]


def check_kinds(kinds: Sequence[Kind]) -> None:
    """Refuse kinds that make no line-up."""
    if not kinds:
        raise LootlensError(text("A line-up needs at least one kind of cube."))
    if Kind.UNKNOWN in kinds:
        raise LootlensError(text("An unknown cube cannot be taught. Leave it out of the line-up."))
    if len(kinds) > 2 * len(ORDER):
        raise LootlensError(
            text("A line-up may have at most %(limit)d cubes.", limit=2 * len(ORDER))
        )


def read_lineup(
    cubes: Sequence[Cube], kinds: Sequence[Kind] = ORDER, turns: int = 0
) -> tuple[Cube, ...]:
    """The cubes in reading order, each renamed to the kind that belongs in its place.

    The photo is read the way up it is, unless the names that the cubes already have show that it
    was taken from another side of the table. `turns` moves on that many sides from there.
    """
    check_kinds(kinds)
    cubes = _counted(cubes, len(kinds))
    sides = _reading_orders([complex(cube.x, cube.y) for cube in cubes])
    fits = [
        sum(cubes[at].kind is kind for at, kind in zip(order, kinds, strict=True))
        for order in sides
    ]
    likeliest = fits.index(max(fits)) if max(fits) > TELLING_SHARE * len(kinds) else 0
    order = sides[(likeliest + turns) % len(sides)]
    return tuple(replace(cubes[at], kind=kind) for at, kind in zip(order, kinds, strict=True))


def _counted(cubes: Sequence[Cube], expected: int) -> Sequence[Cube]:
    """The line-up's cubes. Spare ones that peep in at the frame do no harm."""
    if len(cubes) == expected:
        return cubes
    if len(whole := [cube for cube in cubes if not cube.cut]) == expected:
        return whole
    if len(cubes) < expected:
        reason = text(
            "Too few cubes: this photo shows %(found)d, but the line-up has %(expected)d. Set them"
            " a little apart with all in the picture, or say which kinds you left out.",
            found=len(cubes),
            expected=expected,
        )
    else:
        reason = text(
            "Too many cubes: this photo shows %(found)d, but the line-up has %(expected)d. Clear"
            " the others away, or name the cubes in this photo one by one.",
            found=len(cubes),
            expected=expected,
        )
    raise LootlensError(reason)


def _reading_orders(points: Sequence[complex]) -> list[list[int]]:
    """The order of the points as read from each side of the table, the photo's own side first."""
    _, heading, _ = _best_rows(points, range(0, 180, SEARCH_STEP))
    level = (heading + 45) % 90 - 45
    orders: list[list[int]] = []
    for side in range(level, level + 360, 90):
        *_, rows = _best_rows(points, range(side - SHEAR, side + SHEAR + 1, SEARCH_STEP))
        if (order := [at for row in rows for at in row]) not in orders:
            orders.append(order)
    return orders


def _best_rows(points: Sequence[complex], headings: Iterable[int]) -> tuple[float, int, Rows]:
    """The cost, the heading in degrees, and the rows of the likeliest way to read the points."""
    tries = []
    for heading in headings:
        levelled = [point * cmath.rect(1, -math.radians(heading)) for point in points]
        tries += [(_cost(levelled, rows), heading, rows) for rows in _partings(levelled)]
    return min(tries)


def _partings(points: Sequence[complex]) -> Iterable[Rows]:
    """The points as one row, then parted at the widest gap, at the two widest, and so on."""
    down = sorted(range(len(points)), key=lambda at: points[at].imag)
    gaps = sorted(range(1, len(down)), key=lambda n: (points[down[n - 1]] - points[down[n]]).imag)
    for count in range(len(down)):
        bounds = pairwise([0, *sorted(gaps[:count]), len(down)])
        yield [sorted(down[start:end], key=lambda at: points[at].real) for start, end in bounds]


def _cost(points: Sequence[complex], rows: Rows) -> float:
    # Angles, unlike lengths, mean the same near the lens and far from it.
    slopes = [abs(cmath.phase(points[b] - points[a])) for row in rows for a, b in pairwise(row)]
    if any(slope > STEEPEST_STEP for slope in slopes):
        return math.inf
    return ROW_COST * len(rows) + sum(slope**2 for slope in slopes)
