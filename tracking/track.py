"""One cube over an evening: where it lies, what its readings make of it, and what players said."""

import math
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

import numpy as np

from scoring.cubes import KINDS, SURE_ENOUGH, Cube, Kind, Size
from scoring.dungeon_drop.floor import Points
from scoring.dungeon_drop.kinds import size_nearest
from tracking.homography import projected

_LEAST_CHANCE = 0.002  # No one reading rules a kind out, however sure it is.
_READINGS_KEPT = 6
# Readings of one cube err alike, so however many agree, they count as no more than this.
_INDEPENDENT_READINGS = 2


class Reading(NamedTuple):
    """What one photo made of a cube. The fields are those of `Cube`."""

    kind: Kind
    size: Size
    confidence: float
    unsure: bool
    runner_up: Kind | None
    maybe: bool

    @classmethod
    def of(cls, cube: Cube) -> Self:
        return cls(*(getattr(cube, field) for field in cls._fields))

    def chance_of(self, kind: Kind) -> float:
        if kind is self.kind:
            return _LEAST_CHANCE + self.confidence
        if kind is self.runner_up and not self.maybe:
            # The runner-up takes the doubt, but cannot be likelier than the winner.
            return _LEAST_CHANCE + min(1 - self.confidence, 0.9 * self.confidence)
        return _LEAST_CHANCE


class Name(NamedTuple):
    """What the players say that a cube is. What they leave unsaid follows the readings."""

    kind: Kind
    size: Size | None = None
    face: int | None = None


@dataclass(frozen=True)
class Track:
    """A cube with a lasting `id`. It was last `seen` where it has lain `since` some moment.

    It is in the dungeon unless it has a `group`. One that the players added has no `readings`
    until a photo finds it. One that they `dismissed` is no cube.
    """

    id: int
    seen: Cube
    readings: tuple[Reading, ...]
    since: int = 0
    group: int | None = None
    name: Name | None = None
    dismissed: bool = False

    @property
    def is_added(self) -> bool:
        return not self.readings

    @property
    def is_fixed(self) -> bool:
        return self.name is not None or self.dismissed

    @property
    def chances(self) -> Points:
        """Of each of KINDS, by the readings alone."""
        if self.is_added:
            return np.array([kind is self.seen.kind for kind in KINDS], np.float64)
        return _chances(self.readings)

    def cube(self, ruled_out: Set[Kind] = frozenset()) -> Cube:
        """The players' word, or else what the readings make of it together.

        That some kinds are `ruled_out` settles a doubt, and makes a doubt of a sure reading.
        """
        pooled = self._pooled
        if self.name:
            kind, size, face = self.name
            face = (face or self.seen.face) if kind is Kind.CHEST else None
            size = size_nearest(kind, size or pooled.size)
            return Cube(kind, size, pooled.x, pooled.y, pooled.footprint, face, cut=pooled.cut)
        if pooled.kind not in ruled_out and not (pooled.unsure and pooled.runner_up in ruled_out):
            return pooled
        chances = self.chances * [kind not in ruled_out for kind in KINDS]
        other = self._likeliest(chances / chances.sum())
        if pooled.unsure and other.confidence >= SURE_ENOUGH and not other.maybe:
            return replace(other, unsure=False)
        if pooled.kind is not Kind.PILLAR or Kind.PILLAR not in ruled_out:
            return replace(pooled, unsure=True)
        # Until the players answer, it counts as the likeliest loot.
        return replace(other, unsure=True, confidence=0.5, runner_up=Kind.PILLAR)

    def read_again(self, cube: Cube, *, trusted: bool = True) -> Self:
        """The reading of a flawed photo is not `trusted`: it says only where the cube lies."""
        readings = (*self.readings, Reading.of(cube)) if trusted or self.is_added else self.readings
        name = self.name
        if name and None not in (cube.face, self.seen.face) and cube.face != self.seen.face:
            name = name._replace(face=None)  # The chest has been rolled.
        return replace(self, seen=cube, readings=readings[-_READINGS_KEPT:], name=name)

    def seen_through(self, homography: Points) -> Self:
        """The same cube, from where the camera is now."""
        cube = self.seen
        points = projected(homography, np.array([(cube.x, cube.y), *cube.footprint])).round(1)
        (x, y), *footprint = ((x, y) for x, y in points.tolist())
        return replace(self, seen=replace(cube, x=x, y=y, footprint=tuple(footprint)))

    @cached_property
    def _pooled(self) -> Cube:
        if self.readings in ((), (Reading.of(self.seen),)):
            return self.seen
        return self._likeliest(self.chances)

    def _likeliest(self, chances: Points) -> Cube:
        """Repeating a doubt does not end it: a cube is sure only if some reading of it was."""
        best, second = np.argsort(-chances, kind="stable")[:2]
        kind, confidence = KINDS[best], float(chances[best])
        sure = [each for each in self.readings if each.kind is kind and not each.unsure]
        maybe = all(each.maybe for each in self.readings)
        if maybe:
            confidence = min(confidence, self.readings[-1].confidence)
        ((size, _),) = Counter(each.size for each in reversed(sure or self.readings)).most_common(1)
        return replace(
            self.seen,
            kind=kind,
            size=size_nearest(kind, size),
            face=self.seen.face if kind is Kind.CHEST else None,
            confidence=round(confidence, 3),
            unsure=confidence < SURE_ENOUGH or not sure,
            runner_up=KINDS[second],
            maybe=maybe,
        )


@lru_cache(maxsize=1024)
def _chances(readings: tuple[Reading, ...]) -> Points:
    weight = min(_INDEPENDENT_READINGS / len(readings), 1)
    products = [math.prod(each.chance_of(kind) for each in readings) for kind in KINDS]
    chances = np.array(products) ** weight
    return np.asarray(chances / chances.sum())
