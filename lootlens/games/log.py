"""Kept games. Every change is one transaction, judged against what is stored at that moment."""

import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from lootlens.games.catalogue import CATALOGUE
from lootlens.games.codec import codec
from lootlens.games.game import AnyGame, Game
from lootlens.games.records import (
    StaleMoveError,
    UnreadableGameError,
    changing,
    game_row,
    read,
    touch,
)
from lootlens.games.seating import cover_seats, hold_passed_round
from lootlens.store.database import Database, NotFoundError
from scoring.rules import Event, Rules, Setup, State
from scoring.text import LootlensError, text

__all__ = ["MAX_EVENTS", "Games", "StaleMoveError"]

MAX_EVENTS = 10_000  # far beyond any real game; bounds the time to replay an imported one


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self,
        rules: Rules[Setup, State, Event],
        setup: Setup,
        *,
        host: str,
        events: Sequence[Event] = (),
        seed: str | None = None,
        profile: str | None = None,
    ) -> Game[Setup, State, Event]:
        """Start a game, or carry on with one whose `events` were played elsewhere."""
        rules.check_setup(setup)
        game_id = secrets.token_hex(6)
        body = codec(rules).setup.dump_json(setup).decode()
        with self._database.writing() as sql:
            sql.execute(
                "INSERT INTO games (id, rules, setup, seed, host, profile, played_at)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                (game_id, rules.name, body, seed or secrets.token_hex(16), host, profile, _now()),
            )
            _append(sql, self.load(game_id, rules), events, host)
            return self.load(game_id, rules)

    def load(self, game_id: str, rules: Rules[Setup, State, Event]) -> Game[Setup, State, Event]:
        with self._database.reading() as sql:
            return read(sql, game_id, rules)

    def load_any(self, game_id: str) -> AnyGame:
        with self._database.reading() as sql:
            rules = CATALOGUE.get(game_row(sql, game_id)["rules"])
            if rules is None:
                raise UnreadableGameError
            return read(sql, game_id, rules)

    def recent(self, limit: int, skip: int = 0) -> list[AnyGame]:
        """Games that can be read, the last played first."""
        with self._database.reading() as sql:
            rows = sql.execute(
                "SELECT id FROM games ORDER BY played_at DESC LIMIT ? OFFSET ?", (limit, skip)
            ).fetchall()
        found = []
        for row in rows:
            with suppress(NotFoundError, UnreadableGameError):
                found.append(self.load_any(row["id"]))
        return found

    def changes(self, game_id: str) -> int:
        """A number that rises whenever a screen of this game has something new to show."""
        with self._database.reading() as sql:
            return int(game_row(sql, game_id)["changes"])

    def touch(self, game_id: str) -> None:
        """Have every screen of this game look again, as when it has a new photo."""
        with self._database.writing() as sql:
            touch(sql, game_id)

    def add(
        self, game: Game[Setup, State, Event], *events: Event, after: int | None, device: str
    ) -> Game[Setup, State, Event]:
        """Add all of these events or none, if the game is still at revision `after`.

        Leave `after` None only for a move that players make side by side and that the rules accept
        once, such as entering one's cards.
        """
        with changing(self._database, game, after) as (sql, now):
            now.require_player(device)
            _append(sql, now, events, device)
            return self.load(game.id, game.rules)

    def undo(
        self, game: Game[Setup, State, Event], *, after: int, device: str
    ) -> Game[Setup, State, Event]:
        """Take back a person's last move, and the bots' moves that followed it."""
        with changing(self._database, game, after) as (sql, now):
            now.require_player(device)
            if now.undo_point is None:
                raise LootlensError(text("There is nothing to undo."))
            sql.execute(
                "DELETE FROM events WHERE game_id = ? AND position >= ?", (now.id, now.undo_point)
            )
            _advance(sql, now, replace(now, events=now.events[: now.undo_point]).to_move, device)
            return self.load(game.id, game.rules)

    def rematch(self, game: Game[Setup, State, Event], device: str) -> Game[Setup, State, Event]:
        """The same set-up again, with everyone in their seats. Asking twice gives one game."""
        with changing(self._database, game) as (sql, now):
            now.require_player(device)
            if now.rematch_id is not None:
                return self.load(now.rematch_id, game.rules)
            new = self.create(game.rules, now.setup, host=now.host, profile=now.profile)
            sql.execute(
                "INSERT INTO seats (game_id, seat, device)"
                " SELECT ?, seat, device FROM seats WHERE game_id = ? AND NOT passed_round",
                (new.id, now.id),
            )
            sql.execute("UPDATE games SET rematch_id = ? WHERE id = ?", (new.id, now.id))
            return self.load(new.id, game.rules)

    def delete(self, game: AnyGame, device: str) -> None:
        """Forget a game and its photos."""
        with changing(self._database, game) as (sql, now):
            if not now.over:
                now.require_host(device)
            sql.execute("DELETE FROM games WHERE id = ?", (now.id,))
        self._database.scrub()

    def set_profile(self, game: AnyGame, profile: str | None, device: str) -> None:
        with changing(self._database, game) as (sql, now):
            now.require_player(device)
            sql.execute("UPDATE games SET profile = ? WHERE id = ?", (profile, now.id))


def _append(sql: sqlite3.Connection, game: AnyGame, events: Sequence[object], device: str) -> None:
    rules, state = game.rules, game.state
    if len(game.events) + len(events) > MAX_EVENTS:
        raise LootlensError(text("A game may have at most %(limit)d moves.", limit=MAX_EVENTS))
    adapter = codec(rules).event
    for position, event in enumerate(events, start=len(game.events)):
        rules.check(state, event)
        seat = rules.mover(state, event)
        game.require_seat(seat, device)
        if rules.has_secrets:
            hold_passed_round(sql, game, seat, device)
        sql.execute(
            "INSERT INTO events (game_id, position, body) VALUES (?, ?, ?)",
            (game.id, position, adapter.dump_json(event).decode()),
        )
        state = rules.apply(state, event)
    _advance(sql, game, rules.to_move(state), device)


def _advance(sql: sqlite3.Connection, game: AnyGame, to_move: int | None, device: str) -> None:
    sql.execute(
        "UPDATE games SET revision = revision + 1, over = ?, played_at = ? WHERE id = ?",
        (to_move is None, _now(), game.id),
    )
    cover_seats(sql, game, device, but=to_move)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
