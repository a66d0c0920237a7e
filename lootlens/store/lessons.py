"""The rows that tie a sample learnt in play to its correction."""

from dataclasses import dataclass
from sqlite3 import Connection

from calibration.profile import Sample
from lootlens.store.profiles import add_samples
from scoring.cubes import Kind


@dataclass(frozen=True, slots=True)
class Place:
    """One cube in one photo of an album."""

    album: str
    photo: int
    cube: int


def enrol(sql: Connection, photo_id: int, profile_id: int) -> None:
    """Note the profile that a photo was read with, unless either has gone meanwhile."""
    sql.execute(
        "INSERT INTO pupils SELECT photos.id, profiles.id FROM photos, profiles"
        " WHERE photos.id = ? AND profiles.id = ?",
        (photo_id, profile_id),
    )


def pupil(sql: Connection, photo_id: int) -> int | None:
    row = sql.execute("SELECT profile_id FROM pupils WHERE photo_id = ?", (photo_id,)).fetchone()
    return int(row["profile_id"]) if row else None


def add(sql: Connection, profile_id: int, sample: Sample, place: Place, read_as: Kind) -> None:
    add_samples(sql, profile_id, [sample])
    sql.execute(
        "INSERT INTO lessons (sample_id, album, photo, cube, read_as)"
        " VALUES (last_insert_rowid(), ?, ?, ?, ?)",
        (place.album, place.photo, place.cube, read_as),
    )


def withdraw(sql: Connection, place: Place) -> Kind | None:
    """Delete what was learnt from this cube, and give the kind that it was first read as."""
    row = sql.execute(
        "SELECT sample_id, read_as FROM lessons WHERE photo = ? AND cube = ?",
        (place.photo, place.cube),
    ).fetchone()
    if row is None:
        return None
    sql.execute("DELETE FROM samples WHERE id = ?", (row["sample_id"],))
    return Kind(row["read_as"])


def withdraw_earlier(sql: Connection, place: Place, kind: Kind) -> None:
    """Delete what the album's earlier photos taught about this kind."""
    sql.execute(
        "DELETE FROM samples WHERE kind = ? AND id IN"
        " (SELECT sample_id FROM lessons WHERE album = ? AND photo < ?)",
        (kind, place.album, place.photo),
    )


def prune(sql: Connection, profile_id: int, kind: Kind, keep: int) -> None:
    """Delete all but the newest `keep` samples of a kind that were learnt in play."""
    sql.execute(
        """DELETE FROM samples WHERE id IN (
               SELECT id FROM samples WHERE profile_id = ? AND kind = ? AND in_play
               ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (profile_id, kind, keep),
    )
