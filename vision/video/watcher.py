"""Watches frames go by, and reads the table only when it has come to rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from scoring.cubes import Cube, Kind, Point, Table
from scoring.dungeon_drop.floor import small_edges
from scoring.dungeon_drop.limits import check_table
from vision.photo import Photo, Pixels
from vision.video.follower import Follower, Rest
from vision.video.pictures import Mask
from vision.video.stillness import SIDE, Glimpse, Stillness

AT_REST = 0.39  # seconds of stillness after which a frame is read
# Seconds for which the dungeon alone must be still, while someone fidgets beside it.
DUNGEON_AT_REST = 0.79
_NOTICE = 0.39  # seconds before a rest from which a camera is asked for full frames
_MARGIN = 0.1  # of the frame on each side; until pillars are seen, the rest counts as the dungeon
_BEYOND_THE_PILLARS = 3  # small cube edges that count as the dungeon

Reader = Callable[[Photo, Sequence[Cube]], Table]  # is told where cubes have surely lain


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """One moment of a film, in seconds. `small` has any size; a camera may leave out the `full`."""

    time: float
    small: Pixels
    full: Photo | None


class Watcher:
    def __init__(self, read: Reader) -> None:
        self._read = read
        self._follower = Follower()
        self._table, self._dungeon = Stillness(), Stillness()
        self._pillars: tuple[Point, ...] = ()  # the outline round them, in a small frame
        self._time = 0.0
        self._last_read = -np.inf

    @property
    def settled(self) -> bool:
        """Whether the dungeon is still as it was at the last rest."""
        return self._last_read >= self._dungeon.since and not self._waiting

    @property
    def wants_full_frame(self) -> bool:
        """Whether the next frame is likely to be read."""
        return self._due(_NOTICE) and self._time > self._dungeon.since

    def see(self, frame: Frame) -> Rest | None:
        """The table, if this frame shows that it has come to rest."""
        self._time, small = frame.time, Glimpse(frame.small)
        self._table.moved(frame.time, small)
        self._dungeon.moved(frame.time, small, _area(self._pillars, small.shape))
        if frame.full is None or not self._due():
            return None
        self._last_read, reading = frame.time, self._read(frame.full, self._follower.sure_twice)
        check_table(reading)
        if rest := self._follower.follow(frame.time, frame.full, reading):
            self._pillars = _round_the_pillars(self._follower.cubes, frame.full)
        return rest

    def look_again(self) -> None:
        """Take the table for moved, so that a rest that could not be acted on is read afresh."""
        self._table, self._dungeon = Stillness(), Stillness()

    @property
    def _waiting(self) -> bool:
        until = self._follower.patient_until
        return until is not None and self._last_read < until

    def _due(self, early: float = 0) -> bool:
        """Whether the table or the dungeon has been still for long enough, and is unread."""
        until = self._follower.patient_until
        overdue = until is not None and self._last_read < until <= self._time
        return any(
            self._time - part.since >= seconds - early and (overdue or self._last_read < part.since)
            for part, seconds in ((self._table, AT_REST), (self._dungeon, DUNGEON_AT_REST))
        )


def rests(frames: Iterable[Frame], read: Reader) -> Iterator[Rest]:
    """Each rest of a whole film."""
    return filter(None, map(Watcher(read).see, frames))


def _round_the_pillars(cubes: Sequence[Cube], photo: Photo) -> tuple[Point, ...]:
    pillars = [cube for cube in cubes if cube.kind is Kind.PILLAR]
    if len(pillars) < 3:
        return ()
    hull = shapely.MultiPoint([(cube.x, cube.y) for cube in pillars]).convex_hull
    outline = hull.buffer(_BEYOND_THE_PILLARS * float(np.median(small_edges(pillars))), 2)
    zoom = SIDE / max(photo.width, photo.height)
    return tuple((x, y) for x, y in (shapely.get_coordinates(outline) * zoom).tolist())


def _area(outline: tuple[Point, ...], shape: tuple[int, ...]) -> Mask:
    area = np.zeros(shape, np.uint8)
    if outline:
        cv2.fillConvexPoly(area, np.array(outline, np.int32), (1,))
    else:
        down, across = (round(_MARGIN * side) for side in shape)
        area[down:-down, across:-across] = 1
    return area > 0
