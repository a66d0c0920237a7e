"""Kind, Size, Cube and Table: the one vocabulary that every layer speaks."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.text import Text

Point = tuple[float, float]
SURE_ENOUGH = 0.85  # the chance of being right under which a cube is marked unsure


class Size(StrEnum):
    SMALL = "small"
    LARGE = "large"
    HUGE = "huge"

    @property
    def edge(self) -> float:
        """The length of an edge, in small cube edges."""
        return _EDGES[self]


class Kind(StrEnum):
    PILLAR = "pillar"
    GOLD = "gold"
    KEY = "key"
    CHEST = "chest"
    CLEAR_GEM = "clear_gem"
    BLUE_GEM = "blue_gem"
    RED_GEM = "red_gem"
    POTION = "potion"
    SHIELD = "shield"
    GOBLIN = "goblin"
    TROLL = "troll"
    DRAGON = "dragon"
    UNKNOWN = "unknown"

    @property
    def sizes(self) -> tuple[Size, ...]:
        """The sizes that this kind comes in, smallest first."""
        return _SIZES.get(self, (Size.SMALL, Size.LARGE))


KINDS = tuple(Kind)  # in the order of the networks' answers, so new kinds go last
_EDGES = {Size.SMALL: 1.0, Size.LARGE: 1.27, Size.HUGE: 1.55}
_SIZES = {
    Kind.CHEST: (Size.LARGE,),
    Kind.SHIELD: (Size.LARGE,),
    Kind.GOBLIN: (Size.SMALL,),
    Kind.TROLL: (Size.LARGE,),
    Kind.DRAGON: (Size.HUGE,),
    Kind.UNKNOWN: tuple(Size),
}


@dataclass(frozen=True, slots=True)
class Cube:
    """One cube, in pixels of the upright photo at full size.

    `x`, `y` is its middle as seen, and `footprint` is where it meets the table. `face` is a
    chest's top face. `runner_up` is the kind it most likely is if `kind` is wrong. An unsure
    cube is a `maybe` if the doubt is whether it is a cube at all. One that is `left_out` is no
    part of the dungeon, so no room holds it.
    """

    kind: Kind
    size: Size
    x: float
    y: float
    footprint: tuple[Point, ...]
    face: int | None = None
    confidence: float = 1.0
    unsure: bool = False
    cut: bool = False
    runner_up: Kind | None = None
    maybe: bool = False
    left_out: bool = False


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning about a table: a stable code, what to do about it, and the cubes concerned."""

    code: str
    message: Text
    cubes: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Table:
    """The cubes in one photo. A cube's id is its place in `cubes`.

    `flaws` are faults of the photo itself, such as blur. They name no cubes, so they stay true
    when players correct the table.
    """

    cubes: tuple[Cube, ...]
    width: int | None = None
    height: int | None = None
    flaws: tuple[Notice, ...] = ()

    @property
    def left_out(self) -> frozenset[int]:
        return frozenset(at for at, cube in enumerate(self.cubes) if cube.left_out)

    def frames(self, point: Point) -> bool:
        """Whether a point is in the photo. A table of unknown size has no frame."""
        if self.width is None or self.height is None:
            return True
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height
