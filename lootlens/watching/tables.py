"""A table that is watched outside any game."""

from collections.abc import Callable

from lootlens.albums import Album
from lootlens.learning import Tutor
from scoring.cubes import Table
from scoring.tracking.changes import Rest
from vision.photo import Photo
from vision.pipeline import read_table

ALBUM = Album("watched")


class WatchedTable:
    """Keeps each rest at which the table has changed. `profile` names the one in use."""

    def __init__(self, tutor: Tutor, profile: Callable[[], str | None]) -> None:
        self._tutor = tutor
        self._profile = profile
        self._kept: Rest | None = None

    def read(self, photo: Photo) -> Table:
        return read_table(photo, self._tutor.profile(self._profile()))

    def see(self, rest: Rest, photo: Photo) -> None:
        if not rest.looks_like(self._kept) if self._kept else rest.numbers:
            self._tutor.keep(ALBUM, photo, rest.table, self._profile())
            self._kept = rest

    def catch_up(self) -> None:
        """Nothing follows from a correction but what the board itself shows."""

    def lose_sight(self) -> None:
        self._kept = None
