"""Which device plays which seat, and whose secrets a phone that is passed round may show."""

from lootlens.games.game import AnyGame, NotYoursError
from lootlens.games.records import changing
from lootlens.store.database import Database
from lootlens.store.games import GameRows
from scoring.text import LootlensError, text


class Seating:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take(self, game: AnyGame, seat: int, device: str) -> bool:
        """Make a seat this device's own, and say whether it now is.

        A seat with a secret is only asked for if the passed phone plays it, or if this device has
        sat here before. The host then gives an `answer`.
        """
        with changing(self._database, game) as (rows, now):
            holder = now.holders.get(seat)
            if holder and holder.device == device:
                rows.hold(seat, device)
                return True
            if seat not in now.viewer(device).offered:
                raise _not_offered(now, seat)
            needs_consent = device != now.host and (holder or rows.has_left(device))
            if not (needs_consent and seat in now.secret_seats):
                rows.hold(seat, device)
                return True
            if holder and holder.asked_by not in (None, device):
                raise _taken(now, seat)
            hold_passed_round(rows, now, seat, now.host)
            rows.set_asker(seat, device)
            return False

    def answer(self, game: AnyGame, seat: int, device: str, *, agreed: bool) -> None:
        """Hand a seat to the device that asked for it, or keep it."""
        with changing(self._database, game) as (rows, now):
            now.require_seat(seat, device)
            asker = now.holders[seat].asked_by if seat in now.holders else None
            if asker and agreed and seat in now.viewer(asker).offered:
                rows.hold(seat, asker)
            else:
                rows.set_asker(seat, None)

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


def _not_offered(game: AnyGame, seat: int) -> LootlensError:
    if not 0 <= seat < len(game.seats) or game.seats[seat].bot:
        return LootlensError(text("This game has no such seat."))
    if seat in game.holders and not game.holders[seat].passed_round:
        return _taken(game, seat)
    return NotYoursError(
        text(
            "This phone already has a seat, so it may not see %(name)s’s secrets.",
            name=game.seats[seat].name,
        )
    )


def _taken(game: AnyGame, seat: int) -> NotYoursError:
    return NotYoursError(
        text(
            "%(name)s is playing on another phone. That phone or the host can free the seat.",
            name=game.seats[seat].name,
        )
    )
