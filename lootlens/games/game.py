"""A game at one moment: what was played, who sits where, and what each device may see."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from random import Random
from typing import Any, Generic

from scoring.rules import Event, Rules, Seat, Setup, State
from scoring.text import LootlensError, Text, text


class NotYoursError(LootlensError):
    """Only another seat, or the host, may do or see this."""


@dataclass(frozen=True, slots=True)
class Holder:
    """The device at a seat. One that is passed round hides the seat until it is uncovered."""

    device: str
    passed_round: bool = False
    uncovered: bool = False


@dataclass(frozen=True, slots=True)
class Viewer:
    """One device's place at a game.

    It may move for the seats in `plays`, and be sent the secrets of those in `known`. `seat` is
    the player who is looking at it now, if we know. A `shared` device needs a cover screen.
    """

    is_host: bool
    plays: frozenset[int]
    known: frozenset[int]
    seat: int | None
    shared: bool


@dataclass(frozen=True)
class Game(Generic[Setup, State, Event]):
    id: str
    rules: Rules[Setup, State, Event]
    setup: Setup
    events: tuple[Event, ...]
    seed: str
    host: str
    holders: Mapping[int, Holder]
    profile: str | None
    revision: int
    changes: int
    rematch_id: str | None
    played_at: datetime

    @cached_property
    def state(self) -> State:
        return reduce(self.rules.apply, self.events, self.rules.start(self.setup))

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.rules.seats(self.setup)

    @property
    def to_move(self) -> int | None:
        return self.rules.to_move(self.state)

    @property
    def over(self) -> bool:
        return self.to_move is None

    @cached_property
    def undo_point(self) -> int | None:
        """How many events an undo keeps: all before a person's last move. None if there is none."""
        seats = self.seats
        moves = [
            position
            for position, (before, event) in enumerate(self._steps())
            if not seats[self.rules.mover(before, event)].bot
        ]
        return max(moves, default=None)

    def history(self, known: Set[int] = frozenset()) -> list[Text]:
        """A line for each event, with the secrets of the seats in `known` only."""
        return [self.rules.describe(before, event, known) for before, event in self._steps()]

    def luck(self, *key: str | int) -> Random:
        """Chance that is the same whenever this key is asked, so that undo gives no new roll."""
        return Random(repr((self.seed, *key)))

    def viewer(self, device: str) -> Viewer:
        people = {number for number, seat in enumerate(self.seats) if not seat.bot}
        held = {seat: holder for seat, holder in self.holders.items() if holder.device == device}
        is_host = device == self.host
        plays = {*held, *(people - self.holders.keys() if is_host else ())}
        own = [seat for seat, holder in held.items() if not holder.passed_round]
        personal = len(own) == len(plays) == 1
        looking = own if personal else [seat for seat, holder in held.items() if holder.uncovered]
        is_open = self.over or not self.rules.has_secrets
        return Viewer(
            is_host=is_host,
            plays=frozenset(plays),
            known=frozenset(range(len(self.seats)) if is_open else looking),
            seat=min(looking, default=None),
            shared=bool(plays) and not personal,
        )

    def require_host(self, device: str) -> None:
        if device != self.host:
            raise NotYoursError(text("Only the host may do that: ask whoever started this game."))

    def require_player(self, device: str) -> None:
        viewer = self.viewer(device)
        if not (viewer.is_host or viewer.plays):
            raise NotYoursError(text("Only the players may do that. Take a seat first."))

    def require_seat(self, seat: int, device: str) -> None:
        if not 0 <= seat < len(self.seats):
            raise LootlensError(text("This game has no such seat."))
        if self.seats[seat].bot:
            self.require_player(device)
        elif seat not in self.viewer(device).plays:
            raise NotYoursError(
                text("Only %(name)s may do that, on their own phone.", name=self.seats[seat].name)
            )

    def _steps(self) -> Iterator[tuple[State, Event]]:
        """Each event, with the state before it."""
        state = self.rules.start(self.setup)
        for event in self.events:
            yield state, event
            state = self.rules.apply(state, event)


AnyGame = Game[Any, Any, Any]
AnyRules = Rules[Any, Any, Any]
