"""Triangles for a rounded slab."""

import math
from dataclasses import dataclass

import numpy as np

from training.chance import Floats
from training.scenes.solids import Solid

STEPS = 6  # to a quarter circle


@dataclass(frozen=True, eq=False)
class Triangles:
    """Indexed by triangle and corner. `uv` points into six faces side by side, the top first."""

    points: Floats
    normals: Floats
    uv: Floats


def triangles(solid: Solid) -> Triangles:
    quarter = np.linspace(0, math.pi / 2, STEPS)
    around = np.concatenate([quarter + turn * math.pi / 2 for turn in range(4)])
    upward = np.concatenate([[-math.pi / 2], quarter - math.pi / 2, quarter, [math.pi / 2]])
    outward = np.column_stack([np.cos(around), np.sin(around), 0 * around])
    normals = np.cos(upward)[:, None, None] * outward + np.sin(upward)[:, None, None] * [0, 0, 1]
    quadrants = np.repeat([[1, 1, 0], [-1, 1, 0], [-1, -1, 0], [1, -1, 0]], STEPS, axis=0)
    levels = np.repeat([-1, 1], STEPS + 1)[:, None, None] * [0, 0, solid.half[2] - solid.bevel]
    core = quadrants * (solid.half - solid.corner) + outward * (solid.corner - solid.bevel)
    points = core + levels + normals * solid.bevel
    points[[0, -1], :, :2] = 0  # closes the underside and the top
    points, normals = _stitched(points), _stitched(normals)
    uv = _face_coordinates(points / solid.half)
    return Triangles(points @ solid.axes + solid.centre, normals @ solid.axes, uv)


def _stitched(rings: Floats) -> Floats:
    low, high = rings[:-1], rings[1:]
    low_next, high_next = np.roll(low, -1, axis=1), np.roll(high, -1, axis=1)
    halves = [np.stack(t, axis=2) for t in ((low, low_next, high_next), (low, high_next, high))]
    return np.concatenate(halves).reshape(-1, 3, 3)


def _face_coordinates(points: Floats) -> Floats:
    middles = points.mean(axis=1)
    axis = abs(middles).argmax(axis=1)
    face = 2 * (2 - axis) + (middles[np.arange(len(axis)), axis] < 0)
    in_plane = np.array([[1, 2], [0, 2], [0, 1]])[axis]
    uv = np.take_along_axis(points, in_plane[:, None], axis=2) * 0.49 + 0.5
    uv[..., 0] = (uv[..., 0] + face[:, None]) / 6
    return np.asarray(uv)
