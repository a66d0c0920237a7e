"""Warnings about a table, each with what to do about it."""

from collections.abc import Set

from scoring.cubes import Kind, Notice, Table
from scoring.text import ntext, text

_NO_CUBES = Notice(
    "no_cubes",
    text("No cubes were found. Hold the phone still, above all the cubes, in good light."),
)
_FEW_PILLARS = text(
    "A room needs three pillars, and fewer were found. Step back so that the whole dungeon is in"
    " the photo."
)


def table_notices(table: Table, left_out: Set[int] = frozenset()) -> tuple[Notice, ...]:
    """What may make any reading of this table wrong, be it a dungeon or a stash."""
    cubes = {at: cube for at, cube in enumerate(table.cubes) if at not in left_out}
    notices = [*table.flaws] if cubes else [_NO_CUBES, *table.flaws]
    if cut := tuple(at for at, cube in cubes.items() if cube.cut):
        message = ntext(
            "%(num)d cube is cut off by the edge of the photo. Step back.",
            "%(num)d cubes are cut off by the edge of the photo. Step back.",
            len(cut),
        )
        notices.append(Notice("cut_by_frame", message, cut))
    if unknown := tuple(at for at, cube in cubes.items() if cube.kind is Kind.UNKNOWN):
        message = ntext(
            "%(num)d cube matches no kind and counts for nothing. Name it, or calibrate.",
            "%(num)d cubes match no kind and count for nothing. Name them, or calibrate.",
            len(unknown),
        )
        notices.append(Notice("unknown_cubes", message, unknown))
    return tuple(notices)


def dungeon_notices(table: Table, left_out: Set[int] = frozenset()) -> tuple[Notice, ...]:
    """The table's notices, and one more if it cannot hold a room."""
    notices = table_notices(table, left_out)
    pillars = pillars_in(table, left_out)
    if len(pillars) >= 3 or _NO_CUBES in notices:
        return notices
    return (Notice("too_few_pillars", _FEW_PILLARS, pillars), *notices)


def pillars_in(table: Table, left_out: Set[int]) -> tuple[int, ...]:
    return tuple(
        at for at, cube in enumerate(table.cubes) if cube.kind is Kind.PILLAR and at not in left_out
    )
