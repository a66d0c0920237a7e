"""What the pixels say, from one rest to the next, of the cubes that a reading lacks or gains."""

import math
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
import shapely

from scoring.cubes import Cube, Table
from scoring.dungeon_drop.floor import Points
from tracking.association import unmoved
from tracking.spacing import edges_apart
from tracking.track import Reading, Track
from tracking.update import Sight
from vision.photo import Photo
from vision.stages.quality import BLURRED
from vision.video.comparison import Comparison, aligned
from vision.video.nudges import camera_move
from vision.video.pictures import Mask, shrunk

PATIENCE = 6.0  # seconds that a hand or a blur is waited for; what lasts longer may stay
_HANDS_REACH = 8  # small cube edges from a hidden cube
_TOO_MANY_TO_HOLD = 7  # cubes; what bears so many is a mat, a shadow or a new view of the table
_MOST_UNSURE = 0.25  # of the cubes; a soft first frame with more is worth waiting out
_MOST_OVERLAP = 0.15  # of a footprint; those of cubes that touch overlap by 0.03 at most
_BACKDROP_SIDE = 1280  # pixels


@dataclass(frozen=True, slots=True, eq=False)
class Rest:
    """The table as it lay, `time` seconds into a film. The first rest has no `sight`."""

    time: float
    photo: Photo
    reading: Table
    sight: Sight | None


@dataclass(frozen=True, slots=True, eq=False)
class _Backdrop:
    """An earlier rest, and the homography from it to the latest."""

    photo: Photo
    move: Points


class Follower:
    """It knows only which places held `cubes` at the last rest. `tracking` says which is which."""

    def __init__(self) -> None:
        self.cubes: list[Cube] = []
        self.sure_twice: list[Cube] = []  # those that lay still, and were sure the time before too
        self._hidden = 0  # how many of them, at the end of the list, lay under something
        # The last rest, one before it, and the last with nothing large on the table. A hand may
        # have lain in any one of them, and the place that it has left is a change too.
        self._backdrops: list[_Backdrop] = []
        self._waiting_since: float | None = None

    @property
    def patient_until(self) -> float | None:
        """When to look again, if the last rest was passed over."""
        return None if self._waiting_since is None else self._waiting_since + PATIENCE

    def follow(self, time: float, photo: Photo, reading: Table) -> Rest | None:
        """Take in a frame at rest and its reading. None, while a hand or a blur lasts."""
        seen, known, move = _without_echoes(reading.cubes), _tracks(self.cubes), np.eye(3)
        if self._backdrops:
            move = camera_move(self._backdrops[0].photo, photo, known, _tracks(seen))
        backdrops = [_Backdrop(each.photo, move @ each.move) for each in self._backdrops]
        view = _View(photo, backdrops, [track.seen_through(move).seen for track in known], seen)
        hidden_before = set(range(len(known) - self._hidden, len(known)))
        if not (view.out_of_focus(reading) or view.hand_at_work(hidden_before)):
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = time
        if (until := self.patient_until) is not None and time < until:
            return None
        shown, unread, hidden = view.settled()
        self._backdrops = view.next_backdrops(hidden)
        self.sure_twice = view.sure_twice
        self.cubes, self._hidden = [*shown, *unread, *hidden], len(hidden)
        sight = Sight(move, view.still_there, view.looks_the_same) if backdrops else None
        return Rest(time, photo, replace(reading, cubes=tuple(shown)), sight)


class _View:
    """One rest beside the earlier ones."""

    def __init__(
        self, photo: Photo, backdrops: list[_Backdrop], known: list[Cube], seen: list[Cube]
    ) -> None:
        self._photo, self._backdrops, self._known, self._seen = photo, backdrops, known, seen
        pairs = unmoved(_tracks(known), _tracks(seen))
        self._again = [seen[at] for at in pairs.values()]
        both = ((known[old], seen[new]) for old, new in pairs.items())
        self.sure_twice = [now for was, now in both if not (was.unsure or now.unsure)]

        @cache
        def against(backdrop: _Backdrop) -> Comparison:
            return Comparison(backdrop.photo, backdrop.move, photo, [*known, *seen], self._again)

        self._against = against
        lacking = {at: cube for at, cube in enumerate(known) if at not in pairs}
        self._hidden = {at: cube for at, cube in lacking.items() if self._out_of_sight(cube)}
        bare = [cube for at, cube in lacking.items() if at not in self._hidden]
        self._unread = [cube for cube in bare if self.looks_the_same(cube)]
        fresh = [cube for cube in seen if backdrops and cube not in self._again]
        came = [cube for cube in fresh if not self.looks_the_same(cube)]
        self._held = [cube for cube in came if self._is_held(cube)]
        self._changed = [c for c in (*bare, *came) if c not in (*self._unread, *self._held)]
        there = [*self._unread, *self._hidden.values()]
        self._echoes = [cube for cube in fresh if cube not in came and _overlaps(cube, there)]
        self._is_new_view = len(self._held) >= _TOO_MANY_TO_HOLD and not (pairs or self._unread)

    def out_of_focus(self, reading: Table) -> bool:
        """More so than at the last rest: a camera that is never sharp must be followed as it is."""
        if self._known:
            return self._against(self._backdrops[0]).blur > 0
        unsure = sum(cube.unsure for cube in reading.cubes)
        return BLURRED in reading.flaws and unsure > _MOST_UNSURE * len(reading.cubes)

    def hand_at_work(self, hidden_before: Set[int]) -> bool:
        """What hides just the cubes that it hid at the last rest has not moved, and is idle."""
        is_a_heap = len(self._held) >= _TOO_MANY_TO_HOLD and not self._hidden
        if not is_a_heap and any(not cube.unsure for cube in self._held):
            return True
        return self._hidden.keys() != hidden_before and any(
            edges_apart(hidden, changed) < _HANDS_REACH
            for hidden in self._hidden.values()
            for changed in self._changed
        )

    def settled(self) -> tuple[list[Cube], list[Cube], list[Cube]]:
        """The cubes that were read, those that were overlooked, and those that are hidden."""
        in_a_hand = self._held if self._hidden and len(self._held) < _TOO_MANY_TO_HOLD else []
        shown = [cube for cube in self._seen if cube not in (*in_a_hand, *self._echoes)]
        return shown, self._unread, [] if self._is_new_view else list(self._hidden.values())

    def still_there(self, cube: Cube) -> bool:
        if self._is_new_view or not (self._known or self._seen):
            return False
        return self._out_of_sight(cube) or self.looks_the_same(cube)

    def next_backdrops(self, hidden: Sequence[Cube]) -> list[_Backdrop]:
        this = _Backdrop(self._without_covers(hidden), np.eye(3))
        last, earlier, clear = self._backdrops or [this] * 3
        if self._backdrops and self._known and not self._against(clear).any_cover:
            clear = this
        return [this, earlier if hidden else last, clear]

    def _without_covers(self, hidden: Sequence[Cube]) -> Photo:
        """This frame, with the table as it was wherever something now hides cubes."""
        side = min(_BACKDROP_SIDE, max(self._photo.pixels.shape))
        pixels = shrunk(self._photo.pixels, side)
        if hidden:
            last = self._backdrops[0]
            covers = _enlarged(self._against(last).covers_of(hidden), pixels.shape)
            pixels[covers] = aligned(last.photo, last.move, self._photo, side)[covers]
        return replace(self._photo, pixels=pixels)

    def looks_the_same(self, cube: Cube) -> bool:
        return self._against(self._backdrops[0]).looks_the_same(cube)

    def _out_of_sight(self, cube: Cube) -> bool:
        if not Table((), self._photo.width, self._photo.height).frames((cube.x, cube.y)):
            return True
        return all(self._against(backdrop).covered(cube) for backdrop in self._backdrops)

    def _is_held(self, cube: Cube) -> bool:
        return all(self._against(backdrop).holds(cube) for backdrop in self._backdrops)


def _enlarged(mask: Mask, shape: tuple[int, ...]) -> Mask:
    return np.asarray(cv2.resize(mask.astype(np.uint8), (shape[1], shape[0])) > 0)


def _tracks(cubes: Iterable[Cube]) -> list[Track]:
    return [Track(at, cube, (Reading.of(cube),)) for at, cube in enumerate(cubes)]


def _without_echoes(cubes: Sequence[Cube]) -> list[Cube]:
    """A cube's side, or the gap between two that touch, is sometimes read as another."""
    kept: list[Cube] = []
    for cube in sorted(cubes, key=lambda cube: (cube.maybe, -cube.confidence)):
        if not _overlaps(cube, kept):
            kept.append(cube)
    return sorted(kept, key=cubes.index)


def _overlaps(cube: Cube, others: Iterable[Cube]) -> bool:
    """Whether the cube stands where some of the others do, as no real one can."""
    own = shapely.Polygon(cube.footprint)
    reach = own.length / 2  # two of its edges
    near = (other for other in others if math.dist((other.x, other.y), (cube.x, cube.y)) < reach)
    shared = sum(own.intersection(shapely.Polygon(other.footprint)).area for other in near)
    return shared > _MOST_OVERLAP * own.area
