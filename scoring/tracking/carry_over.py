"""Bring what was settled about one photo over to the next."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import shapely

from scoring.corrections import Dungeon, in_frame
from scoring.cubes import Kind, Notice, Table
from scoring.dungeon_drop.floor import small_edges
from scoring.dungeon_drop.rooms import find_rooms
from scoring.text import ntext, text
from scoring.tracking.matching import Match, match_tables

# Dismissed cubes are a stash when this many lie together, each reaching this many small cube
# edges around it. Stashes grow and get pushed about, so whatever lies there later is dismissed too.
_STASH_CUBES, _STASH_REACH = 3, 1.5

_NO_MATCH = Notice(
    "no_match",
    text("This photo does not match the one before, so it starts afresh, with no corrections."),
)


@dataclass(frozen=True, slots=True)
class Carried:
    """The later photo's `dungeon`, whether it `matched`, and what to tell the players."""

    dungeon: Dungeon
    matched: bool
    notices: tuple[Notice, ...]


def carry_over(before: Dungeon, after: Table) -> Carried:
    """`after` with the corrections, outline, dismissed cubes and sure readings of `before`."""
    match = match_tables(before.table, after, any_kind=before.named | before.dismissed)
    if match is None:
        return Carried(Dungeon(after), matched=False, notices=(_NO_MATCH,))
    dungeon = Dungeon(
        _settled(before, after, match),
        named=_renumbered(before.named, match),
        dismissed=_renumbered(before.dismissed, match) | _joined_a_stash(before, after, match),
        outline=match.project(before.outline),
    )
    placed = dict(match.pairs)
    for at in _still_missed(before, after, match):
        cube = before.table.cubes[at]
        placed[at] = len(dungeon.table.cubes)
        dungeon = dungeon.add(cube.kind, *match.project([(cube.x, cube.y)])[0], cube.size)
    return Carried(dungeon, matched=True, notices=tuple(_notices(before, dungeon, placed)))


def _renumbered(ids: frozenset[int], match: Match) -> frozenset[int]:
    return frozenset(new for old, new in match.pairs.items() if old in ids)


def _settled(before: Dungeon, after: Table, match: Match) -> Table:
    """The players' word stands, and a sure reading outweighs a later doubt."""
    cubes = list(after.cubes)
    for old, new in match.pairs.items():
        was, now = before.table.cubes[old], cubes[new]
        was_sure = not was.unsure and was.kind is not Kind.UNKNOWN
        if old in before.named or (was_sure and (now.unsure or now.kind is Kind.UNKNOWN)):
            cubes[new] = replace(was, x=now.x, y=now.y, footprint=now.footprint, cut=now.cut)
    return replace(after, cubes=tuple(cubes))


def _joined_a_stash(before: Dungeon, after: Table, match: Match) -> frozenset[int]:
    dismissed = [before.table.cubes[at] for at in before.dismissed]
    if not dismissed:
        return frozenset()
    places = shapely.points(np.array(match.project([(cube.x, cube.y) for cube in dismissed])))
    reach = _STASH_REACH * float(np.median(small_edges(after.cubes)))
    groups = shapely.get_parts(shapely.union_all(shapely.buffer(places, reach)))
    stashes = shapely.union_all(
        [group for group in groups if shapely.contains(group, places).sum() >= _STASH_CUBES]
    )
    return frozenset(
        at
        for at, cube in enumerate(after.cubes)
        if at not in match.pairs.values()
        and cube.kind is not Kind.PILLAR
        and shapely.contains_xy(stashes, cube.x, cube.y)
    )


def _still_missed(before: Dungeon, after: Table, match: Match) -> Iterator[int]:
    """The added cubes that this photo missed too, but for those in a room since emptied."""
    missed = before.added - before.left_out - match.pairs.keys()
    if not missed:
        return
    looted = {
        at
        for room in find_rooms(before.table, left_out=before.left_out)
        if set(room.cubes) - missed and match.pairs.keys().isdisjoint(room.cubes)
        for at in room.cubes
    }
    for at in sorted(missed - looted):
        cube = before.table.cubes[at]
        if in_frame(after, match.project([(cube.x, cube.y)])[0]):
            yield at


def _notices(before: Dungeon, now: Dungeon, placed: dict[int, int]) -> Iterator[Notice]:
    def moved_pillars(dungeon: Dungeon, unmoved: set[int]) -> Counter[str]:
        passed_over = unmoved | dungeon.left_out
        cubes = (cube for at, cube in enumerate(dungeon.table.cubes) if at not in passed_over)
        return Counter(cube.size for cube in cubes if cube.kind is Kind.PILLAR)

    # A flicked pillar turns up elsewhere. By size, so that a large one newly dropped hides nothing.
    gone = moved_pillars(before, set(placed)) - moved_pillars(now, set(placed.values()))
    if gone:
        message = ntext(
            "%(num)d pillar has gone missing since the last photo. If it is still on the table,"
            " add it or take the photo again.",
            "%(num)d pillars have gone missing since the last photo. If they are still on the"
            " table, add them or take the photo again.",
            gone.total(),
        )
        yield Notice("pillar_missing", message)
    if now.added:
        message = ntext(
            "%(num)d cube that you added was kept. Remove it if it has left the table.",
            "%(num)d cubes that you added were kept. Remove any that have left the table.",
            len(now.added),
        )
        yield Notice("added_kept", message, tuple(sorted(now.added)))
