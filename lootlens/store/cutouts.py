"""The rows of the cubes that were cut out of recent photos."""

from sqlite3 import Connection


def add(sql: Connection, photo_id: int, pixels: bytes, keep: int) -> None:
    """Store a photo's cutouts, unless it has gone meanwhile, and leave only `keep` photos'."""
    sql.execute("INSERT INTO cutouts SELECT id, ? FROM photos WHERE id = ?", (pixels, photo_id))
    sql.execute(
        """DELETE FROM cutouts WHERE photo_id IN (
               SELECT photo_id FROM cutouts ORDER BY photo_id DESC LIMIT -1 OFFSET ?)""",
        (keep,),
    )


def part(sql: Connection, photo_id: int, start: int, length: int) -> bytes:
    """Some of a photo's bytes: fewer than asked for if they are not kept."""
    row = sql.execute(
        "SELECT substr(CAST(pixels AS BLOB), ?, ?) FROM cutouts WHERE photo_id = ?",
        (start + 1, length, photo_id),
    ).fetchone()
    return bytes(row[0] or b"") if row else b""
