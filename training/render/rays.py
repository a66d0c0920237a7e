"""Vectors, and where a ray meets a rounded slab, compiled by Numba."""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Vec = tuple[float, float, float]
# A row of a structured array, whose fields Numba offers as attributes.
Record = Any
F = TypeVar("F", bound=Callable[..., object])

MISS = -1.0
_TOUCHING = 2e-3  # edges


def compiled(function: F) -> F:
    # Nothing here allocates, and counting references to the arrays would double the time.
    options: dict[str, Any] = {
        "fastmath": True,
        "error_model": "numpy",
        "forceinline": True,
        "_nrt": False,
    }
    return cast(F, numba.njit(**options)(function))


@compiled
def vec(values: Any) -> Vec:
    return float(values[0]) * 1.0, float(values[1]) * 1.0, float(values[2]) * 1.0


@compiled
def along(start: Vec, direction: Vec, distance: float) -> Vec:
    return (
        start[0] + direction[0] * distance,
        start[1] + direction[1] * distance,
        start[2] + direction[2] * distance,
    )


@compiled
def scaled(a: Vec, factor: float) -> Vec:
    return a[0] * factor, a[1] * factor, a[2] * factor


@compiled
def times(a: Vec, b: Vec) -> Vec:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@compiled
def mix(a: Vec, b: Vec, share: float) -> Vec:
    return along(scaled(a, 1 - share), b, share)


@compiled
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def unit(a: Vec) -> Vec:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-12))


@compiled
def transformed(matrix: Any, a: Vec) -> Vec:
    return dot(vec(matrix[0]), a), dot(vec(matrix[1]), a), dot(vec(matrix[2]), a)


@compiled
def to_slab(slab: Record, a: Vec) -> Vec:
    """A direction in the slab's own axes."""
    return transformed(slab.axes, a)


@compiled
def to_room(slab: Record, a: Vec) -> Vec:
    level = along(scaled(vec(slab.axes[0]), a[0]), vec(slab.axes[1]), a[1])
    return along(level, vec(slab.axes[2]), a[2])


@compiled
def gap(slab: Record, point: Vec) -> float:
    """The signed distance from a point in the slab's own axes to its surface."""
    x = abs(point[0]) - slab.half[0] + slab.corner
    y = abs(point[1]) - slab.half[1] + slab.corner
    flat = math.sqrt(max(x, 0.0) ** 2 + max(y, 0.0) ** 2) + min(max(x, y), 0.0)
    out = flat - slab.corner + slab.bevel
    up = abs(point[2]) - slab.half[2] + slab.bevel
    rounded = math.sqrt(max(out, 0.0) ** 2 + max(up, 0.0) ** 2) + min(max(out, up), 0.0)
    return max(float(rounded - slab.bevel), _above_roof(slab, point))


@compiled
def _above_roof(slab: Record, point: Vec) -> float:
    rise = point[2] - slab.half[2] + slab.pitch * abs(point[1])
    return float(rise / math.sqrt(1 + slab.pitch**2))


@compiled
def normal_at(slab: Record, point: Vec) -> Vec:
    if slab.pitch > 0 and _above_roof(slab, point) > -_TOUCHING:
        return unit((0.0, math.copysign(slab.pitch, point[1]), 1.0))
    x = max(abs(point[0]) - slab.half[0] + slab.corner, 0.0)
    y = max(abs(point[1]) - slab.half[1] + slab.corner, 0.0)
    flat = math.sqrt(x * x + y * y) + 1e-9
    out = max(flat - slab.corner + slab.bevel, 0.0) / flat
    up = max(abs(point[2]) - slab.half[2] + slab.bevel, 0.0)
    return unit(
        (
            math.copysign(x * out, point[0]),
            math.copysign(y * out, point[1]),
            math.copysign(up, point[2]),
        )
    )


@compiled
def _through_box(slab: Record, start: Vec, direction: Vec) -> tuple[float, float]:
    near, far = -1e9, 1e9
    for axis in range(3):
        step = 1 / (direction[axis] + 1e-12)
        middle, reach = -start[axis] * step, abs(step) * slab.half[axis]
        near, far = max(near, middle - reach), min(far, middle + reach)
    return near, far


@compiled
def entering(slab: Record, start: Vec, direction: Vec) -> float:
    """How far a ray from outside goes before it meets the slab, or MISS."""
    distance, far = _through_box(slab, start, direction)
    for _ in range(24):
        if distance > far:
            return MISS
        step = gap(slab, along(start, direction, distance))
        if step < _TOUCHING:
            break
        distance += step
    return distance


@compiled
def leaving(slab: Record, start: Vec, direction: Vec) -> float:
    """How far a ray from inside goes before it meets the surface."""
    distance = _through_box(slab, start, direction)[1]
    for _ in range(8):
        step = gap(slab, along(start, direction, distance))
        if step < _TOUCHING:
            break
        distance -= step
    return max(distance, 0.0)


@compiled
def reflected(direction: Vec, normal: Vec) -> Vec:
    return along(direction, normal, -2 * dot(direction, normal))


@compiled
def refracted(direction: Vec, normal: Vec, ratio: float) -> tuple[Vec, float]:
    """The bent ray, and the share of light that is reflected instead (Fresnel)."""
    arriving = max(-dot(direction, normal), 1e-4)
    squared = 1 - ratio * ratio * (1 - arriving * arriving)
    if squared <= 0:
        return direction, 1.0
    going = math.sqrt(squared)
    s = (ratio * arriving - going) / (ratio * arriving + going)
    p = (arriving - ratio * going) / (arriving + ratio * going)
    return along(scaled(direction, ratio), normal, ratio * arriving - going), (s * s + p * p) / 2
