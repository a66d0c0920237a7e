"""Footage from still pictures, with arms, shadows, changes of exposure and nudges laid over them.

Places are in pixels of the stills. It needs no renderer, so tests make their films with it too.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from scoring.cubes import Point
from vision.photo import Pixels
from vision.video.pictures import shrunk

Colour = tuple[int, int, int]

_NOISE = 2.5  # levels of 255, at full size
_REACHING = 0.4  # seconds that an arm takes to come, and again to go
# In small cube edges: how far each part reaches back from the palm's middle, and its width.
_SLEEVE, _WRIST, _PALM = (9, 200, 9), (0, 10, 5.5), (-1, 1, 8)
_FINGER_TURNS, _FINGER, _FINGER_WIDTH = (-0.95, -0.36, -0.1, 0.15, 0.42), 9, 1.6
_SHADOW_OFFSET = 2.5 + 2j


@dataclass(frozen=True, slots=True)
class Arm:
    """Its `palm` lies over the table, reached from the direction `angle`, in radians."""

    palm: Point
    angle: float
    edge: float  # pixels along a small cube
    skin: Colour = (205, 150, 120)
    sleeve: Colour = (50, 70, 120)

    def withdrawn(self, by: float) -> "Arm":
        x, y = self.palm
        return replace(self, palm=(x + by * math.cos(self.angle), y + by * math.sin(self.angle)))


@dataclass(frozen=True, slots=True)
class Shadow:
    middle: Point
    radius: float
    softness: float  # pixels across its edge
    kept: float = 0.65  # of the brightness under it


@dataclass(frozen=True, slots=True)
class Shot:
    """All that is in one frame. `still` is a key to its pictures. `nudge` is x, y and degrees."""

    still: int
    arm: Arm | None = None
    shadow: Shadow | None = None
    gains: tuple[float, float, float] = (1, 1, 1)
    nudge: tuple[float, float, float] = (0, 0, 0)


class Take:
    """A list of shots, `rate` to the second, built up as a director would call them."""

    def __init__(self, rate: float = 10) -> None:
        self.rate = rate
        self.shots: list[Shot] = []
        self.now = Shot(0)

    @property
    def time(self) -> float:
        return len(self.shots) / self.rate

    def hold(self, seconds: float, shot: Shot | None = None) -> "Take":
        """Let nothing move, after a cut to `shot` if one is given."""
        self.now = shot or self.now
        self.shots += [self.now] * round(seconds * self.rate)
        return self

    def reach(self, arm: Arm, still: int | None = None, linger: float = 0) -> "Take":
        """An arm comes in, lies for `linger` seconds, and leaves the table as in `still`."""
        steps = max(2, round(_REACHING * self.rate))
        poses = [arm.withdrawn(30 * arm.edge * step / steps) for step in range(steps)]
        self.shots += [replace(self.now, arm=pose) for pose in reversed(poses)]
        self.now = replace(self.now, still=self.now.still if still is None else still)
        self.shots += [replace(self.now, arm=arm)] * round(linger * self.rate)
        self.shots += [replace(self.now, arm=pose) for pose in poses[1:]]
        return self


class Footage:
    def __init__(self, stills: Sequence[Pixels], take: Take) -> None:
        self._stills, self.take = stills, take
        self.height, self.width = stills[0].shape[:2]
        self._rng = np.random.default_rng(0)
        self._noise = self._rng.normal(0, _NOISE, (self.height + 16, self.width + 16, 3))
        self._noise = self._noise.round().astype(np.int8)
        self._composed = lru_cache(4)(self._compose)
        self._sized = lru_cache(4)(lambda still, side: shrunk(self._stills[still], side))

    def __iter__(self) -> Iterator[tuple[float, Shot]]:
        return ((at / self.take.rate, shot) for at, shot in enumerate(self.take.shots))

    def frame(self, shot: Shot, long_side: int | None = None) -> Pixels:
        """The shot with fresh noise on it, at full size unless told."""
        picture = self._composed(shot, long_side or max(self.width, self.height))
        (rows, columns), (y, x) = picture.shape[:2], self._rng.integers(16, size=2)
        noise = self._noise[y : y + rows, x : x + columns]
        return np.asarray(cv2.add(picture, noise, dtype=cv2.CV_8U), np.uint8)

    def save(self, path: Path, codec: str = "mp4v") -> Path:
        size = (self.width, self.height)
        film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), self.take.rate, size)
        for shot in self.take.shots:
            film.write(cv2.cvtColor(self.frame(shot), cv2.COLOR_RGB2BGR))
        film.release()
        return path

    def _compose(self, shot: Shot, long_side: int) -> Pixels:
        zoom = long_side / max(self.width, self.height)
        picture: cv2.typing.MatLike = self._sized(shot.still, long_side)
        if shot.shadow:
            picture = _darkened(picture, _disc(picture, shot.shadow, zoom), shot.shadow.kept)
        if shot.arm:
            picture = _with_arm(picture, shot.arm, zoom)
        if any(shot.nudge):
            (rows, columns), (x, y, degrees) = picture.shape[:2], shot.nudge
            matrix = cv2.getRotationMatrix2D((columns / 2, rows / 2), degrees, 1)
            matrix[:, 2] += (x * zoom, y * zoom)
            picture = cv2.warpAffine(
                picture, matrix, (columns, rows), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
            )
        return np.asarray(cv2.transform(picture, np.diag(shot.gains)), np.uint8)


def _disc(picture: cv2.typing.MatLike, shadow: Shadow, zoom: float) -> cv2.typing.MatLike:
    mask = np.zeros(picture.shape[:2], np.uint8)
    x, y = shadow.middle
    cv2.circle(mask, (round(x * zoom), round(y * zoom)), round(shadow.radius * zoom), (255,), -1)
    return _softened(mask, shadow.softness * zoom)


def _with_arm(picture: cv2.typing.MatLike, arm: Arm, zoom: float) -> cv2.typing.MatLike:
    edge, back = arm.edge * zoom, complex(math.cos(arm.angle), math.sin(arm.angle))
    palm = complex(*arm.palm) * zoom
    parts = [
        (0j, -_FINGER * complex(math.cos(turn), math.sin(turn)), _FINGER_WIDTH, arm.skin)
        for turn in _FINGER_TURNS
    ]
    parts += [(*_PALM, arm.skin), (*_WRIST, arm.skin), (*_SLEEVE, arm.sleeve)]

    def stroke(
        canvas: cv2.typing.MatLike, ends: Sequence[complex], width: float, colour: Sequence[float]
    ) -> None:
        start, end = ((round(point.real), round(point.imag)) for point in ends)
        cv2.line(canvas, start, end, colour, max(1, round(width * edge)), cv2.LINE_AA)

    shade = np.zeros(picture.shape[:2], np.uint8)
    for start, end, width, _ in parts:
        ends = [palm + (point * back + _SHADOW_OFFSET) * edge for point in (start, end)]
        stroke(shade, ends, width, (255,))
    picture = _darkened(picture, _softened(shade, 1.5 * edge), 0.7)
    # Each part is drawn darker at its sides, as round things are.
    for share, light in ((1, 0.8), (0.8, 0.9), (0.5, 1)):
        for start, end, width, colour in parts:
            ends = [palm + point * back * edge for point in (start, end)]
            stroke(picture, ends, width * share, [level * light for level in colour])
    return picture


def _softened(mask: cv2.typing.MatLike, across: float) -> cv2.typing.MatLike:
    side = round(across) | 1
    return cv2.blur(mask, (side, side))


def _darkened(
    picture: cv2.typing.MatLike, mask: cv2.typing.MatLike, kept: float
) -> cv2.typing.MatLike:
    light = cv2.cvtColor(cv2.convertScaleAbs(mask, alpha=kept - 1, beta=255), cv2.COLOR_GRAY2RGB)
    return cv2.multiply(picture, light, scale=1 / 255)
