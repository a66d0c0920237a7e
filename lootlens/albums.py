"""Kept photos, each with its cubes as the players have corrected them."""

from dataclasses import dataclass, replace
from io import BytesIO

from PIL import Image
from pydantic import BaseModel, ValidationError

from calibration.profile import Profile
from lootlens.forms.dungeons import DungeonForm, NoticeForm
from lootlens.forms.reader import Version
from lootlens.games.records import NoSuchGameError
from lootlens.store import photos
from lootlens.store.database import Database, NotFoundError
from scoring.corrections import Dungeon
from scoring.cubes import Kind, Notice
from scoring.dungeon_drop.limits import check_table
from scoring.text import LootlensError, text
from scoring.tracking.carry_over import carry_over
from vision.photo import Photo
from vision.photo.decode import decode
from vision.pipeline import read_table

MAX_KEPT_SIDE = 2400  # pixels: enough to enlarge one cube on a phone
MAX_KEPT_BYTES = 1_500_000
JPEG_QUALITY = 85
LOOSE_PHOTOS = 12  # kept outside games: one for each phone in a house, with some to spare
_NOTHING_TO_CARRY_TO = text(
    "No cubes were found, so the last photo and its corrections are kept. Try again from above."
)


class StalePhotoError(LootlensError):
    def __init__(self) -> None:
        super().__init__(text("The photo has changed, so that did nothing. Have another look."))


@dataclass(frozen=True, slots=True)
class Album:
    """A place for one photo at a time. One that belongs to a `game` is deleted with it.

    If it `remembers`, a new photo inherits the corrections of the one that it replaces.
    """

    name: str
    game: str | None = None
    remembers: bool = True


@dataclass(frozen=True, slots=True)
class KeptPhoto:
    """A later photo has a higher `id`. `notices` say how it compared with the one before."""

    id: int
    revision: int
    dungeon: Dungeon
    notices: tuple[Notice, ...] = ()


class _Reading(BaseModel):
    version: Version = 1
    dungeon: DungeonForm
    notices: tuple[NoticeForm, ...]


class Albums:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, album: Album, data: bytes, profile: Profile | None = None) -> KeptPhoto:
        """Read a photo and keep it in place of the album's last."""
        photo = decode(data)
        table = read_table(photo, profile)
        check_table(table)
        jpeg = _plain_jpeg(photo)
        dungeon = Dungeon(replace(table, width=photo.width, height=photo.height))
        notices: tuple[Notice, ...] = ()
        with self._database.writing() as sql:
            if album.game is not None and not photos.game_exists(sql, album.game):
                raise NoSuchGameError
            # Within the transaction, so that no correction can be confirmed and then left behind.
            if album.remembers and (before := self.latest(album)):
                if before.dungeon.corrected and not table.cubes:
                    raise LootlensError(_NOTHING_TO_CARRY_TO)
                carried = carry_over(before.dungeon, dungeon.table)
                dungeon, notices = carried.dungeon, carried.notices
            photo_id = photos.replace(sql, album.name, album.game, _json(dungeon, notices), jpeg)
            photos.prune(sql, LOOSE_PHOTOS)
        return KeptPhoto(photo_id, 0, dungeon, notices)

    def latest(self, album: Album) -> KeptPhoto | None:
        with self._database.reading() as sql:
            row = photos.latest(sql, album.name)
        if row is None:
            return None
        try:
            reading = _Reading.model_validate_json(row.reading)
        except ValidationError:
            return None  # Damaged or from a newer lootlens; another photo takes a moment.
        notices = tuple(form.notice() for form in reading.notices)
        return KeptPhoto(row.id, row.revision, reading.dungeon.dungeon(), notices)

    def amend(self, kept: KeptPhoto, dungeon: Dungeon) -> KeptPhoto:
        """Store `dungeon` as the next revision of `kept`, unless someone else got there first."""
        # Putting a pillar back answers the notice that one is missing.
        notices = () if _pillars(dungeon) > _pillars(kept.dungeon) else kept.notices
        with self._database.writing() as sql:
            if not photos.amend(sql, kept.id, kept.revision, _json(dungeon, notices)):
                raise StalePhotoError
        return KeptPhoto(kept.id, kept.revision + 1, dungeon, notices)

    def picture(self, kept: KeptPhoto) -> bytes:
        """The photo as an upright JPEG, which may be smaller than its table says."""
        with self._database.reading() as sql:
            jpeg = photos.picture(sql, kept.id)
        if jpeg is None:
            raise NotFoundError(text("That photo is no longer kept."))
        return jpeg

    def photo(self, kept: KeptPhoto) -> Photo:
        """The kept picture's pixels, under the same coordinates as its table."""
        photo, table = decode(self.picture(kept)), kept.dungeon.table
        return replace(photo, width=table.width or photo.width, height=table.height or photo.height)

    def delete(self, album: Album) -> None:
        with self._database.writing() as sql:
            photos.delete(sql, album.name)


def _json(dungeon: Dungeon, notices: tuple[Notice, ...]) -> str:
    forms = tuple(NoticeForm.of(notice) for notice in notices)
    return _Reading(dungeon=DungeonForm.of(dungeon), notices=forms).model_dump_json()


def _pillars(dungeon: Dungeon) -> int:
    return sum(cube.kind is Kind.PILLAR for cube in dungeon.cubes_in_play)


def _plain_jpeg(photo: Photo) -> bytes:
    """Made from the pixels alone, so that it has no location, time or camera data."""
    image = Image.fromarray(photo.pixels)
    side = min(max(image.size), MAX_KEPT_SIDE)
    while True:
        image.thumbnail((side, side), Image.Resampling.BILINEAR)
        jpeg = BytesIO()
        image.save(jpeg, "JPEG", quality=JPEG_QUALITY)
        if jpeg.tell() <= MAX_KEPT_BYTES:
            return jpeg.getvalue()
        side = side * 4 // 5
