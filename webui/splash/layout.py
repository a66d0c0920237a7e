"""Where to draw a pond's spaces. The nearest two are `SPACING` apart, and y runs down."""

import cmath
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import hypot, tau

from scoring.splash_down.pond import HOME, Pond

SPACING = 112  # drawing units; a pad is about 80 wide, which leaves room to see the paths
MARGIN = 62
MAX_SPAN = 220  # in spacings: longer than the longest pond, so the file's places are of no use
PHONE_COLUMNS, PHONE_ROWS = 7, 8.5  # spacings that fit a phone with pads a thumb wide
HOME_REACH, HOME_ROOM = 3, 0.9  # spacings: at most to home's first pad, and at least to any
BEND = 0.12  # of a path, as a share of its length, so that paths in a line do not hide each other


@dataclass(frozen=True, slots=True)
class Layout:
    places: tuple[tuple[int, int], ...]
    paths: str  # SVG path data
    width: int
    height: int

    @property
    def fits_a_phone(self) -> bool:
        return self.width <= PHONE_COLUMNS * SPACING and self.height <= PHONE_ROWS * SPACING


@lru_cache(maxsize=16)
def lay_out(pond: Pond) -> Layout:
    """The file's places if they can be used, turned upright for a phone. Points are complex."""
    points = _from_file(pond) or _by_depth(pond)
    size = _size(points)
    if size.real > max(size.imag, PHONE_COLUMNS - 2 * MARGIN / SPACING):
        points = [point * 1j for point in points]
    points = [point.conjugate() * SPACING for point in points]
    corner = complex(min(p.real for p in points), min(p.imag for p in points))
    points = [point - corner + MARGIN * (1 + 1j) for point in points]
    size = _size(points) + 2 * MARGIN * (1 + 1j)
    return Layout(
        places=tuple((round(point.real), round(point.imag)) for point in points),
        paths="".join(_curve(points[a], points[b]) for a, b in pond.paths),
        width=round(size.real),
        height=round(size.imag),
    )


def _from_file(pond: Pond) -> list[complex] | None:
    pads = [complex(*pad.at) for pad in pond.pads if pad.at and all(map(cmath.isfinite, pad.at))]
    if len(pads) < max(len(pond.pads), 2):
        return None
    gaps = [hypot((a - b).real, (a - b).imag) for a, b in combinations(pads, 2)]
    if not max(gaps) < MAX_SPAN * min(gaps):
        return None
    first, gap = pads[pond.neighbours[HOME][0] - 1], min(gaps)
    origin, *pads = ((point - first) / gap for point in (0j, *pads))
    return [_place_home(pads, origin), *pads]


def _place_home(pads: list[complex], origin: complex) -> complex:
    """At the file's `origin` if that is free and near, or else beside the first pad, at 0."""

    def room(point: complex) -> float:
        return min(abs(point - pad) for pad in pads)

    if hypot(origin.real, origin.imag) <= HOME_REACH and room(origin) >= HOME_ROOM:
        return origin
    around = [cmath.rect(1, tau * (n / 8 - 0.25)) for n in range(8)]
    rings = ([steps * way for way in around] for steps in range(1, MAX_SPAN + 2))
    return next(best for ring in rings if room(best := max(ring, key=room)) >= HOME_ROOM)


def _by_depth(pond: Pond) -> list[complex]:
    """A row for each distance from home, with each space above the one that leads to it."""
    rows = defaultdict(list)
    for space, depth in enumerate(pond.distances[HOME]):
        rows[depth].append(space)
    points: dict[int, complex] = {}
    for depth, row in sorted(rows.items()):
        below = {s: sum(points[n].real for n in pond.neighbours[s] if n in points) for s in row}
        for place, space in enumerate(sorted(row, key=below.__getitem__)):
            points[space] = complex(1.2 * (place - (len(row) - 1) / 2), depth)
    return [points[space] for space in sorted(points)]


def _size(points: list[complex]) -> complex:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(max(xs) - min(xs), max(ys) - min(ys))


def _curve(start: complex, end: complex) -> str:
    bend = (start + end) / 2 + (end - start) * BEND * 1j
    return "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(
        *(part for point in (start, bend, end) for part in (point.real, point.imag))
    )
