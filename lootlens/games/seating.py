"""Which device plays which seat, and whose secrets a phone that is passed round may show."""

from lootlens.games.game import AnyGame, NotYoursError
from lootlens.games.records import changing
from lootlens.store.database import Database
from lootlens.store.games import GameRows
from scoring.text import LootlensError, text


class Seating:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, game: AnyGame, seat: int, device: str) -> None:
        """Make a free seat this device's own."""
        with changing(self._database, game) as (rows, now):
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
            rows.hold(seat, device)

    def free(self, game: AnyGame, seat: int, device: str) -> None:
        """Let another phone take a seat. The host may free any, in case a phone is lost."""
        with changing(self._database, game) as (rows, now):
            if device != now.host or seat not in now.holders:
                now.require_seat(seat, device)
            rows.free(seat)

    def uncover(self, game: AnyGame, seat: int, device: str) -> None:
        """Show this seat's secrets, and no other's, on a shared device."""
        with changing(self._database, game) as (rows, now):
            now.require_seat(seat, device)
            hold_passed_round(rows, now, seat, device)
            rows.cover(device)
            rows.uncover(seat)

    def cover(self, game: AnyGame, device: str) -> None:
        with changing(self._database, game) as (rows, _):
            rows.cover(device)

    def set_covers(self, game: AnyGame, covers: bool, device: str) -> None:
        """Without covers, a phone that is passed round shows the secrets of whoever is to move."""
        with changing(self._database, game) as (rows, now):
            now.require_host(device)
            rows.set_covers(covers)

    def make_host(self, game: AnyGame, device: str) -> None:
        """Hand the game, and the seats that were passed round with it, to another device."""
        with changing(self._database, game) as (rows, now):
            for seat, holder in now.holders.items():
                if holder.passed_round:
                    rows.hold(seat, device, passed_round=True)
            rows.set_host(device)


def hold_passed_round(rows: GameRows, game: AnyGame, seat: int, device: str) -> None:
    """Keep a free seat for the device that plays it, so that no other can take it and peek."""
    if seat not in game.holders:
        rows.hold(seat, device, passed_round=True)
