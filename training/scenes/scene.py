"""A whole scene, and how things are dropped into one."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely

from scoring.cubes import Kind, Size
from training.chance import Floats, Rng, pick
from training.scenes.camera import Camera
from training.scenes.light import Light
from training.scenes.looks import game_look, stranger_look
from training.scenes.solids import Solid, cube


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
