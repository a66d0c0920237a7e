"""A whole scene, and the random small ones that the networks learn from."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely

from scoring.cubes import Kind, Size
from training.chance import Floats, Rng, log_uniform, pick, weighted
from training.scenes.camera import Camera, any_window
from training.scenes.light import Light, any_light
from training.scenes.litter import littered
from training.scenes.looks import STRANGERS, game_look, stranger_look
from training.scenes.solids import Solid, any_clutter, cube
from training.scenes.surfaces import any_surface

WINDOW = 288  # pixels
# Kinds that are easily confused get more than their share.
_SHARES = dict.fromkeys(Kind, 1.0) | {
    Kind.PILLAR: 3.8,
    Kind.GOLD: 2.8,
    Kind.CLEAR_GEM: 2.0,
    Kind.CHEST: 1.7,
    Kind.POTION: 1.1,
    Kind.BLUE_GEM: 1.3,
    Kind.GOBLIN: 0.7,
    Kind.TROLL: 1.0,
    Kind.DRAGON: 0.7,
    Kind.UNKNOWN: 5.0,
}


@dataclass(frozen=True, eq=False)
class Piece:
    """A cube in a scene. One of unknown kind belongs to the set numbered `stranger`."""

    kind: Kind
    size: Size
    solid: Solid
    stranger: int = 0


@dataclass(frozen=True, eq=False)
class Scene:
    camera: Camera
    light: Light
    pieces: list[Piece]
    clutter: list[Solid]

    @property
    def solids(self) -> list[Solid]:
        return [piece.solid for piece in self.pieces] + self.clutter


class Dropper:
    """Finds free places in the camera's view, `margin` pixels in from its frame."""

    def __init__(self, rng: Rng, camera: Camera, margin: float) -> None:
        self._rng, self._camera, self._margin = rng, camera, margin
        self._taken: list[shapely.Geometry] = []
        self._cubes: list[Solid] = []

    def drop_clutter(self, parts: list[Solid]) -> list[Solid]:
        """Place an object, and keep free the part of the table that it hides."""
        for _ in range(20):
            spot = self._anywhere()
            corners = np.vstack([part.corners for part in parts]) + spot
            hidden = self._camera.on_table(self._camera.project(corners))
            if self._claim(shapely.MultiPoint(hidden[:, :2]).convex_hull):
                return [part.moved(spot) for part in parts]
        return []

    def drop_cube(self, solid: Solid, touching: bool) -> Solid | None:
        for _ in range(30):
            placed = (
                self._beside(solid) if touching and self._cubes else solid.moved(self._anywhere())
            )
            x, y = self._camera.project(placed.centre)
            room = min(x, y, self._camera.width - x, self._camera.height - y)
            if room >= self._margin and self._claim(shapely.Polygon(placed.base[:, :2])):
                self._cubes.append(placed)
                return placed
        return None

    def _anywhere(self) -> Floats:
        return self._camera.on_table(
            self._rng.random(2) * (self._camera.width, self._camera.height)
        )

    def _beside(self, solid: Solid) -> Solid:
        rng = self._rng
        other = pick(rng, self._cubes)
        skew = rng.normal(0, 0.05) if rng.random() < 0.5 else rng.uniform(-0.8, 0.8)
        reach = other.half[0] + solid.half[0] * (abs(math.cos(skew)) + abs(math.sin(skew)))
        offset = np.array([reach + rng.exponential(0.06), rng.normal(0, 0.3), 0])
        way = replace(other, turn=other.turn + rng.integers(4) * math.pi / 2)
        spot = other.centre * (1, 1, 0) + offset @ way.axes
        return replace(solid, turn=way.turn + skew + rng.integers(4) * math.pi / 2).moved(spot)

    def _claim(self, area: shapely.Geometry) -> bool:
        if self._taken and shapely.intersects(area, self._taken).any():
            return False
        self._taken.append(area)
        return True


def any_piece(rng: Rng, kind: Kind, size: Size, stranger: int = 0) -> Piece:
    look = stranger_look(rng, stranger) if kind is Kind.UNKNOWN else game_look(rng, kind)
    return Piece(kind, size, cube(rng, size.edge, look), stranger)


def any_scene(rng: Rng) -> tuple[Scene, Floats]:
    """A small square of a table, and the table top as the camera sees it."""
    edge = rng.uniform(19, 27)
    camera = any_window(rng, WINDOW, edge)
    dropper = Dropper(rng, camera, margin=pick(rng, [0, 14, 14]))
    empty = rng.random() < 0.22
    clutter = [
        part
        for _ in range(rng.poisson(pick(rng, [0, 0, 1.5, 4])))
        for part in dropper.drop_clutter(any_clutter(rng))
    ]
    crowding = pick(rng, [0, 0, 0.1, 0.2, 0.4, 0.85])
    pieces = []
    for _ in range(0 if empty else round(log_uniform(rng, 9, 32))):
        kind = weighted(rng, _SHARES)
        piece = any_piece(rng, kind, pick(rng, kind.sizes), int(rng.integers(STRANGERS)))
        if solid := dropper.drop_cube(piece.solid, touching=rng.random() < crowding):
            pieces.append(replace(piece, solid=solid))
    top = littered(rng, any_surface(rng, WINDOW, busy=empty), edge)
    return Scene(camera, any_light(rng, mixed=rng.uniform(0.15, 1)), pieces, clutter), top
