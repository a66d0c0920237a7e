"""Other games' tables: wooden cubes and dice on a printed board, among pieces of their colours."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import shapely

from scoring.cubes import Kind, Size
from training.chance import Floats, Rng, any_colour, log_uniform, pick, weighted
from training.library import Library
from training.scenes.boards import board
from training.scenes.camera import Camera, any_window
from training.scenes.light import any_light
from training.scenes.looks import Look, Material, finished
from training.scenes.markings import Marking
from training.scenes.scene import Dropper, Piece, Scene
from training.scenes.solids import Solid, cube, disc, meeple, paint, pawn, tipped
from training.scenes.windows import EDGES, WINDOW, die, painted

_TILTS = {(0, 20): 0.25, (20, 45): 0.4, (45, 62): 0.35}  # people photograph from their seats
LEAST_SEEN = 0.4  # of its outline; a cube that shows less is drawn, but is not to be found


def game_night_scene(rng: Rng, library: Library) -> tuple[Scene, Floats]:
    edge = rng.uniform(*EDGES)
    camera = any_window(rng, WINDOW, edge, _TILTS)
    dropper, dice = Dropper(rng, camera, margin=8), rng.random() < 0.36
    looks = [_die(rng) if dice else _wooden(rng) for _ in range(pick(rng, [1, 2, 3, 5]))]
    things: list[Solid] = []
    for _ in range(pick(rng, [0, 2, 4, 6, 9])):
        colour = _wooden(rng) if dice else pick(rng, looks)
        colour = replace(colour, unevenness=0, veins=0, flank=1)
        things += dropper.drop_clutter([replace(part, look=colour) for part in _any(rng)])
    size, crowding = rng.uniform(1, 1.6) if dice else rng.uniform(0.8, 1.2), rng.random() ** 0.7
    loose = [cube(rng, size, pick(rng, looks)) for _ in range(round(log_uniform(rng, 4, 24)))]
    cubes = [each for solid in loose if (each := dropper.drop_cube(solid, rng.random() < crowding))]
    cubes += _piled(rng, cubes, looks, share=pick(rng, [0, 0, 0.15, 0.35]))
    seen = [_seen(camera, each, cubes + things) > LEAST_SEEN for each in cubes]
    pieces = [Piece(Kind.UNKNOWN, Size.SMALL, cubes[at]) for at in np.flatnonzero(seen)]
    things += [each for each, shows in zip(cubes, seen, strict=True) if not shows]
    scene = Scene(camera, any_light(rng, mixed=rng.uniform(0.15, 1)), pieces, things)
    return scene, board(rng, library, camera, edge)


def _wooden(rng: Rng) -> Look:
    look = painted(rng)
    if rng.random() < 0.2:
        look = replace(look, colour=np.full(3, pick(rng, [0.02, 0.02, 0.25, 0.75])), veins=0)
    return replace(look, unevenness=0.25)


def _die(rng: Rng) -> Look:
    look = die(rng)
    if rng.random() < 0.35:
        glass = finished(rng, Look(Material.GLASS, any_colour(rng, (0.3, 1), darkest=0.8)))
        ink = np.full(3, pick(rng, [0.85, 0.85, 0.02]))
        look = replace(glass, rounding=look.rounding, ink=ink, haze=log_uniform(rng, 0.02, 0.4))
    return replace(look, marking=pick(rng, [Marking.PIPS, Marking.SIGNS]), unevenness=0.25)


def _piled(rng: Rng, cubes: list[Solid], looks: list[Look], share: float) -> list[Solid]:
    """More cubes on a `share` of these: squarely in towers, or askew as in a heap."""
    piled, askew = [], pick(rng, [0.05, 0.3])
    for below in (each for each in cubes if rng.random() < share):
        for _ in range(1 if askew > 0.1 else pick(rng, [1, 1, 2])):
            look = below.look if rng.random() < 0.6 else pick(rng, looks)
            step = 2 * below.half * (*rng.normal(0, askew, 2), 1)
            tip = tipped(*rng.normal(0, askew, 3) * (askew > 0.1, askew > 0.1, 3))
            below = replace(below.moved(step), tip=tip, look=look)
            piled.append(below)
    return piled


def _seen(camera: Camera, solid: Solid, solids: list[Solid]) -> float:
    """The share of its outline that nothing nearer covers."""
    away = np.linalg.norm([each.centre for each in solids] - camera.position, axis=1)
    near = abs(
        camera.project(np.array([each.centre for each in solids])) - camera.project(solid.centre)
    )
    before = (away < np.linalg.norm(solid.centre - camera.position) - 1e-6) & (near < 50).all(
        axis=1
    )
    corners = [each.corners for each in (solid, *(solids[at] for at in np.flatnonzero(before)))]
    own, *others = (shapely.MultiPoint(camera.project(each)).convex_hull for each in corners)
    return float(own.difference(shapely.union_all(others)).area / own.area)


def _any(rng: Rng) -> list[Solid]:
    makers: dict[Callable[[Rng], list[Solid]], float] = {
        meeple: 6,
        pawn: 1.5,
        _house: 2,
        _discs: 3,
        _stick: 0.6,
        _tile: 1,
    }
    return weighted(rng, makers)(rng)


def _house(rng: Rng) -> list[Solid]:
    pitch, width = rng.uniform(0.7, 1.8), rng.uniform(0.45, 0.8)
    half = width * np.array([rng.uniform(0.8, 1.7), 1, pitch / 2 + rng.uniform(0, 0.65)])
    turn = rng.uniform(0, math.tau)
    return [Solid(half * (0, 0, 1), half, turn, 0.03, 0.02, paint(rng), pitch=pitch)]


def _discs(rng: Rng) -> list[Solid]:
    """A counter, a stack of them or a peg."""
    radius, tall = rng.uniform(0.45, 1.1), log_uniform(rng, 0.25, 1.8)
    count = pick(rng, [1, 1, 2, 3]) if tall < 0.6 else 1
    return [disc(radius, level * tall, tall, 0.04, paint(rng)) for level in range(count)]


def _stick(rng: Rng) -> list[Solid]:
    half = rng.uniform(0.2, 0.4) * np.array([rng.uniform(3, 6), 1, 1])
    return [Solid(half * (0, 0, 1), half, rng.uniform(0, math.tau), 0.02, 0.02, paint(rng))]


def _tile(rng: Rng) -> list[Solid]:
    """Cardboard, and so large that it cannot be a cube seen from straight above."""
    half = np.array([*[rng.uniform(1.1, 1.8)] * 2, 0.1])
    return [Solid(half * (0, 0, 1), half, rng.uniform(0, math.tau), 0.1, 0.02, paint(rng))]
