"""A table as the players have corrected it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import shapely

from scoring.cubes import Cube, Kind, Point, Size, Table
from scoring.dungeon_drop.floor import small_edges
from scoring.dungeon_drop.kinds import check_face, check_size, size_nearest
from scoring.dungeon_drop.limits import check_table
from scoring.text import LootlensError, text

_EDGE_OF_A_LONE_CUBE = 1 / 50  # Of the photo's width, when no other cube shows the scale.


def in_frame(table: Table, point: Point) -> bool:
    """Whether a point is in the table's photo. A table of unknown size has no frame."""
    if table.width is None or table.height is None:
        return True
    return 0 <= point[0] <= table.width and 0 <= point[1] <= table.height


@dataclass(frozen=True, slots=True)
class Dungeon:
    """A `table` with the players' corrections in it, and a record of which those are.

    Ids never change: a false cube or a stash is `dismissed`, not removed. The players vouch for
    the kinds of the `named` cubes, which include those that they `added`. What they
    `restored`, and that they `cleared` an outline, is kept so that no earlier photo undoes it.
    `sizes` are those that renamed cubes had, which their new kinds may not come in.
    """

    table: Table
    named: frozenset[int] = frozenset()
    added: frozenset[int] = frozenset()
    dismissed: frozenset[int] = frozenset()
    outline: tuple[Point, ...] = ()
    restored: frozenset[int] = frozenset()
    cleared: bool = False
    sizes: Mapping[int, Size] = field(default_factory=dict)

    @property
    def corrected(self) -> bool:
        return bool(self.named or self.dismissed or self.restored or self.outline or self.cleared)

    @property
    def left_out(self) -> frozenset[int]:
        """The cubes that are dismissed or lie outside the outline."""
        if not self.outline:
            return self.dismissed
        # A finger's loop often crosses itself.
        area = shapely.make_valid(shapely.Polygon(self.outline), method="structure")
        cubes = self.table.cubes
        within = shapely.intersects_xy(area, [cube.x for cube in cubes], [cube.y for cube in cubes])
        return self.dismissed | {at for at, inside in enumerate(within) if not inside}

    @property
    def cubes_in_play(self) -> tuple[Cube, ...]:
        left_out = self.left_out
        return tuple(cube for at, cube in enumerate(self.table.cubes) if at not in left_out)

    def rename(
        self, at: int, kind: Kind, size: Size | None = None, face: int | None = None
    ) -> Self:
        """Say what a cube is. Its size and face stay as they were, where the kind allows."""
        self._check_ids([at])
        cubes = list(self.table.cubes)
        true_size = size or self.sizes.get(at, cubes[at].size)
        size = size or size_nearest(kind, true_size)
        if face is None and kind is Kind.CHEST:
            face = cubes[at].face
        check_size(kind, size)
        check_face(kind, face)
        was = cubes[at]
        cubes[at] = Cube(kind, size, was.x, was.y, was.footprint, face, cut=was.cut)
        sizes = {**self.sizes, at: true_size}
        return replace(self._with(cubes), named=self.named | {at}, sizes=sizes)

    def add(
        self, kind: Kind, x: float, y: float, size: Size | None = None, face: int | None = None
    ) -> Self:
        """Add a missed cube, at the scale of the cube nearest to it."""
        self._check_points([(x, y)])
        if not in_frame(self.table, (x, y)):
            raise LootlensError(text("That place is outside the photo. Tap the cube itself."))
        size = size or kind.sizes[0]
        check_size(kind, size)
        check_face(kind, face)
        half = self._small_edge_at((x, y)) * size.edge / 2
        footprint = tuple(
            (x + right * half, y + down * half)
            for right, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        )
        new = {len(self.table.cubes)}
        grown = self._with([*self.table.cubes, Cube(kind, size, x, y, footprint, face)])
        return replace(grown, named=self.named | new, added=self.added | new)

    def dismiss(self, ids: Iterable[int]) -> Self:
        chosen = self._check_ids(ids)
        return replace(self, dismissed=self.dismissed | chosen, restored=self.restored - chosen)

    def restore(self, ids: Iterable[int]) -> Self:
        chosen = self._check_ids(ids) & self.dismissed
        return replace(self, dismissed=self.dismissed - chosen, restored=self.restored | chosen)

    def bring_back(self, ids: Iterable[int]) -> Self:
        """Put cubes back into play, however they were left out."""
        chosen = self._check_ids(ids)
        restored = self.restore(chosen)
        if chosen.isdisjoint(restored.left_out):
            return restored
        # The outline has to go, but the rest of what it left out stays out.
        return restored.dismiss(restored.left_out - chosen).outlined(())

    def outlined(self, points: Sequence[Point]) -> Self:
        """Leave out whatever lies beyond `points`. No points clear the outline."""
        self._check_points(points)
        if points and not shapely.MultiPoint(points).convex_hull.area:
            raise LootlensError(text("An outline must go all the way round the dungeon."))
        return replace(self, outline=tuple((x, y) for x, y in points), cleared=not points)

    def _with(self, cubes: Sequence[Cube]) -> Self:
        table = replace(self.table, cubes=tuple(cubes))
        check_table(table)
        return replace(self, table=table)

    def _small_edge_at(self, point: Point) -> float:
        whole = [cube for cube in self.table.cubes if not cube.cut]
        if not whole:
            return (self.table.width or 2000) * _EDGE_OF_A_LONE_CUBE
        nearest = min(whole, key=lambda cube: math.dist(point, (cube.x, cube.y)))
        return float(small_edges([nearest])[0])

    def _check_ids(self, ids: Iterable[int]) -> frozenset[int]:
        chosen = frozenset(ids)
        if not all(0 <= at < len(self.table.cubes) for at in chosen):
            raise LootlensError(text("There is no such cube in this photo. Choose it again."))
        return chosen

    @staticmethod
    def _check_points(points: Sequence[Point]) -> None:
        if not all(math.isfinite(x) and math.isfinite(y) for x, y in points):
            raise LootlensError(text("That is not a place in the photo."))
