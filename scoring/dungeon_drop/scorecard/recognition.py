"""Finding the stashes of earlier photos in a new one: by where the cubes lie, or what they are."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass

from scoring.cubes import Cube, Kind, Table
from scoring.dungeon_drop.scorecard.layout import Layout, Stash, StashPhoto
from scoring.dungeon_drop.stashes import group_stashes, looks_like_a_stash
from scoring.tracking.carry_over import match_dungeon
from scoring.tracking.matching import Match

ALIKE = 0.75  # the share of its cubes by which a stash is known again
MARGIN = 0.1  # by which it must be more alike than another player's

Group = frozenset[int]


@dataclass(frozen=True, slots=True)
class Found:
    """An earlier `stash`, and its `cubes` in the new photo.

    `unmoved` gives new ids by old ones, and `match` maps the places. `moved` pairs the others by
    their kinds alone.
    """

    stash: Stash
    cubes: Group
    unmoved: dict[int, int]
    moved: dict[int, int]
    match: Match | None
    sure: bool


def recognise(
    layout: Layout, stashes: Sequence[Stash], table: Table
) -> tuple[list[Found], list[Group]]:
    """Those of `stashes` that `table` may show, and its other groups of cubes."""
    groups = [frozenset(group) for group in group_stashes(table)]
    found = list(_in_place(layout, stashes, table, groups))
    groups = [group for group in groups if not any(group & each.cubes for each in found)]
    missing = [stash for stash in stashes if all(stash != each.stash for each in found)]
    found += _by_contents(layout, missing, table, groups)
    return found, [group for group in groups if all(group != each.cubes for each in found)]


def _in_place(
    layout: Layout, stashes: Sequence[Stash], table: Table, groups: Sequence[Group]
) -> Iterator[Found]:
    """Cube by cube, so that stashes which the players have parted stay apart."""
    homes: dict[int, Stash] = {}
    unmoved: dict[Stash, tuple[dict[int, int], Match]] = {}
    for photo in layout.photos:
        theirs = [stash for stash in stashes if stash.photo == photo.id]
        if not theirs or not (match := match_dungeon(photo.dungeon, table)):
            continue
        for stash in theirs:
            pairs = {old: new for old, new in match.pairs.items() if old in stash.cubes}
            enough = pairs and len(pairs) >= ALIKE * _expected(photo, stash, pairs.keys())
            if enough and homes.keys().isdisjoint(pairs.values()):
                homes |= dict.fromkeys(pairs.values(), stash)
                unmoved[stash] = pairs, match
    members: dict[Stash, set[int]] = defaultdict(set)
    for group in groups:
        if anchors := sorted(group & homes.keys()):
            for at in group:
                members[homes[_nearest(table, at, anchors)]].add(at)
    for stash, (pairs, match) in unmoved.items():
        photo, cubes = layout.photo_of(stash), frozenset(members[stash])
        # A removed cube that has gone from its place is not some other cube of its kind.
        rest = stash.cubes - pairs.keys() - photo.dungeon.left_out
        moved = _pairs_by_kind(photo, rest, table, cubes - set(pairs.values()))
        yield Found(stash, cubes, pairs, moved, match, sure=True)


def _by_contents(
    layout: Layout, stashes: Sequence[Stash], table: Table, groups: Sequence[Group]
) -> list[Found]:
    candidates = [
        _Candidate.of(layout.photo_of(stash), stash, table, group)
        for stash in stashes
        for group in groups
    ]
    found: list[Found] = []
    # Stashes grow from round to round, so losing cubes counts for more than gaining them.
    for each in sorted(candidates, key=lambda each: -each.kept - each.likeness):
        if any(each.stash == other.stash or each.group == other.cubes for other in found):
            continue
        alike = each.likeness >= ALIKE
        owned = each.stash.owner is not None
        if alike or (
            owned and each.pairs and looks_like_a_stash(table.cubes[at] for at in each.group)
        ):
            sure = alike and not any(map(each.is_rivalled_by, candidates))
            found.append(Found(each.stash, each.group, {}, each.pairs, None, sure))
    return found


@dataclass(frozen=True, slots=True)
class _Candidate:
    """`kept` is the share of the stash that is in the group. `likeness` is that of both."""

    stash: Stash
    group: Group
    pairs: dict[int, int]
    kept: float
    likeness: float

    @staticmethod
    def of(photo: StashPhoto, stash: Stash, table: Table, group: Group) -> "_Candidate":
        pairs = _pairs_by_kind(photo, stash.cubes, table, group)
        expected = max(_expected(photo, stash, pairs.keys()), 1)
        likeness = 2 * len(pairs) / (expected + len(group))
        return _Candidate(stash, group, pairs, len(pairs) / expected, likeness)

    def is_rivalled_by(self, other: "_Candidate") -> bool:
        return (
            other.group == self.group
            and other.stash.owner != self.stash.owner
            and other.likeness > self.likeness - MARGIN
        )


def _expected(photo: StashPhoto, stash: Stash, paired: Set[int]) -> int:
    """How many of its cubes a new photo should show. It may well miss the added and the false."""
    return len(stash.cubes - ((photo.dungeon.added | photo.dungeon.left_out) - paired))


def _pairs_by_kind(photo: StashPhoto, old: Set[int], table: Table, new: Set[int]) -> dict[int, int]:
    """Rightly read cubes take the surest of their kind, which leaves the misread for the fixes."""
    cubes, left_out = photo.dungeon.table.cubes, photo.dungeon.left_out
    named = old & photo.dungeon.named - left_out
    plain = old - named - left_out

    def read_as(at: int) -> Kind | None:
        return photo.reading.cubes[at].kind if at < len(photo.reading.cubes) else None

    passes: list[tuple[Set[int], Callable[[int, Cube], bool]]] = [
        (plain, lambda at, cube: (cube.kind, cube.size) == (cubes[at].kind, cubes[at].size)),
        (plain | named, lambda at, cube: cube.kind is cubes[at].kind),
        (old - plain, lambda at, cube: cube.kind is read_as(at)),
    ]
    free = sorted(new, key=lambda at: (-table.cubes[at].confidence, at))
    pairs: dict[int, int] = {}
    for ids, fits in passes:
        for at in sorted(ids - pairs.keys(), key=lambda at: (at not in plain, at in left_out, at)):
            if (
                twin := next((each for each in free if fits(at, table.cubes[each])), None)
            ) is not None:
                pairs[at] = twin
                free.remove(twin)
    return pairs


def _nearest(table: Table, at: int, others: Sequence[int]) -> int:
    cubes = table.cubes
    place = cubes[at].x, cubes[at].y
    return min(others, key=lambda other: math.dist(place, (cubes[other].x, cubes[other].y)))
