"""From a video file to what changed on its table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from calibration.profile import Profile
from lootlens.formats.reader import read_start
from lootlens.formats.results import ScanResult
from scoring.cubes import Table
from scoring.dungeon_drop.advice import Advice
from scoring.dungeon_drop.house_rules import Walls
from scoring.dungeon_drop.rooms import Room, find_rooms
from tracking.hauls import rooms_emptied
from tracking.table import TrackedTable
from tracking.update import update
from vision.pipeline import read_table
from vision.video.film import HEAD, frames
from vision.video.follower import Rest
from vision.video.watcher import rests


@dataclass(frozen=True, slots=True)
class Line:
    """`added` are ids in this `table`; `removed` and the `room` are of the table `before`."""

    time: float
    table: Table
    added: tuple[int, ...]
    removed: tuple[int, ...]
    room: Room | None
    before: Table


class ChangeResult(ScanResult):
    """A line of `watch --json`. Other programs read this: add to it, but change nothing."""

    time: float
    added: tuple[int, ...]
    removed: tuple[int, ...]
    room: tuple[int, ...] | None

    @classmethod
    def of_change(cls, name: str, change: Line, advice: Advice) -> Self:
        return cls(
            **dict(ScanResult.of(name, change.table, advice)),
            time=round(change.time, 2),
            added=change.added,
            removed=change.removed,
            room=change.room.pillars if change.room else None,
        )


def watch_film(
    path: Path, profile: Profile | None = None, walls: Walls = Walls.THICK
) -> Iterator[Line]:
    film = frames(path, read_start(path, HEAD))
    return lines(rests(film, lambda photo, known: read_table(photo, profile, known)), walls)


def lines(film: Iterable[Rest], walls: Walls) -> Iterator[Line]:
    """The first rest with cubes, and then those at which cubes have come, gone or moved.

    What may be no cube at all makes no line by itself, and is told with the next.
    """
    last = now = TrackedTable()
    for rest in film:
        now = update(now, rest.reading, rest.sight)
        lying = {(track.id, track.since) for track in now.tracks}
        new = (not last.tracks or track.since > last.moment for track in now.tracks)
        added = tuple(at for at, is_new in enumerate(new) if is_new)
        removed = tuple(at for at, t in enumerate(last.tracks) if (t.id, t.since) not in lying)
        table, before = now.table, last.table
        moved = [*(table.cubes[at] for at in added), *(before.cubes[at] for at in removed)]
        if any(not cube.maybe for cube in moved):
            rooms = (r for r in find_rooms(before, walls) if not r.blockers) if removed else ()
            room = next(rooms_emptied(rooms, set(removed)), None)
            yield Line(rest.time, table, added, removed, room, before)
            last = now
