"""Reading a game from its rows, alone or as the first step of a change."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from pydantic import ValidationError

from lootlens.games.codec import codec
from lootlens.games.game import Game, Holder
from lootlens.store.database import Database, NotFoundError, StoreError
from scoring.rules import Event, Rules, Setup, State
from scoring.text import LootlensError, text


class StaleMoveError(LootlensError):
    """The game has moved on since this phone last looked, or the move was sent twice."""

    def __init__(self) -> None:
        super().__init__(text("The game has moved on, so that changed nothing. Have another look."))


class NoSuchGameError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(text("There is no such game. It may have been deleted."))


class UnreadableGameError(StoreError):
    """One game's record is damaged or too new. The others are not affected."""

    def __init__(self) -> None:
        super().__init__(
            text("This game is damaged, or was saved by a newer lootlens. It was left as it is.")
        )


def game_row(sql: sqlite3.Connection, game_id: str) -> sqlite3.Row:
    row: sqlite3.Row | None = sql.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise NoSuchGameError
    return row


def read(
    sql: sqlite3.Connection, game_id: str, rules: Rules[Setup, State, Event]
) -> Game[Setup, State, Event]:
    row = game_row(sql, game_id)
    if row["rules"] != rules.name:
        raise NoSuchGameError
    bodies = sql.execute("SELECT body FROM events WHERE game_id = ? ORDER BY position", (game_id,))
    stored = codec(rules)
    try:
        setup = stored.setup.validate_json(row["setup"])
        events = tuple(stored.event.validate_json(body) for (body,) in bodies.fetchall())
    except ValidationError as error:
        raise UnreadableGameError from error
    holders = {
        seat["seat"]: Holder(seat["device"], bool(seat["passed_round"]), bool(seat["uncovered"]))
        for seat in sql.execute("SELECT * FROM seats WHERE game_id = ?", (game_id,))
    }
    return Game(
        id=game_id,
        rules=rules,
        setup=setup,
        events=events,
        seed=row["seed"],
        host=row["host"],
        holders=holders,
        profile=row["profile"],
        revision=row["revision"],
        changes=row["changes"],
        rematch_id=row["rematch_id"],
        played_at=datetime.fromisoformat(row["played_at"]),
    )


def touch(sql: sqlite3.Connection, game_id: str) -> None:
    sql.execute("UPDATE games SET changes = changes + 1 WHERE id = ?", (game_id,))


@contextmanager
def changing(
    database: Database, game: Game[Setup, State, Event], after: int | None = None
) -> Iterator[tuple[sqlite3.Connection, Game[Setup, State, Event]]]:
    """A transaction that every screen will follow, and the game as it is stored now.

    With `after`, it is refused unless the game is still at that revision.
    """
    with database.writing() as sql:
        touch(sql, game.id)
        now = read(sql, game.id, game.rules)
        if after is not None and after != now.revision:
            raise StaleMoveError
        yield sql, now
