"""Table tops, as square pictures of linear RGB reflectance.

Most are busy on purpose: knots, stitches, checks and pebbles are what get mistaken for cubes.
"""

import math
from collections.abc import Callable

import cv2
import numpy as np

from training.chance import (
    Floats,
    Rng,
    any_colour,
    blend,
    clouds,
    log_uniform,
    noise,
    pick,
    weighted,
)

Painter = Callable[[Rng, int], Floats]


def any_surface(rng: Rng, side: int, busy: bool = False) -> Floats:
    plain = {mat: 12.0, paper: 6.0, wood: 6.0}
    patterned = {wood: 3, stone: 2, pebbles: 1.5, tiles: 1.5, checks: 2.0, knit: 1.5}
    patterned |= {printed: 1, leaves: 0.5, ruled: 0.5}
    return weighted(rng, patterned if busy else patterned | plain)(rng, side)


def mat(rng: Rng, side: int) -> Floats:
    """Black or dark felt."""
    colour: Floats = log_uniform(rng, 0.004, 0.05) * np.exp(rng.normal(0, 0.25, 3))
    if rng.random() < 0.2:
        colour = any_colour(rng, (0.4, 0.9)) * 0.3
    return _shaded(colour, rng.uniform(0, 0.25) * noise(rng, side, side / rng.uniform(1, 4)))


def paper(rng: Rng, side: int) -> Floats:
    """A plain top, most often pale."""
    colour = any_colour(rng, (0, 0.15), darkest=0.6) if rng.random() < 0.7 else any_colour(rng)
    return _shaded(colour, rng.uniform(0, 0.06) * clouds(rng, side, rng.uniform(3, 40), fade=0.9))


def wood(rng: Rng, side: int) -> Floats:
    x, y = _axes(rng, side)
    rings = y * log_uniform(rng, 4, 45) + rng.uniform(0.3, 2.5) * noise(rng, side, 4, 2)
    knots = np.zeros_like(x)
    for _ in range(rng.poisson(1.6)):
        spot = rng.integers(side, size=2)
        along, across = x - x[spot[0], spot[1]], y - y[spot[0], spot[1]]
        gap = np.hypot(along / rng.uniform(1, 2), across) / log_uniform(rng, 0.012, 0.07)
        rings = rings + rng.uniform(1, 5) / (1 + gap * gap / 6)
        knots += rng.uniform(0.5, 2.5) / (1 + (gap * gap) ** 2)
    fibres = _turned(clouds(rng, side, rng.uniform(12, 90), rng.uniform(6, 25), 0.8), x, y)
    grain = rng.uniform(0, 0.7) * (rings % 1) ** 2 + rng.uniform(0.03, 0.25) * fibres
    grain += knots * (1 + 0.3 * noise(rng, side, 40)) + rng.uniform(0, 0.3) * noise(rng, side, 4)
    if rng.random() < 0.4:
        planks = y * rng.uniform(0.7, 3) + rng.random()
        grain += 0.3 * np.sin(np.floor(planks) * 7) + 1.5 * (planks % 1 < 0.012)
    warmth = rng.uniform(0.25, 1.4)
    colour = log_uniform(rng, 0.06, 0.75) * np.array([1, 0.5**warmth, 0.2**warmth])
    return _shaded(colour, -grain)


def stone(rng: Rng, side: int) -> Floats:
    """Marble, granite and terrazzo."""
    top = _shaded(any_colour(rng, (0, 0.3)), rng.uniform(0, 0.4) * clouds(rng, side, 6, fade=0.8))
    if rng.random() < 0.4:
        veins = np.exp(-abs(clouds(rng, side, rng.uniform(2, 6))) * rng.uniform(3, 20))
        top = blend(top, any_colour(rng, (0, 0.3)), veins * rng.uniform(0.2, 0.9))
    for _ in range(rng.integers(1, 5)):
        chips = clouds(rng, side, log_uniform(rng, 9, 110), fade=rng.uniform(0.1, 0.7))
        colour = any_colour(rng, (0, pick(rng, [0.2, 0.2, 0.7])))
        top = blend(top, colour, (chips - rng.uniform(0.4, 2.4)) * log_uniform(rng, 2, 15))
    return top


def pebbles(rng: Rng, side: int) -> Floats:
    """Cobbles, gravel, cork and crazy paving."""
    count = round(log_uniform(rng, 20, 900))
    seeds = np.ones((side, side), np.uint8)
    seeds[rng.integers(side, size=count), rng.integers(side, size=count)] = 0
    _, cells = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 5)
    kernel = np.ones((3, 3), np.uint8)
    borders = cv2.morphologyEx(cells.astype(np.float32), cv2.MORPH_GRADIENT, kernel)
    width = side / math.sqrt(count)
    depth = cv2.distanceTransform((borders == 0).astype(np.uint8), cv2.DIST_L2, 3) / width
    depth = cv2.GaussianBlur(depth, (0, 0), width * rng.uniform(0.02, 0.12))
    tints = rng.normal(0, rng.uniform(0.05, 0.6), (count + 1, 1))
    tints = tints + rng.normal(0, log_uniform(rng, 0.02, 0.25), (count + 1, 3))
    colours = (any_colour(rng, (0, 0.35), 0.3) * np.exp(tints)).astype(np.float32)
    relief = np.gradient(depth, axis=int(rng.integers(2))) * width * rng.uniform(0, 0.6)
    top = _shaded(
        colours[cells.astype(int)], relief + rng.uniform(0, 0.3) * clouds(rng, side, 35, fade=0.9)
    )
    grout = any_colour(rng, (0, 0.3)) * pick(rng, [0.05, 0.15, 1.0])
    return blend(grout, top, (depth - rng.uniform(0.02, 0.11)) * log_uniform(rng, 8, 60))


def tiles(rng: Rng, side: int) -> Floats:
    x, y = _axes(rng, side)
    count = log_uniform(rng, 1.5, 22)
    y = y * count
    x = x * count / pick(rng, [1, 1, 1, 2]) + pick(rng, [0, 0, 0.5]) * np.floor(y)
    column, row = np.floor(x).astype(int) % 32, np.floor(y).astype(int) % 32
    palette = np.array([any_colour(rng, (0, 0.7)) for _ in range(pick(rng, [1, 1, 2, 2, 4]))])
    order = rng.integers(len(palette), size=(32, 32))
    if rng.random() < 0.5:
        order = np.indices((32, 32)).sum(axis=0) % len(palette)
    colours = palette[order] * np.exp(rng.normal(0, rng.uniform(0, 0.3), (32, 32, 1)))
    top = _shaded(colours[row, column], rng.uniform(0, 0.2) * clouds(rng, side, 12))
    joint = np.maximum(abs(x % 1 - 0.5), abs(y % 1 - 0.5)) - rng.uniform(0.43, 0.5)
    return blend(top, any_colour(rng, (0, 0.2)), joint * side / count)


def ruled(rng: Rng, side: int) -> Floats:
    """A cutting mat, a battle map or squared paper."""
    x, y = _axes(rng, side)
    count, width = log_uniform(rng, 3, 14), log_uniform(rng, 0.4, 2.2)
    gaps = [abs((axis * count + rng.random()) % 1 - 0.5) * side / count for axis in (x, y)]
    gap = gaps[0] if rng.random() < 0.15 else np.minimum(*gaps)
    ink = any_colour(rng, (0, 0.6)) * pick(rng, [0.05, 0.05, 0.3, 1])
    return blend(paper(rng, side) * rng.uniform(0.4, 1), ink, width + 0.5 - gap)


def checks(rng: Rng, side: int) -> Floats:
    """Gingham, tartan and stripes, woven thread by thread."""
    x, y = (axis + rng.uniform(0, 0.004) * noise(rng, side, 12) for axis in _axes(rng, side))
    y = y * rng.uniform(0.75, 1.3)
    threads, count = side / log_uniform(rng, 1.2, 7), log_uniform(rng, 2.5, 22)
    warp = weft = any_colour(rng, (0, 0.25), 0.6) if rng.random() < 0.7 else any_colour(rng)
    for _ in range(pick(rng, [1, 1, 2, 3])):
        dye, width, shift = any_colour(rng, (0.4, 1)), pick(rng, [0.5, 0.6, 0.3, 0.1]), rng.random()
        warp = blend(warp, dye, np.float32(1) * ((x * count + shift) % 1 < width))
        weft = blend(
            weft, dye, np.float32(pick(rng, [1, 1, 1, 0])) * ((y * count + shift) % 1 < width)
        )
    over = np.sin(x * threads * math.pi) * np.sin(y * threads * math.pi * rng.uniform(0.5, 1))
    top = blend(warp, weft, 0.5 + over * pick(rng, [0, 1, 3]))
    relief = rng.uniform(0, 1.3) * (abs(over) - 0.5) + rng.uniform(0, 0.35) * noise(
        rng, side, threads
    )
    return _shaded(top, relief * rng.random() ** 0.5)


def leaves(rng: Rng, side: int) -> Floats:
    """Shards heaped on one another: no real table, but it has the corners of every pattern."""
    palette = [any_colour(rng, (0, rng.random())) * 255 for _ in range(rng.integers(2, 7))]
    top = np.zeros((side, side, 3), np.uint8)
    reach = log_uniform(rng, 0.03, 0.2) * side
    for _ in range(min(900, round(5 * (side / reach) ** 2))):
        corners = rng.normal(rng.uniform(0, side, 2), reach * rng.uniform(0.2, 1), (4, 2))
        colour = (pick(rng, palette) * rng.uniform(0.4, 1)).tolist()
        cv2.fillConvexPoly(top, cv2.convexHull(corners.astype(np.int32)), colour, cv2.LINE_AA)
    return _shaded(top / np.float32(255), rng.uniform(0, 0.3) * clouds(rng, side, 25, fade=0.9))


def knit(rng: Rng, side: int) -> Floats:
    """Wool, basket weave and canvas: rows of lit bumps."""
    x, y = _axes(rng, side)
    count = log_uniform(rng, 7, 60)
    x, y = (a * count + rng.uniform(0, 0.2) * noise(rng, side, count) for a in (x, y))
    y = y * rng.uniform(0.7, 1.6) + pick(rng, [0.5 * np.floor(x), abs(x % 2 - 1), 0 * x])
    bumps = abs(np.sin(x * math.pi) * np.sin(y * math.pi)) ** rng.uniform(0.3, 1.5)
    first = any_colour(rng)
    second = any_colour(rng) if rng.random() < 0.4 else first * rng.uniform(0.2, 1)
    top = blend(first, second, (np.floor(x) + np.floor(y)) % 2)
    fuzz = rng.uniform(0.05, 0.45) * clouds(rng, side, count, fade=0.9)
    return _shaded(top, (bumps - 0.8) * rng.uniform(0.5, 3) + fuzz)


def printed(rng: Rng, side: int) -> Floats:
    """Oilcloth: dots, or blots like flowers."""
    top = paper(rng, side)
    x, y = _axes(rng, side)
    if rng.random() < 0.5:
        count = log_uniform(rng, 3, 16)
        gap = np.hypot(x * count % 1 - 0.5, y * count % 1 - 0.5)
        return blend(top, any_colour(rng), (rng.uniform(0.12, 0.4) - gap) * side / count)
    for _ in range(rng.integers(1, 5)):
        blots = clouds(rng, side, log_uniform(rng, 4, 25), fade=0.3) - rng.uniform(0.5, 1.6)
        top = blend(top, any_colour(rng), blots * 15)
    return top


def _axes(rng: Rng, side: int) -> tuple[Floats, Floats]:
    """Coordinates of about unit span, turned and foreshortened at random."""
    steps = np.linspace(-0.5, 0.5, side, dtype=np.float32)
    across, down = steps[None, :], steps[:, None] * rng.uniform(1, 1.3)
    angle = rng.uniform(0, math.tau) if rng.random() < 0.7 else rng.integers(4) * math.pi / 2
    cos, sin = math.cos(angle), math.sin(angle)
    return across * cos + down * sin, down * cos - across * sin


def _turned(picture: Floats, x: Floats, y: Floats) -> Floats:
    side = len(picture)
    columns, rows = ((axis * 0.7 + 0.5) * side for axis in (x, y))
    turned = cv2.remap(picture, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return np.asarray(turned, np.float32)


def _shaded(colour: Floats, log_gain: Floats) -> Floats:
    return np.minimum(np.asarray(colour, np.float32) * np.exp(log_gain)[..., None], 0.92).astype(
        np.float32
    )
