"""A table that is watched outside any game."""

from collections.abc import Callable, Sequence

from lootlens.albums import Album, Albums, KeptPhoto, plain_jpeg
from lootlens.learning import Tutor
from lootlens.store.database import Database
from scoring.cubes import Cube, Table
from tracking.table import TrackedTable
from tracking.turns import looks_alike
from tracking.update import Sight
from vision.photo import Photo
from vision.pipeline import read_table

ALBUM = Album("watched")


class WatchedTable:
    """Keeps each rest at which the table has changed. `profile` names the one in use."""

    def __init__(self, database: Database, tutor: Tutor, profile: Callable[[], str | None]) -> None:
        self._database, self._albums = database, Albums(database)
        self._tutor, self._profile = tutor, profile

    def read(self, photo: Photo, known: Sequence[Cube]) -> Table:
        return read_table(photo, self._tutor.profile(self._profile()), known)

    def newest(self) -> KeptPhoto | None:
        return self._albums.latest(ALBUM)

    def see(self, photo: Photo, reading: Table, sight: Sight | None) -> None:
        jpeg = plain_jpeg(photo)
        with self._database.writing():
            last, table = self.newest(), self._albums.track(ALBUM, reading, sight)
            if looks_alike(last.tracked if last else TrackedTable(), table):
                return
            kept = self._albums.store(ALBUM, jpeg, table)
        self._tutor.enrol(kept, self._profile())

    def announce(self) -> None:
        """Its screens ask after the camera all the time."""
