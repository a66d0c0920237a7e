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
# A photo with a flaw has its own advice, which these must not contradict.
_NO_CUBES_IN_A_POOR_PHOTO = Notice("no_cubes", text("No cubes were found."))
_FEW_PILLARS_IN_A_POOR_PHOTO = text("A room needs three pillars, and fewer were found.")


def table_notices(table: Table, left_out: Set[int] = frozenset()) -> tuple[Notice, ...]:
    """What may make any reading of this table wrong, be it a dungeon or a stash."""
    cubes = {at: cube for at, cube in enumerate(table.cubes) if at not in left_out}
    notices = [*table.flaws]
    if not cubes:
        notices.insert(0, _NO_CUBES_IN_A_POOR_PHOTO if table.flaws else _NO_CUBES)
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
    if len(pillars) >= 3 or any(notice.code == _NO_CUBES.code for notice in notices):
        return notices
    message = _FEW_PILLARS_IN_A_POOR_PHOTO if table.flaws else _FEW_PILLARS
    return (Notice("too_few_pillars", message, pillars), *notices)


def pillars_in(table: Table, left_out: Set[int]) -> tuple[int, ...]:
    return tuple(
        at for at, cube in enumerate(table.cubes) if cube.kind is Kind.PILLAR and at not in left_out
    )
