"""The rows of kept photos."""

from dataclasses import dataclass
from sqlite3 import Connection


@dataclass(frozen=True, slots=True)
class PhotoRow:
    id: int
    revision: int
    reading: str


def latest(sql: Connection, album: str) -> PhotoRow | None:
    row = sql.execute(
        "SELECT id, revision, reading FROM photos WHERE album = ?", (album,)
    ).fetchone()
    return PhotoRow(*row) if row else None


def picture(sql: Connection, photo_id: int) -> bytes | None:
    row = sql.execute("SELECT jpeg FROM pictures WHERE photo_id = ?", (photo_id,)).fetchone()
    return bytes(row["jpeg"]) if row else None


def game_exists(sql: Connection, game_id: str) -> bool:
    return sql.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone() is not None


def replace(sql: Connection, album: str, game_id: str | None, reading: str, jpeg: bytes) -> int:
    """Put a photo in the place of the album's last one, and give its id."""
    delete(sql, album)
    photo_id = sql.execute(
        "INSERT INTO photos (album, game_id, reading) VALUES (?, ?, ?)", (album, game_id, reading)
    ).lastrowid
    assert photo_id is not None
    sql.execute("INSERT INTO pictures (photo_id, jpeg) VALUES (?, ?)", (photo_id, jpeg))
    return photo_id


def amend(sql: Connection, photo_id: int, revision: int, reading: str) -> bool:
    """Store the next revision, unless the photo is past `revision` or gone."""
    changed = sql.execute(
        "UPDATE photos SET reading = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
        (reading, photo_id, revision),
    )
    return changed.rowcount == 1


def delete(sql: Connection, album: str) -> None:
    sql.execute("DELETE FROM photos WHERE album = ?", (album,))


def prune(sql: Connection, keep: int) -> None:
    """Delete all but the newest `keep` of the photos that belong to no game."""
    sql.execute(
        """DELETE FROM photos WHERE id IN (
               SELECT id FROM photos WHERE game_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (keep,),
    )
