"""Which device plays which seat, and whose secrets a phone that is passed round may show."""

import sqlite3

from lootlens.games.game import AnyGame, NotYoursError
from lootlens.games.records import changing
from lootlens.store.database import Database
from scoring.text import LootlensError, text


class Seating:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, game: AnyGame, seat: int, device: str) -> None:
        """Make a free seat this device's own."""
        with changing(self._database, game) as (sql, now):
            if not 0 <= seat < len(now.seats) or now.seats[seat].bot:
                raise LootlensError(text("This game has no such seat."))
            holder = now.holders.get(seat)
            if holder is not None and holder.device != device:
                raise NotYoursError(
                    text(
                        "%(name)s is playing on another phone. That phone or the host can free "
                        "the seat.",
                        name=now.seats[seat].name,
                    )
                )
            sql.execute(
                "INSERT OR REPLACE INTO seats (game_id, seat, device) VALUES (?, ?, ?)",
                (now.id, seat, device),
            )

    def free(self, game: AnyGame, seat: int, device: str) -> None:
        """Let another phone take a seat. The host may free any, in case a phone is lost."""
        with changing(self._database, game) as (sql, now):
            if device != now.host or seat not in now.holders:
                now.require_seat(seat, device)
            sql.execute("DELETE FROM seats WHERE game_id = ? AND seat = ?", (now.id, seat))

    def uncover(self, game: AnyGame, seat: int, device: str) -> None:
        """Show this seat's secrets, and no other's, on a shared device."""
        with changing(self._database, game) as (sql, now):
            now.require_seat(seat, device)
            hold_passed_round(sql, now, seat, device)
            sql.execute(
                "UPDATE seats SET uncovered = (seat = ?) WHERE game_id = ? AND device = ?",
                (seat, now.id, device),
            )

    def cover(self, game: AnyGame, device: str) -> None:
        with changing(self._database, game) as (sql, now):
            cover_seats(sql, now, device)

    def make_host(self, game: AnyGame, device: str) -> None:
        """Hand the game, and the seats that were passed round with it, to another device."""
        with changing(self._database, game) as (sql, now):
            sql.execute(
                "UPDATE seats SET device = ?, uncovered = 0"
                " WHERE game_id = ? AND device = ? AND passed_round",
                (device, now.id, now.host),
            )
            sql.execute("UPDATE games SET host = ? WHERE id = ?", (device, now.id))


def hold_passed_round(sql: sqlite3.Connection, game: AnyGame, seat: int, device: str) -> None:
    """Keep a free seat for the device that plays it, so that no other can take it and peek."""
    sql.execute(
        "INSERT OR IGNORE INTO seats (game_id, seat, device, passed_round) VALUES (?, ?, ?, 1)",
        (game.id, seat, device),
    )


def cover_seats(
    sql: sqlite3.Connection, game: AnyGame, device: str, but: int | None = None
) -> None:
    sql.execute(
        "UPDATE seats SET uncovered = 0 WHERE game_id = ? AND device = ? AND seat IS NOT ?",
        (game.id, device, but),
    )
