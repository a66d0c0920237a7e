"""Which cubes lie together.

The cubes are joined by their shortest links, and the long links are cut. What is long depends on
how closely the cubes at both ends are packed, so a tight heap is kept apart from the scattered
cubes beside it while a spread-out one stays whole.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple

import numpy as np

from scoring.cubes import Cube
from scoring.dungeon_drop.floor import Points, small_edges

Cluster = tuple[int, ...]


class Reach(NamedTuple):
    """In small cube edges, middle to middle: what always joins two cubes, and what never does."""

    least: float
    most: float


BESIDE_A_DUNGEON = Reach(3.0, 5.5)  # any farther, and dropped cubes join up too
_SLACK = 1.75  # how many times the spacing of its cubes a gap within a cluster may be


class _Link(NamedTuple):
    length: float
    parent: int
    child: int


def clusters(cubes: Mapping[int, Cube], reach: Reach = BESIDE_A_DUNGEON) -> list[Cluster]:
    """The ids of the cubes that lie together, from left to right. A lone cube is a cluster too."""
    if not cubes:
        return []
    gaps = _gaps(cubes)
    # To the second nearest neighbour, as two cubes often touch by chance.
    spacing = np.sort(gaps, axis=1)[:, min(2, len(cubes) - 1)]
    longest = np.clip(_SLACK * spacing, *reach)
    links = _shortest_links(gaps)
    cut = {link for link in links if link.length > min(longest[link.parent], longest[link.child])}
    return _parts(cubes, links, cut)


def halves(cubes: Mapping[int, Cube]) -> list[Cluster]:
    """Two or more cubes, parted at their widest gap."""
    links = _shortest_links(_gaps(cubes))
    return _parts(cubes, links, {max(links)})


def _gaps(cubes: Mapping[int, Cube]) -> Points:
    """From each cube to each other, in small edges."""
    middles = np.array([complex(cube.x, cube.y) for cube in cubes.values()])
    edge = max(float(np.median(small_edges(list(cubes.values())))), 1e-6)
    return np.asarray(np.abs(middles[:, None] - middles) / edge)


def _shortest_links(gaps: Points) -> list[_Link]:
    """Prim's spanning tree from the first cube, parents before their children."""
    shortest = np.full(len(gaps), np.inf)
    parents = np.zeros(len(gaps), dtype=int)
    waiting = np.ones(len(gaps), dtype=bool)
    links, latest = [], 0
    for _ in gaps[1:]:
        waiting[latest] = False
        parents[gaps[latest] < shortest] = latest
        shortest = np.minimum(shortest, gaps[latest])
        latest = int(np.where(waiting, shortest, np.inf).argmin())
        links.append(_Link(float(shortest[latest]), int(parents[latest]), latest))
    return links


def _parts(cubes: Mapping[int, Cube], links: list[_Link], cut: Set[_Link]) -> list[Cluster]:
    roots = {0: 0}
    for link in links:
        roots[link.child] = link.child if link in cut else roots[link.parent]
    parts: dict[int, list[int]] = {}
    for place, cube in enumerate(cubes):
        parts.setdefault(roots[place], []).append(cube)
    return sorted(map(tuple, parts.values()), key=lambda part: min(cubes[at].x for at in part))
