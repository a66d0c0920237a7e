"""What a change was: a drop, a flick, loot or tidying.

It takes only two tracked tables, however many photos or frames lay between them: the floor, as
it was before a turn's loot, and any later one.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from scoring.cubes import KINDS, SURE_ENOUGH, Cube, Kind, Table
from scoring.dungeon_drop.kinds import size_nearest
from tracking.association import is_most_of, moved
from tracking.places import Layout, Place
from tracking.spacing import edges_apart
from tracking.table import TrackedTable
from tracking.track import Reading, Track

_MIRRORED = 0.5  # The share of a looted pillar that is really gold.
_OUTVOTED = 3  # So many sure readings of one kind outweigh a sure one of another.
_UNMOVED = 0.2  # Small cube edges, by which the frame may have shifted unnoticed.


@dataclass(frozen=True, slots=True)
class Change:
    """What has become of the `floor`'s cubes, which are named by their positions in it.

    The `taken` have left the dungeon, and those that were `stashed` turned up in the `heap`,
    which also gained so many `extra` (or any stash did, if there is no heap).
    Their two readings are pooled in `floor`. What is `aside`
    was flicked, or was no cube. What `may_be_taken` is out of sight, or may only have moved; one
    that `strayed` lies alone beyond the pillars, or is a pillar that has vanished.
    So many cubes are `dropped`, if a drop has come.
    """

    floor: Table
    ids: tuple[int, ...]
    taken: frozenset[int]
    stashed: frozenset[int]
    aside: frozenset[int]
    may_be_taken: frozenset[int]
    strayed: frozenset[int]
    flicked: bool
    dropped: int
    heap: int | None
    extra: int

    @property
    def has_loot(self) -> bool:
        return bool(self.taken or self.strayed)

    @property
    def gone(self) -> frozenset[int]:
        """By their lasting ids, the cubes that are or may be loot."""
        return frozenset(self.ids[at] for at in self.taken | self.strayed)


def change_between(floor: TrackedTable, now: TrackedTable, drop: int) -> Change:
    """What has happened since the `floor`, in a game whose drops are of so many cubes."""
    # A close-up still knows what lies beyond its frame.
    whole = replace(floor, tracks=(*floor.tracks, *filter(floor.is_beyond_the_frame, floor.unseen)))
    tracks, cubes = whole.tracks, list(whole.table.cubes)
    lying = {(track.id, track.since) for track in now.tracks}
    left = [at for at, t in enumerate(tracks) if not t.dismissed and (t.id, t.since) not in lying]
    came = _Arrivals(now, floor.moment)
    twins = came.twins_of(whole, left, drop)

    gone = {at for at in left if not cubes[at].left_out}
    heap = _fullest(twins[at] for at in gone & twins.keys() if twins[at].group in came.heaps)
    # Beside the heap that gains the most, a doubtful one is more likely some cubes of the drop.
    stashes = came.heaps - (came.doubtful - {heap})
    stashed = {at for at in gone & twins.keys() if twins[at].group in stashes}
    elsewhere = (gone & twins.keys()) - stashed
    new = [t for t in came.tracks if t not in twins.values() and not t.cube().maybe]
    dropped = sum(track.group not in stashes for track in new)
    dropped *= is_most_of(drop, dropped)

    beyond = {track.id for track in now.unseen if now.is_beyond_the_frame(track)}
    spots = {at for at in gone - twins.keys() if cubes[at].maybe}
    vanished = {at for at in gone - twins.keys() - spots if tracks[at].id not in beyond}
    pillars = {at for at in gone if cubes[at].kind is Kind.PILLAR}
    taken = stashed | (vanished - pillars)
    strayed = {at for at in elsewhere - pillars if twins[at].id in came.outside and not stashed}
    if dropped and not taken:  # The turn is over, so the lone cube was its haul.
        taken, stashed, strayed = strayed, strayed, set()
    # Nobody loots a pillar, so a doubtful one that went with the loot was something else.
    taken |= {at for at in vanished if taken and cubes[at].unsure}
    strayed |= {at for at in vanished - taken if all(t.id != tracks[at].id for t in now.unseen)}
    for at in taken:
        cubes[at] = _as_loot(tracks[at], cubes[at], twins.get(at))

    # Where the loot is seen again, what is not seen with it was no loot.
    aside = (elsewhere | spots if stashed else elsewhere & pillars) - taken
    added = {at for at, track in enumerate(tracks) if track.is_added and not cubes[at].left_out}
    accounted = {twins[at].id for at in twins if at in stashed or tracks[at].group == heap}
    gained = [t for t in came.tracks if t.group in stashes and t.id not in accounted]
    return Change(
        floor=Table(tuple(cubes)),
        ids=tuple(track.id for track in tracks),
        taken=frozenset(taken),
        stashed=frozenset(stashed),
        aside=frozenset(aside | {at for at, cube in enumerate(cubes) if cube.maybe} - gone),
        may_be_taken=frozenset((gone | added) - taken - aside),
        strayed=frozenset(strayed),
        flicked=bool(elsewhere),
        dropped=dropped,
        heap=heap,
        extra=sum(heap in (None, track.group) and not track.cube().maybe for track in gained),
    )


def _fullest(tracks: Iterable[Track]) -> int | None:
    groups = Counter(track.group for track in tracks)
    return max(groups, key=groups.__getitem__, default=None)


def looks_alike(one: TrackedTable, other: TrackedTable) -> bool:
    """Whether both have the same cubes, read alike and in the same places in the frame."""
    these, those = (
        {(track.id, track.since): cube for track, cube in zip(t.tracks, t.table.cubes, strict=True)}
        for t in (one, other)
    )
    return these.keys() == those.keys() and all(
        (cube.kind, cube.unsure) == (twin.kind, twin.unsure) and edges_apart(cube, twin) < _UNMOVED
        for cube, twin in ((cube, those[key]) for key, cube in these.items())
    )


def _as_loot(track: Track, cube: Cube, twin: Track | None) -> Cube:
    """A cube that was taken is no pillar, and its stash shows it a second time.

    Gold mirrors what is round it, so it is the loot that is known to pass for a pillar.
    """
    if twin is None:
        loot = track.cube({Kind.PILLAR})
        is_odd = track.cube().kind is Kind.PILLAR and loot.kind is not Kind.GOLD
        is_one_too_many = cube.unsure and not track.cube().unsure  # for the box
        return replace(loot, unsure=True) if is_odd or is_one_too_many else loot
    pooled = replace(track.read_again(twin.seen), seen=track.seen).cube({Kind.PILLAR})
    if track.name:
        return pooled
    # Readings of a cube that lies still err alike, but now it lies another way up in another light.
    again = Reading.of(twin.seen)
    before, after = track.chances.copy(), np.array([again.chance_of(kind) for kind in KINDS])
    pillar, gold = KINDS.index(Kind.PILLAR), KINDS.index(Kind.GOLD)
    after[gold] += _MIRRORED * after[pillar]
    before[gold] += _MIRRORED * before[pillar] * (again.kind is Kind.GOLD)
    chances = before * after * [kind is not Kind.PILLAR for kind in KINDS]
    first, second = (KINDS[at] for at in np.argsort(-chances)[:2])
    confidence = float(chances.max() / chances.sum())
    sure = Counter(each.kind for each in (*track.readings, again) if not each.unsure)
    against = sure.total() - sure[first] - sure[Kind.PILLAR]
    # Gold that misses the lamp passes for a clear gem, so one such reading ends no doubt of that.
    was_gold = any(each.kind is Kind.GOLD for each in track.readings)
    may_be_dark_gold = first is Kind.CLEAR_GEM and was_gold and sure[first] < 2
    contested = (
        may_be_dark_gold
        or _OUTVOTED * against > sure[first]
        or all(
            each.kind is Kind.PILLAR and not each.unsure and each.runner_up is not first
            for each in (cube, twin.seen)
        )
    )
    size, unsure = size_nearest(first, pooled.size), contested or confidence < SURE_ENOUGH
    return replace(
        pooled, kind=first, size=size, runner_up=second, confidence=confidence, unsure=unsure
    )


class _Arrivals:
    """The cubes that have come to lie where they do since a moment."""

    def __init__(self, now: TrackedTable, moment: int) -> None:
        groups = {group.id: group for group in now.groups if group.place is not Place.DUNGEON}
        self.doubtful = {each for each, group in groups.items() if group.unsure}
        self.heaps = {e for e in groups if e not in self.doubtful or len(now.members(e)) > 1}
        self.tracks = [
            track if track.group in groups else replace(track, group=None)
            for track in now.tracks
            if track.since > moment and not track.dismissed
            if track.group in groups or not track.cube().maybe
        ]
        layout = Layout((*now.tracks, *now.unseen), now.groups)
        new = {at for at, track in enumerate(layout.tracks) if track.since > moment}
        inside = {layout.tracks[at].id for at in layout.among_the_pillars(new)}
        self.outside = {track.id for track in self.tracks} - inside

    def twins_of(self, floor: TrackedTable, left: Iterable[int], drop: int) -> dict[int, Track]:
        """Where the cubes that have `left` these positions now are."""
        places = {floor.tracks[at].id: at for at in left}
        gone = [
            floor.tracks[at]
            if floor.table.cubes[at].left_out
            else replace(floor.tracks[at], group=None)
            for at in places.values()
        ]
        return {
            places[old.id]: new for old, new, _ in moved(gone, self.tracks, drop, self.doubtful)
        }
