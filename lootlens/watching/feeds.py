"""The frames of one camera at a time, as they come over the network."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from threading import Lock
from typing import Protocol

from lootlens.albums import KeptPhoto
from scoring.cubes import Cube, Table
from scoring.text import LootlensError, Text, text
from tracking.update import Sight
from vision.photo import Photo
from vision.video.aiming import aiming_advice
from vision.video.watcher import Frame, Watcher

SILENCE = 5.0  # seconds without a frame after which a camera has stopped
_LONGEST_STEP = 1.0  # seconds that a gap between frames counts for: nobody saw the rest of it
_FAILED = text("The last picture could not be followed. Trying again…")


class SecondCameraError(LootlensError):
    def __init__(self) -> None:
        super().__init__(
            text("Another device is already the camera. Stop it there, or follow from here.")
        )


class Subject(Protocol):
    """What a camera is watching."""

    def read(self, photo: Photo, known: Sequence[Cube]) -> Table: ...

    def newest(self) -> KeptPhoto | None:
        """The photo that the next reading will update."""

    def see(self, photo: Photo, reading: Table, sight: Sight | None) -> None: ...

    def announce(self) -> None:
        """Have other screens show that a camera has started or stopped."""


class Activity(StrEnum):
    OFF = "off"
    STOPPED = "stopped"
    MOVING = "moving"
    AT_REST = "at_rest"


@dataclass(frozen=True, slots=True)
class Status:
    activity: Activity
    advice: tuple[Text, ...] = ()
    wants_full_frame: bool = False


class Feed:
    def __init__(self, subject: Subject, clock: Callable[[], float] = time.monotonic) -> None:
        self.subject = subject
        self._clock = clock
        self._busy = Lock()
        self._camera: str | None = None
        self._watcher = Watcher(subject.read)
        self._status = Status(Activity.OFF)
        self._kept: int | None = None  # the photo that was newest after the last rest
        self._heard = self._stamp = self._elapsed = 0.0

    @property
    def status(self) -> Status:
        """As of the last whole look, so that a table is at rest only once it has been acted on."""
        if self._camera is not None and self._silent and not self._busy.locked():
            return Status(Activity.STOPPED)
        return self._status

    def take(self, camera: str, frame: Frame) -> Status:
        """Look at a frame, timed by its camera's own clock; or drop it, if one is being read."""
        if self._camera not in (None, camera) and self.status.activity is not Activity.STOPPED:
            raise SecondCameraError
        if self._busy.acquire(blocking=False):
            try:
                self._look(camera, frame)
            except Exception as error:  # One frame must not end an evening's watching.
                if not isinstance(error, LootlensError):
                    logging.getLogger(__name__).exception("A frame could not be followed")
                self._watcher.look_again()
                reason = error.reason if isinstance(error, LootlensError) else _FAILED
                self._status = Status(Activity.MOVING, (reason,))
            finally:
                self._heard = self._clock()
                self._busy.release()
        return self.status

    def stop(self, camera: str) -> None:
        """Forget this camera, and the frames that were held to compare with."""
        with self._busy:
            if camera == self._camera:
                self._change_to(None)

    @property
    def _silent(self) -> bool:
        return self._clock() - self._heard > SILENCE

    def _look(self, camera: str, frame: Frame) -> None:
        if camera != self._camera:
            self._change_to(camera)
        self._elapsed += min(max(frame.time - self._stamp, 0), _LONGEST_STEP)
        self._stamp = frame.time
        rest = self._watcher.see(Frame(self._elapsed, frame.small, frame.full))
        if rest:
            # A hand-held photo may have come between, and the pixels say nothing of its view.
            last, self._kept = self._kept, None
            is_ours = last is not None and last == self._newest()
            self.subject.see(rest.photo, rest.reading, rest.sight if is_ours else None)
            self._kept = self._newest()
        self._status = Status(
            Activity.AT_REST if self._watcher.settled else Activity.MOVING,
            aiming_advice(rest.reading) if rest else self._status.advice,
            self._watcher.wants_full_frame,
        )

    def _change_to(self, camera: str | None) -> None:
        self._camera, self._watcher = camera, Watcher(self.subject.read)
        self._status = Status(Activity.OFF if camera is None else Activity.MOVING)
        self.subject.announce()

    def _newest(self) -> int | None:
        kept = self.subject.newest()
        return kept.id if kept else None
