"""A corrected table as we store it. Not for files from outside: it holds message patterns."""

from dataclasses import replace
from typing import Self

from pydantic import BaseModel

from lootlens.forms.reader import Version
from lootlens.forms.tables import TableForm
from scoring.corrections import Dungeon
from scoring.cubes import Notice, Point
from scoring.text import Text


class _TextForm(BaseModel):
    """A message kept untranslated, since its next reader may speak another language."""

    singular: str
    values: tuple[tuple[str, "int | float | str | _TextForm"], ...]
    plural: str | None
    count: int

    def text(self) -> Text:
        values = tuple(
            (name, value.text() if isinstance(value, _TextForm) else value)
            for name, value in self.values
        )
        return Text(self.singular, values, self.plural, self.count)


class NoticeForm(BaseModel):
    code: str
    message: _TextForm
    cubes: tuple[int, ...]

    @classmethod
    def of(cls, notice: Notice) -> Self:
        return cls.model_validate(notice, from_attributes=True)

    def notice(self) -> Notice:
        return Notice(self.code, self.message.text(), self.cubes)


class DungeonForm(BaseModel):
    version: Version = 1
    table: TableForm
    flaws: tuple[NoticeForm, ...]
    named: frozenset[int]
    added: frozenset[int]
    dismissed: frozenset[int]
    outline: tuple[Point, ...]

    @classmethod
    def of(cls, dungeon: Dungeon) -> Self:
        parts = {name: getattr(dungeon, name) for name in Dungeon.__slots__}
        return cls.model_validate({**parts, "flaws": dungeon.table.flaws}, from_attributes=True)

    def dungeon(self) -> Dungeon:
        flaws = tuple(flaw.notice() for flaw in self.flaws)
        table = replace(self.table.table(), flaws=flaws)
        return Dungeon(table, self.named, self.added, self.dismissed, self.outline)
