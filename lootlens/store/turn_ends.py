"""Which of a game's photos belong to turns that are over."""

from lootlens.store.database import Database


class TurnEnds:
    def __init__(self, database: Database, game_id: str) -> None:
        self._database = database
        self._game_id = game_id

    def mark(self, turn: int, last_photo: int) -> None:
        with self._database.writing() as sql:
            sql.execute(
                "INSERT OR REPLACE INTO turn_ends (game_id, turn, last_photo) VALUES (?, ?, ?)",
                (self._game_id, turn, last_photo),
            )

    def last_photo_before(self, turn: int) -> int:
        """The id of the last photo of an earlier turn, or 0."""
        with self._database.reading() as sql:
            (last,) = sql.execute(
                "SELECT max(last_photo) FROM turn_ends WHERE game_id = ? AND turn < ?",
                (self._game_id, turn),
            ).fetchone()
        return int(last or 0)
