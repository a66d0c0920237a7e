"""A quick ray tracer for training scenes.

Metal and glass look different under every light, so the networks need far more pictures of them
than a path tracer can make on a laptop. This one gives up light bounced between solids for speed.
"""

import math
from functools import cache

import cv2
import numpy as np

from training.chance import Floats, Rng, cast, log_uniform, noise
from training.render.rays import (
    MISS,
    Record,
    along,
    compiled,
    entering,
    gap,
    mix,
    to_slab,
    transformed,
    unit,
    vec,
)
from training.render.shading import Surroundings, shade
from training.scenes.camera import Camera
from training.scenes.light import SKY_SIDE, Light, sky_directions
from training.scenes.looks import Material
from training.scenes.markings import atlas
from training.scenes.scene import Scene
from training.scenes.solids import Solid

_NUMBERS = "rise corner bevel pitch roughness dimple rim haze veins pearl flank ink_shine gloss"
_TRIPLES = "centre half colour absorption vein_colour rim_tint mirrors ink lit passes"
_SLAB = np.dtype(
    [(name, "f8") for name in _NUMBERS.split()]
    + [(name, "f8", 3) for name in _TRIPLES.split()]
    + [(name, "i8") for name in ("material", "marking", "variant")]
    + [("axes", "f8", (3, 3)), ("faces", "i8", 6), ("box", "i8", 4)]
)


def render(rng: Rng, scene: Scene, top: Floats) -> Floats:
    """The scene in linear RGB, where a white table is 1. `top` is the table as seen."""
    camera, fine = scene.camera, scene.camera.zoomed(2)
    size = (camera.width, camera.height)
    slabs = np.array([_slab(rng, solid, fine) for solid in scene.solids], _SLAB)
    table = top * cv2.resize(_table_light(rng, scene, slabs), size)
    room = Surroundings(
        _skies(scene.light), table.astype(np.float32), camera.position, camera.matrix(), atlas()
    )
    picture = np.asarray(cv2.resize(room.table, (fine.width, fine.height)), np.float32)
    nearest = np.full(picture.shape[:2], 1e9, np.float32)
    _paint_slabs(picture, nearest, room, slabs, np.linalg.inv(fine.matrix()))
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.float32)


def _slab(rng: Rng, solid: Solid, camera: Camera) -> Record:
    look, slab = solid.look, np.zeros((), _SLAB)
    for name in _SLAB.names or ():
        slab[name] = getattr(solid, name, getattr(look, name, 0))
    slab["absorption"] = -np.log(np.maximum(look.colour, 0.01))
    slab["gloss"] = rng.uniform(0.2, 1) if look.material is Material.PLASTIC else 1
    # Lamps are near, so each piece has a light of its own.
    slab["lit"] = np.exp((rng.normal(0, 0.17) + cast(rng, 0.09)) * look.unevenness)
    slab["passes"] = look.colour * rng.uniform(0.15, 0.95) * (look.material is Material.GLASS)
    top = solid.top_face - 1
    slab["faces"] = [
        top,
        5 - top,
        *rng.permutation([f for f in range(6) if f not in (top, 5 - top)]),
    ]
    corners = camera.project(solid.corners)
    box = [corners.min(axis=0), corners.max(axis=0) + 1]
    slab["box"] = np.clip(box, 0, (camera.width, camera.height)).ravel()
    return slab


@cache
def _facing() -> Floats:
    """How much each pixel of the sky lights a matt face, for 12 × 12 ways of facing."""
    directions, angles = sky_directions(SKY_SIDE)
    normals = sky_directions(12)[0].reshape(-1, 3)
    facing = np.maximum(normals @ directions.reshape(-1, 3).T, 0) * angles.ravel() / math.pi
    return np.asarray(facing, np.float32)


def _skies(light: Light) -> Floats:
    matt = (_facing() @ light.sky.reshape(-1, 3)).reshape(12, 12, 3)
    blurred = [cv2.GaussianBlur(light.sky, (0, 0), sigma) for sigma in (0.5, 2.5, 6, 13)]
    return np.array([*blurred, cv2.resize(matt, (SKY_SIDE, SKY_SIDE))], np.float32)


def _table_light(rng: Rng, scene: Scene, slabs: Record) -> Floats:
    """The light on the table, shadows and all, at half the picture's size."""
    camera, lamps = scene.camera.zoomed(0.5), scene.light.lamps
    pixels = np.dstack(np.meshgrid(np.arange(camera.width), np.arange(camera.height))) + 0.5
    points = camera.on_table(pixels)
    light = np.ones(points.shape) * (1 - np.sum([lamp.share for lamp in lamps], axis=0))
    _dim_near_slabs(light, points, slabs)
    for lamp in lamps:
        lit = np.ones(points.shape) * lamp.share
        _cast_shadows(lit, points, slabs, lamp.direction, lamp.spread)
        if rng.random() < 0.15:
            hand = noise(rng, camera.width, 2) * rng.uniform(1, 12) + 1.5
            lit *= np.clip(hand, 0, 1)[..., None]
        light += lit
    if rng.random() < 0.3:
        light += _caustics(rng, scene, camera)
    return np.asarray(light, np.float32)


def _caustics(rng: Rng, scene: Scene, camera: Camera) -> Floats:
    """Patches and sparkles of light that glass and metal throw on the table."""
    light = np.zeros((camera.height, camera.width, 3), np.float32)
    sparkles = round(log_uniform(rng, 10, 400))
    for solid in scene.solids:
        if solid.look.material is not Material.PLASTIC:
            middle = solid.centre[:2] + rng.normal(0, 0.8, 2)
            spots = rng.normal(middle, rng.uniform(0.15, 0.7, 2), (sparkles, 2))
            x, y = camera.project(np.pad(spots, [(0, 0), (0, 1)])).astype(int).T
            inside = (x >= 0) & (y >= 0) & (x < camera.width) & (y < camera.height)
            glow = solid.look.colour * log_uniform(rng, 10, 120) / sparkles
            np.add.at(light, (y[inside], x[inside]), glow)
    return np.asarray(cv2.GaussianBlur(light, (0, 0), log_uniform(rng, 0.2, 1.5)), np.float32)


@compiled
def _dim_near_slabs(light: Floats, points: Floats, slabs: Record) -> None:
    for slab in slabs:
        tall = slab.centre[2] + slab.rise
        for row, column in np.ndindex(points.shape[0], points.shape[1]):
            point = along(vec(points[row, column]), vec(slab.centre), -1.0)
            if max(abs(point[0]), abs(point[1])) > 1.5 * slab.half[0] + 1.5 * tall:
                continue
            away = max(gap(slab, to_slab(slab, point)), 0.0)
            hidden = 0.6 * max(0.0, 1 - away / (1.5 * tall)) ** 3 * slab.rise * 2 / tall
            for channel in range(3):
                light[row, column, channel] *= 1 - hidden * (1 - slab.passes[channel])


@compiled
def _cast_shadows(lit: Floats, points: Floats, slabs: Record, lamp: Floats, spread: float) -> None:
    """Soft shadows, from how narrowly the ray to the lamp misses each slab."""
    for slab in slabs:
        towards = to_slab(slab, vec(lamp))
        bottom = max(slab.centre[2] - slab.rise, 0.0) / lamp[2]
        length = (slab.centre[2] + slab.rise) / lamp[2] - bottom
        reach = 1.5 * slab.half[0] + length / 2 + spread * (bottom + length)
        middle = along(vec(slab.centre), vec(lamp), -bottom - length / 2)
        for row, column in np.ndindex(points.shape[0], points.shape[1]):
            x, y, _ = along(vec(points[row, column]), middle, -1.0)
            if x * x + y * y > reach * reach:
                continue
            point = to_slab(slab, along(vec(points[row, column]), vec(slab.centre), -1.0))
            clear = 1.0
            for step in range(9):
                distance = bottom + length * (step + 0.5) / 9
                miss = gap(slab, along(point, towards, distance)) / (spread * distance + 0.03)
                clear = min(clear, 0.5 + 0.5 * miss)
            kept = mix(vec(slab.passes), (1.0, 1.0, 1.0), max(clear, 0.0))
            for channel in range(3):
                lit[row, column, channel] *= kept[channel]


@compiled
def _paint_slabs(
    picture: Floats, nearest: Floats, room: Surroundings, slabs: Record, to_ray: Floats
) -> None:
    for slab in slabs:
        eye = to_slab(slab, along(vec(room.eye), vec(slab.centre), -1.0))
        for row in range(slab.box[1], slab.box[3]):
            for column in range(slab.box[0], slab.box[2]):
                ray = to_slab(slab, unit(transformed(to_ray, (column + 0.5, row + 0.5, 1.0))))
                distance = entering(slab, eye, ray)
                if distance == MISS or distance > nearest[row, column]:
                    continue
                nearest[row, column] = distance
                colour = shade(room, slab, along(eye, ray, distance), ray)
                for channel in range(3):
                    # A glint brighter than this would only bleed into its neighbours' average.
                    picture[row, column, channel] = min(colour[channel], 8.0)
