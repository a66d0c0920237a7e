"""A pond: lily pads, the paths that join them, and the way from any space to any other."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Self

from scoring.text import LootlensError, Text, text

Space = int
"""A place where a frog can be: `HOME`, or a pad by its place in the pond's list, from 1."""

HOME: Space = 0
HOME_ID = "home"
MAX_PADS = 200
MAX_LABEL = 3  # characters of an id that fit on a drawn pad
MAX_FLIES = 999  # on one pad: three digits are all that can be drawn there


class Colour(StrEnum):
    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"
    DARK_GREEN = "dark_green"

    @property
    def risk(self) -> float:
        """The chance that landing on such a pad costs a life."""
        return {Colour.YELLOW: 0.5, Colour.RED: 1.0}.get(self, 0.0)

    @property
    def word(self) -> Text:
        return _COLOUR_WORDS[self]


_COLOUR_WORDS = {
    Colour.GREEN: text("green"),
    Colour.YELLOW: text("yellow"),
    Colour.RED: text("red"),
    Colour.DARK_GREEN: text("dark green"),
}


@dataclass(frozen=True, slots=True)
class Pad:
    """A lily pad and the flies it starts with. `at` is only for drawing."""

    id: str
    colour: Colour = Colour.GREEN
    flies: int = 0
    at: tuple[float, float] | None = None


# Home does nothing to a frog and nobody is dunked there, just as on a dark green pad.
_HOME_PAD = Pad(HOME_ID, Colour.DARK_GREEN)


@dataclass(frozen=True)
class Pond:
    """A pond that can be played. Make one with `Pond.of`, which checks it."""

    name: str
    spaces: tuple[Pad, ...] = field(repr=False)
    neighbours: tuple[tuple[Space, ...], ...] = field(repr=False)

    @classmethod
    def of(cls, name: str, pads: Sequence[Pad], paths: Iterable[tuple[str, str]]) -> Self:
        """Join `pads` by `paths`, which name pads or `home`, or say what is wrong with them."""
        _check_pads(pads)
        spaces = (_HOME_PAD, *pads)
        pond = cls(name, spaces, _neighbours(spaces, paths))
        reached = pond._steps_from(HOME)
        for space, pad in enumerate(spaces):
            if space not in reached:
                raise LootlensError(
                    text("Pad “%(pad)s” cannot be reached from home. Add a path to it.", pad=pad.id)
                )
        return pond

    @property
    def pads(self) -> tuple[Pad, ...]:
        return self.spaces[1:]

    @property
    def flies(self) -> int:
        return sum(pad.flies for pad in self.pads)

    @property
    def paths(self) -> list[tuple[Space, Space]]:
        """Every path, once."""
        return [(a, b) for a, ends in enumerate(self.neighbours) for b in ends if a < b]

    @cached_property
    def distances(self) -> tuple[tuple[int, ...], ...]:
        """`distances[a][b]` is the fewest spaces from `a` to `b`."""
        spaces = range(len(self.spaces))
        return tuple(tuple(steps[b] for b in spaces) for steps in map(self._steps_from, spaces))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What players call each space: its id, or its number if any pad's id is too long."""
        short = all(len(pad.id) <= MAX_LABEL for pad in self.pads)
        return tuple(pad.id if short else str(space) for space, pad in enumerate(self.spaces))

    def within(self, start: Space, reach: int) -> list[Space]:
        """Where a hop of up to `reach` spaces from `start` can end."""
        return [space for space, steps in enumerate(self.distances[start]) if 0 < steps <= reach]

    def route(self, start: Space, end: Space) -> list[Space]:
        """A shortest way from `start` to `end`, with both."""
        route = [start]
        while route[-1] != end:
            route.append(min(self.neighbours[route[-1]], key=self.distances[end].__getitem__))
        return route

    def _steps_from(self, start: Space) -> dict[Space, int]:
        steps = {start: 0}
        queue = deque([start])
        while queue and len(steps) < len(self.spaces):
            here = queue.popleft()
            for space in self.neighbours[here]:
                if space not in steps:
                    steps[space] = steps[here] + 1
                    queue.append(space)
        return steps


def _check_pads(pads: Sequence[Pad]) -> None:
    if not pads:
        raise LootlensError(text("This pond has no pads. Add at least one."))
    if len(pads) > MAX_PADS:
        raise LootlensError(
            text(
                "This pond has %(count)d pads. The most that a pond can have is %(limit)d.",
                count=len(pads),
                limit=MAX_PADS,
            )
        )
    seen: set[str] = set()
    for pad in pads:
        if pad.id == HOME_ID:
            raise LootlensError(
                text("A pad has the id “home”, but home is always there. Rename or remove it.")
            )
        if pad.id in seen:
            raise LootlensError(
                text("The id “%(pad)s” is repeated. Give each pad its own.", pad=pad.id)
            )
        if not 0 <= pad.flies <= MAX_FLIES:
            raise LootlensError(
                text("Pad “%(pad)s” must have 0 to %(limit)d flies.", pad=pad.id, limit=MAX_FLIES)
            )
        seen.add(pad.id)


def _neighbours(
    spaces: Sequence[Pad], paths: Iterable[tuple[str, str]]
) -> tuple[tuple[Space, ...], ...]:
    by_id = {pad.id: space for space, pad in enumerate(spaces)}
    joined: list[set[Space]] = [set() for _ in spaces]
    for path in paths:
        for end in path:
            if end not in by_id:
                raise LootlensError(
                    text("A path leads to “%(pad)s”, but no pad has that id.", pad=end)
                )
        a, b = (by_id[end] for end in path)
        joined[a].add(b)
        joined[b].add(a)
    return tuple(tuple(sorted(ends - {space})) for space, ends in enumerate(joined))
