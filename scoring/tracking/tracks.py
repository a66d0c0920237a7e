"""One cube over many readings, which together know it better than any one of them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import shapely

from scoring.cubes import KINDS, Cube, Kind, Size
from scoring.dungeon_drop.floor import Points, small_edges
from scoring.dungeon_drop.kinds import size_nearest
from scoring.tracking.homography import projected

SAME_PLACE = 0.5  # Small cube edges. Farther than this from where it lay, a cube has moved.
_SURE = 0.85  # The pooled chance of being right under which a cube is marked unsure.
_LEAST_CHANCE = 0.002  # No one reading rules a kind out, however sure it is.
_LEAST_SHARE = 1 / 3  # Of its readings. A doubtful cube that is found in fewer is not there.
_MOST_OVERLAP = 0.15  # Of a footprint. Those of cubes that touch overlap by 0.03 at most.
_SIZES = tuple(Size)


@dataclass(frozen=True, slots=True, eq=False)
class Track:
    """A cube that has not moved. It was found in `found` of the `looks` that could have seen it."""

    latest: Cube
    evidence: Points  # for each of KINDS, the sum of its log chances
    sizes: Points  # for each Size, the readings that gave it
    found: int = 1
    looks: int = 1
    ever_sure: bool = False

    @classmethod
    def of(cls, cube: Cube) -> Self:
        sizes = np.array([size is cube.size for size in _SIZES], np.float64)
        return cls(cube, np.log(_chances(cube)), sizes, ever_sure=not cube.unsure)

    @property
    def cube(self) -> Cube:
        """Where it was last seen, and what all the readings make of it.

        Readings of one scene err alike, so they are averaged: repeating a doubt does not end it.
        """
        chances = np.exp(self.evidence / self.found)
        best, second = np.argsort(-chances, kind="stable")[:2]
        kind, share = KINDS[best], float(chances[best] / chances.sum())
        confidence = share if self.ever_sure else min(share, self.latest.confidence)
        return replace(
            self.latest,
            kind=kind,
            size=size_nearest(kind, _SIZES[int(self.sizes.argmax())]),
            face=self.latest.face if kind is Kind.CHEST else None,
            confidence=round(confidence, 3),
            unsure=confidence < _SURE or not self.ever_sure,
            runner_up=KINDS[second],
            maybe=self.latest.maybe and not self.ever_sure,
        )

    @property
    def believable(self) -> bool:
        return self.ever_sure or self.found >= _LEAST_SHARE * self.looks

    def joined(self, later: "Track") -> "Track":
        return Track(
            later.latest,
            self.evidence + later.evidence,
            self.sizes + later.sizes,
            self.found + later.found,
            self.looks + later.looks,
            self.ever_sure or later.ever_sure,
        )

    def missed(self, looks: int) -> Self:
        return replace(self, looks=self.looks + looks)

    def seen_through(self, homography: Points) -> Self:
        """The same cube, after the camera has moved."""
        cube = self.latest
        points = projected(homography, np.array([(cube.x, cube.y), *cube.footprint])).round(1)
        (x, y), *footprint = ((x, y) for x, y in points.tolist())
        return replace(self, latest=replace(cube, x=x, y=y, footprint=tuple(footprint)))


def without_echoes(cubes: Sequence[Cube]) -> tuple[Cube, ...]:
    """The cubes, less any that stands where surer ones do.

    A cube's side, or the gap between two that touch, is sometimes read as another.
    """
    kept: list[Cube] = []
    for cube in sorted(cubes, key=lambda cube: (cube.maybe, -cube.confidence)):
        if not overlaps(cube, kept):
            kept.append(cube)
    return tuple(sorted(kept, key=cubes.index))


def overlaps(cube: Cube, others: Iterable[Cube]) -> bool:
    """Whether the cube stands where some of the others do, as no real one can."""
    own = shapely.Polygon(cube.footprint)
    reach = own.length / 2  # two of its edges
    near = (other for other in others if math.dist((other.x, other.y), (cube.x, cube.y)) < reach)
    shared = sum(own.intersection(shapely.Polygon(other.footprint)).area for other in near)
    return shared > _MOST_OVERLAP * own.area


def pool(readings: Sequence[Sequence[Cube]]) -> list[Track]:
    """The cubes in several readings of a table at rest."""
    tracks: list[Track] = []
    for before, reading in enumerate(readings):
        pairs = pair_by_place({at: track.latest for at, track in enumerate(tracks)}, reading)
        tracks = [
            track.joined(Track.of(reading[pairs[at]])) if at in pairs else track.missed(1)
            for at, track in enumerate(tracks)
        ]
        fresh = sorted(set(range(len(reading))) - set(pairs.values()))
        tracks += [Track.of(reading[at]).missed(before) for at in fresh]
    return tracks


def pair_by_place(known: Mapping[int, Cube], seen: Sequence[Cube]) -> dict[int, int]:
    """For each known cube, the seen one that lies in its place, if any does."""
    if not known or not seen:
        return {}
    old, new = (np.array([complex(c.x, c.y) for c in each]) for each in (known.values(), seen))
    gaps = np.abs(old[:, None] - new) / small_edges(seen).clip(1e-6)
    nearest, nearest_back = gaps.argmin(axis=1).tolist(), gaps.argmin(axis=0)
    return {
        number: other
        for at, (number, other) in enumerate(zip(known, nearest, strict=True))
        if nearest_back[other] == at and gaps[at, other] < SAME_PLACE
    }


def edges_apart(one: Cube, other: Cube) -> float:
    """From middle to middle, in small cube edges."""
    edge = max(float(small_edges([one, other]).mean()), 1e-6)
    return math.dist((one.x, one.y), (other.x, other.y)) / edge


def _chances(cube: Cube) -> Points:
    chances = np.full(len(KINDS), _LEAST_CHANCE)
    if cube.runner_up and not cube.maybe:
        # Not all the doubt need be the runner-up's, which cannot be likelier than the winner.
        chances[KINDS.index(cube.runner_up)] += min(1 - cube.confidence, 0.9 * cube.confidence)
    chances[KINDS.index(cube.kind)] += cube.confidence
    return chances
