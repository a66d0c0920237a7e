"""A run of photos of one table, good and bad: what the next inherits, and which are worth keeping.

Every sequence of shots here has the latest first.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scoring.corrections import Dungeon, in_frame
from scoring.cubes import Notice, Table
from scoring.text import text
from scoring.tracking.carry_over import (
    PILLAR_MISSING,
    carry_over,
    changes,
    is_pillar,
    match_dungeon,
)
from scoring.tracking.matching import Match

NO_MATCH = Notice(
    "no_match",
    text("This photo does not match the one before, so it starts afresh, with no corrections."),
)


def is_bad_shot(table: Table) -> bool:
    """Whether the photo is black, blurred, empty or the like. `table_notices` gives the cause."""
    return bool(table.flaws) or all(cube.maybe for cube in table.cubes)


@dataclass(frozen=True, slots=True)
class Shot:
    """One photo's cubes as corrected. `notices` say how it compared with those before.

    It is `partial` if a cube that was named in one of those lies beyond its frame.
    """

    dungeon: Dungeon
    notices: tuple[Notice, ...] = ()
    partial: bool = False

    @property
    def good(self) -> bool:
        return not is_bad_shot(self.dungeon.table) and not self._has(PILLAR_MISSING)

    @property
    def sums_up(self) -> bool:
        """Whether it holds all that is still true of the shots that it matched."""
        return self.good and not self.partial

    @property
    def unmatched(self) -> bool:
        return self._has(NO_MATCH.code)

    def _has(self, code: str) -> bool:
        return any(notice.code == code for notice in self.notices)


@dataclass(frozen=True, slots=True)
class Retake:
    """A new `shot`. For each earlier one that it matched, `ids` gives new cube ids by old."""

    shot: Shot
    ids: Mapping[int, Mapping[int, int]]


def retake(earlier: Sequence[Shot], table: Table) -> Retake:
    """`table` with the corrections of the last good shot that it matches, and of any since."""
    matches = {}
    for at, shot in enumerate(earlier):
        if match := match_dungeon(shot.dungeon, table):
            matches[at] = match
            if shot.sums_up:
                break
    dungeon, ids = Dungeon(table), {}
    for at, match in reversed(matches.items()):
        before = earlier[at].dungeon
        if dungeon.added:  # These may be in `before` too, and must not be added twice.
            match = match_dungeon(before, dungeon.table) or match
        carried = carry_over(before, dungeon, match)
        dungeon, ids[at] = carried.dungeon, carried.ids
    if not ids:
        comparable = table.cubes and any(shot.dungeon.table.cubes for shot in earlier)
        return Retake(Shot(dungeon, (NO_MATCH,) if comparable else ()), ids)
    clearest = min(ids, key=lambda at: (is_bad_shot(earlier[at].dungeon.table), at))
    notices = tuple(changes(earlier[clearest].dungeon, dungeon, ids[clearest]))
    partial = any(_cuts_off(table, earlier[at].dungeon, match) for at, match in matches.items())
    return Retake(Shot(dungeon, notices, partial), ids)


def fallback(shots: Sequence[Shot]) -> int | None:
    """Which earlier shot to offer in place of the latest, if that may be a mistake."""
    latest, *earlier = shots
    if latest.good and not latest.unmatched:
        return None
    least = 1 if latest.unmatched else len(latest.dungeon.table.cubes) + 1
    good = (at for at, shot in enumerate(earlier, 1) if shot.good)
    fuller = (at for at, shot in enumerate(earlier, 1) if len(shot.dungeon.table.cubes) >= least)
    return next(good, None) or next(fuller, None)


def revisited(shots: Sequence[Shot], at: int) -> Dungeon:
    """The dungeon of shot `at`, with the corrections that were made on later ones."""
    dungeon = shots[at].dungeon
    for later in reversed(shots[:at]):
        if later.dungeon.corrected and (match := match_dungeon(later.dungeon, dungeon.table)):
            dungeon = carry_over(later.dungeon, dungeon, match).dungeon
    return dungeon


def corrected(shot: Shot, dungeon: Dungeon) -> Shot:
    """`shot` with `dungeon` in it, less the notices that its corrections answer."""

    def pillars(dungeon: Dungeon) -> int:
        return sum(map(is_pillar, dungeon.cubes_in_play))

    def stands(notice: Notice) -> bool:
        if notice.code == PILLAR_MISSING:
            return pillars(dungeon) <= pillars(shot.dungeon)
        moved = (dungeon.left_out ^ shot.dungeon.left_out) | dungeon.dismissed
        return moved.isdisjoint(notice.cubes)

    return replace(shot, dungeon=dungeon, notices=tuple(filter(stands, shot.notices)))


def worth_keeping(earlier: Sequence[Shot], new: Retake, most: int) -> list[int]:
    """At most `most` of the earlier shots: the last good one, then those that hold corrections."""
    if new.shot.sums_up and not new.shot.unmatched:
        # Only the corrections to some other table are not in the new shot.
        needed = [
            at for at, shot in enumerate(earlier) if shot.dungeon.corrected and at not in new.ids
        ]
    else:
        needed = [at for at, shot in enumerate(earlier) if shot.dungeon.table.cubes]
    last_good = next((at for at in needed if earlier[at].sums_up), None)

    def loss(at: int) -> tuple[bool, ...]:
        return at == last_good, earlier[at].dungeon.corrected, earlier[at].good

    return sorted(needed, key=loss, reverse=True)[:most]


def _cuts_off(table: Table, before: Dungeon, match: Match) -> bool:
    named = [before.table.cubes[at] for at in before.named - before.left_out]
    places = match.project([(cube.x, cube.y) for cube in named])
    return not all(in_frame(table, place) for place in places)
