"""Bring what was settled about one photo over to another."""

import math
from collections.abc import Collection, Iterator, Mapping, Set
from dataclasses import dataclass, replace

from scoring.corrections import Dungeon, in_frame
from scoring.cubes import Cube, Kind, Notice, Point, Size, Table
from scoring.dungeon_drop.floor import small_edges
from scoring.dungeon_drop.kinds import size_nearest
from scoring.dungeon_drop.rooms import find_rooms
from scoring.text import ntext
from scoring.tracking.clusters import clusters
from scoring.tracking.matching import Match, match_tables

PILLAR_MISSING = "pillar_missing"

# A cluster of this many dismissed cubes is a stash. Stashes grow and get pushed about, so whatever
# later lies within this many small cube edges of one of its cubes is dismissed too.
_STASH_CUBES, _STASH_REACH = 3, 1.5
# Small cube edges by which a finger may have missed the middle of a cube that it added. Within the
# first, it is on that cube, whatever its kind. Within the second, the kind must agree.
_ON_THE_CUBE, _NEAR_THE_CUBE = 0.75, 1.5


@dataclass(frozen=True, slots=True)
class Carried:
    """The other photo's `dungeon`, and the `ids` that the first one's cubes have in it."""

    dungeon: Dungeon
    ids: Mapping[int, int]


def match_dungeon(before: Dungeon, after: Table) -> Match | None:
    """As `match_tables`, allowing for what the players corrected and how roughly they tap."""
    match = match_tables(before.table, after, before.named | before.dismissed | before.restored)
    return match and replace(match, pairs=match.pairs | _found_since(before, after, match))


def carry_over(before: Dungeon, after: Dungeon, match: Match) -> Carried:
    """`after` with the corrections and sure readings of `before`, which win where they differ."""
    ids = dict(match.pairs)
    dungeon = replace(after, table=_settled(before, after.table, match))
    for at in _still_missed(before, after, match):
        cube = before.table.cubes[at]
        ids[at] = len(dungeon.table.cubes)
        dungeon = dungeon.add(cube.kind, *_place(cube, match), cube.size, cube.face)

    def renumbered(cubes: Set[int]) -> set[int]:
        return {new for old, new in ids.items() if old in cubes}

    restored = (dungeon.restored - renumbered(before.dismissed)) | renumbered(before.restored)
    dismissed = dungeon.dismissed | renumbered(before.dismissed)
    sizes = {ids[at]: size for at, size in before.sizes.items() if at in ids}
    dungeon = replace(
        dungeon,
        named=dungeon.named | renumbered(before.named),
        dismissed=(dismissed | _joined_a_stash(before, after, match)) - restored,
        restored=restored,
        sizes={**dungeon.sizes, **sizes},
    )
    if before.outline or before.cleared:
        dungeon = replace(dungeon, outline=match.project(before.outline), cleared=before.cleared)
    return Carried(dungeon, ids)


def is_pillar(cube: Cube) -> bool:
    """Spots that may be no cube come and go between photos, so they do not count."""
    return cube.kind is Kind.PILLAR and not cube.maybe


def changes(before: Dungeon, now: Dungeon, ids: Mapping[int, int]) -> Iterator[Notice]:
    """What to tell the players of a photo that inherited their corrections."""

    def moved_pillars(dungeon: Dungeon, passed_over: Set[int]) -> dict[int, Cube]:
        cubes = enumerate(dungeon.table.cubes)
        return {at: c for at, c in cubes if is_pillar(c) and at not in passed_over}

    left = moved_pillars(before, before.left_out | set(ids))
    came = moved_pillars(now, now.dismissed | set(ids.values()))
    if gone := _unaccounted_for(left.values(), came.values()):
        message = ntext(
            "%(num)d pillar has gone missing since the last photo. If it is still on the table,"
            " add it or take the photo again.",
            "%(num)d pillars have gone missing since the last photo. If they are still on the"
            " table, add them or take the photo again.",
            gone,
        )
        yield Notice(PILLAR_MISSING, message)
    if outside := sorted(now.left_out.intersection(came)):
        message = ntext(
            "%(num)d pillar now lies outside your outline, so it is left out.",
            "%(num)d pillars now lie outside your outline, so they are left out.",
            len(outside),
        )
        yield Notice("pillar_outside", message, tuple(outside))
    if kept := sorted(now.added - now.left_out):
        message = ntext(
            "%(num)d cube that you added was kept. Remove it if it has left the table.",
            "%(num)d cubes that you added were kept. Remove any that have left the table.",
            len(kept),
        )
        yield Notice("added_kept", message, tuple(kept))


def _unaccounted_for(left: Collection[Cube], came: Collection[Cube]) -> int:
    """How many of the pillars that left their places have not turned up elsewhere.

    A large newcomer may be fresh from the box, and so does not explain a small one that has gone.
    No small one is dropped during play, so it may be a large one whose size was misread.
    """

    def small(pillars: Collection[Cube]) -> int:
        return sum(pillar.size is Size.SMALL for pillar in pillars)

    return max(len(left) - len(came), small(left) - small(came), 0)


def _place(cube: Cube, match: Match) -> Point:
    return match.project([(cube.x, cube.y)])[0]


def _found_since(before: Dungeon, after: Table, match: Match) -> dict[int, int]:
    """The added cubes that this photo found, too far from the tap for the match to pair them."""
    edges, paired = small_edges(after.cubes), set(match.pairs.values())
    candidates = []
    for old in before.added - match.pairs.keys():
        added = before.table.cubes[old]
        tap = _place(added, match)
        for new, cube in enumerate(after.cubes):
            apart = math.dist(tap, (cube.x, cube.y)) / edges[new]
            alike = cube.unsure or cube.kind in (added.kind, Kind.UNKNOWN)
            if new not in paired and apart < (_NEAR_THE_CUBE if alike else _ON_THE_CUBE):
                candidates.append((apart, old, new))
    found: dict[int, int] = {}
    for _, old, new in sorted(candidates):
        if old not in found and new not in found.values():
            found[old] = new
    return found


def _settled(before: Dungeon, after: Table, match: Match) -> Table:
    """The players' word stands, and a sure reading of a clear photo outweighs a doubt."""
    cubes = list(after.cubes)
    for old, new in match.pairs.items():
        was, now = before.table.cubes[old], cubes[new]
        was_sure = not (was.unsure or was.kind is Kind.UNKNOWN or before.table.flaws)
        if old in before.added and old not in before.sizes:  # Nobody said how large it is.
            was = replace(was, size=size_nearest(was.kind, now.size))
        if was.kind is now.kind and was.face is None:
            was = replace(was, face=now.face)
        if old in before.named or (was_sure and (now.unsure or now.kind is Kind.UNKNOWN)):
            cubes[new] = replace(was, x=now.x, y=now.y, footprint=now.footprint, cut=now.cut)
    return replace(after, cubes=tuple(cubes))


def _joined_a_stash(before: Dungeon, after: Dungeon, match: Match) -> set[int]:
    dismissed = {at: before.table.cubes[at] for at in before.dismissed}
    stashes = [ids for ids in clusters(dismissed) if len(ids) >= _STASH_CUBES]
    places = [_place(dismissed[at], match) for ids in stashes for at in ids]
    edges, known = small_edges(after.table.cubes), after.named | set(match.pairs.values())
    return {
        at
        for at, cube in enumerate(after.table.cubes)
        if at not in known
        and cube.kind is not Kind.PILLAR
        and any(math.dist(place, (cube.x, cube.y)) < _STASH_REACH * edges[at] for place in places)
    }


def _still_missed(before: Dungeon, after: Dungeon, match: Match) -> Iterator[int]:
    """The added cubes that this photo missed too, but for those in a room since emptied."""
    missed = before.added - before.dismissed - match.pairs.keys()
    if not missed:
        return
    looted = {
        at
        for room in find_rooms(before.table, left_out=before.left_out)
        if set(room.cubes) - missed and match.pairs.keys().isdisjoint(room.cubes)
        for at in room.cubes
    }
    for at in sorted(missed - looted):
        if in_frame(after.table, _place(before.table.cubes[at], match)):
            yield at
