"""Match one table to the one before, by the cubes that have not moved.

Cubes lie on a plane, so two photos differ by a homography, and a small patch by nearly an affine
map. Triangles of neighbours with the same kinds propose such maps. Those that best explain the
cubes around them are grown outwards, refitting as they go, and the one that gathers most wins.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import chain, combinations, islice, product

import numpy as np

from scoring.cubes import Cube, Kind, Point, Table
from scoring.dungeon_drop.floor import Ids, Points, small_edges
from scoring.tracking.homography import fit_homography, projected

_NEIGHBOURS = 5  # That a cube forms triangles with; some may be gone, or new.
_WITNESSES = 10  # The nearest cubes, which judge a proposal.
_MAX_PROPOSALS, _GROWN, _MAX_REFITS = 4000, 8, 12
_CERTAIN = 0.995  # Below this confidence, another view may well read a cube as its runner-up.
_MAX_CUBES = 400  # Four boxes. The work grows with the square, so larger tables go unmatched.
# How much a proposal may stretch the table beyond what the cubes' own sizes show. A view tilted
# by 35° one way and then the other stretches it by about 1.5.
_MAX_STRETCH = 1.7
# In small cube edges: how far from its expected place a cube may be found while the map is still
# rough, and the range within which the final map's own scatter sets that distance.
_ROUGH, _TIGHTEST, _LOOSEST = 0.6, 0.2, 0.45
_FITTED = 0.3  # Small cube edges. A pair farther off may have been nudged, and would bend the map.
_SCATTERS = 5  # Median errors. Beyond this many, a cube has moved.
# Any four cubes fit some homography, and a few in a hundred more do so by chance.
_FREE_PAIRS, _LEAST_SHARE, _LEAST_PAIRS = 4, 0.15, 6


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    """`pairs` gives each unmoved cube's new id by its old one."""

    pairs: dict[int, int]
    homography: Points

    def project(self, points: Sequence[Point]) -> tuple[Point, ...]:
        """Where points of the earlier photo lie in the later one."""
        moved = projected(self.homography, np.array(points, np.float64).reshape(-1, 2))
        return tuple((x, y) for x, y in moved.tolist())


def match_tables(before: Table, after: Table, any_kind: Set[int] = frozenset()) -> Match | None:
    """The cubes that lie where they lay, or None if these are not two views of one table.

    The earlier cubes in `any_kind` match by place alone: those that were misread once may be
    misread again. They may also lie farther off, since a glint that misnames a cube misplaces it.
    """
    fewest, most = sorted((len(before.cubes), len(after.cubes)))
    if fewest < _LEAST_PAIRS or most > _MAX_CUBES:
        return None
    views = _Views(before.cubes, after.cubes, any_kind)
    grown = (views.grow(proposal) for proposal in views.proposals())
    best = max(filter(None, grown), key=lambda match: len(match.pairs), default=None)
    needed = max(_LEAST_PAIRS, _FREE_PAIRS + _LEAST_SHARE * fewest)
    return best if best and len(best.pairs) >= needed else None


class _View:
    """One table as arrays."""

    def __init__(self, cubes: Sequence[Cube]) -> None:
        self.kinds = [cube.kind for cube in cubes]
        self.places = np.array([(cube.x, cube.y) for cube in cubes], np.float64)
        self.nearest = np.argsort(_distances(self.places, self.places), axis=1)
        # One cube's size may be misread; its neighbourhood's is steadier.
        self.edges = np.median(small_edges(cubes)[self.nearest[:, :_NEIGHBOURS]], axis=1).clip(1e-6)
        self.may_be = np.array(
            [
                [
                    cube.kind in (kind, Kind.UNKNOWN)
                    or (cube.unsure and cube.runner_up is None)
                    or (cube.runner_up is kind and (cube.unsure or cube.confidence < _CERTAIN))
                    for kind in Kind
                ]
                for cube in cubes
            ]
        )

    def triangles(self) -> dict[tuple[Kind, ...], list[tuple[int, int, int]]]:
        """Each cube with two of its neighbours, always the same way round, by their kinds."""
        by_kinds = defaultdict(list)
        for a, neighbours in enumerate(self.nearest[:, 1 : _NEIGHBOURS + 1].tolist()):
            for b, c in combinations(neighbours, 2):
                (bx, by), (cx, cy) = (self.places[[b, c]] - self.places[a]).tolist()
                twice_area = bx * cy - by * cx
                if abs(twice_area) > self.edges[a] ** 2:  # A sliver fixes no map.
                    corners = (a, b, c) if twice_area > 0 else (a, c, b)
                    by_kinds[tuple(self.kinds[at] for at in corners)].append(corners)
        return by_kinds


class _Views:
    """Two tables, and which of their cubes could be the same one."""

    def __init__(self, before: Sequence[Cube], after: Sequence[Cube], any_kind: Set[int]) -> None:
        self.old, self.new = _View(before), _View(after)
        self.alike = self.old.may_be @ self.new.may_be.T
        self.alike[list(any_kind)] = True
        self.least_reach = np.full(len(before), _TIGHTEST)
        self.least_reach[list(any_kind)] = _LOOSEST

    def proposals(self) -> list[Points]:
        """The affine maps, as 3 by 3 matrices, that the most cubes nearby agree with."""
        old, new = self._alike_triangles()
        ones = np.ones((len(old), 3, 1))
        corners = [
            np.dstack([v.places[ids], ones]) for v, ids in ((self.old, old), (self.new, new))
        ]
        maps = np.linalg.solve(*corners).transpose(0, 2, 1)
        zoom = self.new.edges[new[:, 0]] / self.old.edges[old[:, 0]]
        stretch = np.linalg.svd(maps[:, :2, :2], compute_uv=False) / zoom[:, None]
        plausible = (stretch[:, 0] < _MAX_STRETCH) & (stretch[:, 1] > 1 / _MAX_STRETCH)
        maps, old, new = maps[plausible], old[plausible], new[plausible]

        witnesses = self.old.nearest[old[:, 0], :_WITNESSES]
        around = self.new.nearest[new[:, 0], : 2 * _WITNESSES]
        misses = _distances(projected(maps, self.old.places[witnesses]), self.new.places[around])
        found = misses < _ROUGH * self.new.edges[around][:, None]
        votes = (found & self.alike[witnesses[:, :, None], around[:, None]]).any(axis=2).sum(axis=1)
        return list(maps[np.argsort(-votes, kind="stable")[:_GROWN]])

    def grow(self, homography: Points) -> Match | None:
        """Gather the cubes that a map explains and refit it to them, until nothing changes."""
        pairs: dict[int, int] = {}
        for _ in range(_MAX_REFITS):
            gathered, _misses = self._pairs(homography, _ROUGH)
            if gathered == pairs:
                break
            pairs = gathered
            if (refitted := self._fit(pairs)) is None:
                return None
            homography = refitted
        pairs, misses = self._pairs(homography, _ROUGH)
        if not pairs:
            return None
        reach = np.clip(_SCATTERS * np.median(misses), self.least_reach, _LOOSEST)
        return Match(self._pairs(homography, reach)[0], homography)

    def _alike_triangles(self) -> tuple[Ids, Ids]:
        old, new = self.old.triangles(), self.new.triangles()
        rarest_first = sorted(old.keys() & new.keys(), key=lambda k: (len(old[k]) * len(new[k]), k))
        pairs = chain.from_iterable(product(old[kinds], new[kinds]) for kinds in rarest_first)
        both = np.array(list(islice(pairs, _MAX_PROPOSALS)), np.intp).reshape(-1, 2, 3)
        return both[:, 0], both[:, 1]

    def _pairs(self, homography: Points, reach: float | Points) -> tuple[dict[int, int], Points]:
        """Alike cubes that are each other's nearest, within `reach`; and how far off each is."""
        misses = _distances(projected(homography, self.old.places), self.new.places)
        misses /= self.new.edges
        old, new = np.arange(len(misses)), misses.argmin(axis=1)
        kept = (misses.argmin(axis=0)[new] == old) & (misses[old, new] < reach)
        kept &= self.alike[old, new]
        old, new = old[kept], new[kept]
        return dict(zip(old.tolist(), new.tolist(), strict=True)), misses[old, new]

    def _fit(self, pairs: dict[int, int]) -> Points | None:
        if len(pairs) < 3:
            return None
        old, new = self.old.places[list(pairs)], self.new.places[list(pairs.values())]
        return fit_homography(old, new, _FITTED * float(np.median(self.new.edges)))


def _distances(these: Points, those: Points) -> Points:
    """From each of `these` (..., n, 2) to each of `those` (..., m, 2)."""
    steps = these[..., :, None, :] - those[..., None, :, :]
    return np.asarray(np.hypot(steps[..., 0], steps[..., 1]))
