"""A table as JSON."""

from typing import Annotated, Self

from pydantic import Field

from lootlens.forms.reader import (
    Form,
    KindName,
    Number,
    SizeName,
    Version,
    Whole,
    at_most,
    read_form,
)
from scoring.cubes import Cube, Kind, Table
from scoring.dungeon_drop.limits import MAX_CUBES, check_table, too_many_cubes

MAX_COORDINATE = 10_000_000  # Pixels: beyond any photo, and well within exact arithmetic.
MAX_FOOTPRINT_CORNERS = 16

Coordinate = Annotated[Number, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Length = Annotated[Whole, Field(ge=1, le=MAX_COORDINATE)]


class CubeForm(Form):
    """A cube. Whoever corrects its kind by hand need not mend its size or face to match."""

    kind: KindName
    size: SizeName | None = None
    x: Coordinate
    y: Coordinate
    footprint: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...],
        Field(min_length=3, max_length=MAX_FOOTPRINT_CORNERS),
    ]
    face: Annotated[Whole, Field(ge=1, le=6)] | None = None
    confidence: Annotated[Number, Field(ge=0, le=1)] = 1.0
    unsure: bool = False
    cut: bool = False
    runner_up: KindName | None = None

    @classmethod
    def of(cls, cube: Cube) -> Self:
        return cls.model_validate(cube, from_attributes=True)

    def cube(self) -> Cube:
        size = self.size or self.kind.sizes[0]
        face = self.face if self.kind is Kind.CHEST else None
        return Cube(**{**dict(self), "size": size, "face": face})


class TableForm(Form):
    version: Version = 1
    width: Length | None = None
    height: Length | None = None
    cubes: Annotated[tuple[CubeForm, ...], at_most(MAX_CUBES, too_many_cubes)]

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls.model_validate(table, from_attributes=True)

    def table(self) -> Table:
        table = Table(tuple(cube.cube() for cube in self.cubes), self.width, self.height)
        check_table(table)
        return table


def read_table_json(data: bytes | str) -> Table:
    return read_form(TableForm, data).table()
