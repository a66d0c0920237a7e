"""The rows of scorecards."""

from sqlite3 import Connection


def body(sql: Connection, name: str) -> bytes | None:
    row = sql.execute(
        "SELECT CAST(body AS BLOB) FROM scorecards WHERE name = ?", (name,)
    ).fetchone()
    return bytes(row[0]) if row else None


def save(sql: Connection, name: str, game_id: str | None, body: str) -> None:
    sql.execute(
        "INSERT OR REPLACE INTO scorecards (name, game_id, body) VALUES (?, ?, ?)",
        (name, game_id, body),
    )


def delete(sql: Connection, name: str) -> None:
    """Its albums are known by their names, so even a damaged scorecard leaves no photo behind."""
    sql.execute("DELETE FROM scorecards WHERE name = ?", (name,))
    sql.execute("DELETE FROM photos WHERE album = ? OR album GLOB ?", (name, f"{name}/*"))


def oldest(sql: Connection, keep: int) -> list[str]:
    """The names of those that belong to no game, but for the `keep` that changed last."""
    rows = sql.execute(
        "SELECT name FROM scorecards WHERE game_id IS NULL ORDER BY id DESC LIMIT -1 OFFSET ?",
        (keep,),
    )
    return [name for (name,) in rows]
