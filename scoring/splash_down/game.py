"""The rules of Splash Down. A `Game` is one position, and a move gives the next."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self, assert_never

from scoring.splash_down.catch import Catch
from scoring.splash_down.moves import (
    DIE,
    DUNK_BACKFIRES,
    DUNK_SUCCEEDS,
    Choice,
    Dunk,
    Flip,
    Hop,
    Move,
    Roll,
    RollAgain,
    Stay,
)
from scoring.splash_down.pond import HOME, Colour, Pond, Space
from scoring.text import LootlensError, Text, text

LIVES = 5
MIN_FROGS, MAX_FROGS = 2, 6
ROUNDS = 50
MAX_ROUNDS = 200  # bounds a game in which nobody goes home
NO_FLIES = Catch()


class Phase(StrEnum):
    """What the game is waiting for."""

    ROLL = "roll"
    HOP = "hop"
    FLIP = "flip"
    DUNK = "dunk"
    DUNK_ROLL = "dunk_roll"
    HOP_AGAIN = "hop_again"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class HouseRules:
    stealing: bool = False
    rounds: int = ROUNDS

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MAX_ROUNDS:
            raise LootlensError(
                text("Night must fall after 1 to %(limit)d rounds.", limit=MAX_ROUNDS)
            )


@dataclass(frozen=True, slots=True)
class Frog:
    at: Space = HOME
    lives: int = LIVES
    flies: Catch = NO_FLIES
    finished: bool = False

    @property
    def out(self) -> bool:
        return self.lives == 0

    @property
    def racing(self) -> bool:
        return not self.finished and not self.out


@dataclass(frozen=True, slots=True)
class Game:
    """A position. `flies` counts those lying on each space, and `turn` is the seat to move."""

    pond: Pond
    rules: HouseRules
    frogs: tuple[Frog, ...]
    flies: tuple[int, ...]
    round: int = 1
    turn: int = 0
    phase: Phase = Phase.ROLL
    reach: int = 0
    may_roll_again: bool = False

    @classmethod
    def start(cls, pond: Pond, frogs: int, rules: HouseRules | None = None) -> Self:
        if not MIN_FROGS <= frogs <= MAX_FROGS:
            raise LootlensError(text("Splash Down is for two to six frogs."))
        flies = tuple(pad.flies for pad in pond.spaces)
        return cls(pond, rules or HouseRules(), (Frog(),) * frogs, flies, may_roll_again=True)

    @property
    def frog(self) -> Frog:
        """The frog whose turn it is."""
        return self.frogs[self.turn]

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or share the win. Empty until the end, and when nobody got home."""
        home = {seat: len(frog.flies) for seat, frog in enumerate(self.frogs) if frog.finished}
        return tuple(seat for seat in home if self.over and home[seat] == max(home.values()))

    @property
    def victims(self) -> tuple[int, ...]:
        """The seats that a dunk by the frog to move would hit."""
        here = self.frog.at
        if self.pond.spaces[here].colour is Colour.DARK_GREEN:
            return ()
        return tuple(
            seat
            for seat, frog in enumerate(self.frogs)
            if seat != self.turn and frog.racing and frog.at == here
        )

    @property
    def choices(self) -> list[Choice]:
        """What the player may choose. Empty when the die or the coin is next, and at the end."""
        if self.phase is Phase.DUNK:
            return [Dunk(), Stay()]
        if self.phase not in (Phase.HOP, Phase.HOP_AGAIN):
            return []
        hops = [Hop(space) for space in self.pond.within(self.frog.at, self.reach)]
        if self.phase is Phase.HOP_AGAIN:
            return [*hops, Stay()]
        return [*hops, RollAgain()] if self.may_roll_again else [*hops]

    @property
    def legal_moves(self) -> list[Move]:
        """The choices, or else every way that the die or the coin can fall."""
        if self.phase in (Phase.ROLL, Phase.DUNK_ROLL):
            return [Roll(number) for number in DIE]
        if self.phase is Phase.FLIP:
            return [Flip(tails=False), Flip(tails=True)]
        return [*self.choices]

    def check(self, move: Move) -> None:
        """Refuse a move that is not legal now, and say what is."""
        if move not in self.legal_moves:
            raise LootlensError(_WAITING_FOR[self.phase])

    def after(self, move: Move) -> "Game":
        """The position that `move` leads to. It is not checked, so a stored game always replays."""
        match move:
            case Roll(number) if self.phase is Phase.DUNK_ROLL:
                return self._dunk(number)
            case Roll(number):
                return replace(self, phase=Phase.HOP, reach=number)
            case RollAgain():
                return replace(self, phase=Phase.ROLL, reach=0, may_roll_again=False)
            case Hop(space):
                return self._hop(space)
            case Flip(tails):
                return (self._hurt(self.turn) if tails else self)._settle()
            case Dunk():
                return replace(self, phase=Phase.DUNK_ROLL)
            case Stay():
                return self._next_turn()
            case _:
                assert_never(move)

    def _hop(self, space: Space) -> "Game":
        game = self._with(self.turn, replace(self.frog, at=space, finished=space == HOME))
        game = replace(game, reach=0, may_roll_again=False)
        colour = self.pond.spaces[space].colour
        if colour is Colour.YELLOW:
            return replace(game, phase=Phase.FLIP)
        return (game._hurt(self.turn) if colour is Colour.RED else game)._settle()

    def _settle(self) -> "Game":
        """The pad has had its effect: a frog that is left takes the flies, and may dunk."""
        frog = self.frog
        if not frog.racing:
            return self._next_turn()
        game = self
        if eaten := self.flies[frog.at]:
            fed = replace(frog, flies=frog.flies.plus(frog.at, eaten))
            flies = (*self.flies[: frog.at], 0, *self.flies[frog.at + 1 :])
            game = replace(self._with(self.turn, fed), flies=flies)
        return replace(game, phase=Phase.DUNK) if game.victims else game._next_turn()

    def _dunk(self, number: int) -> "Game":
        if number not in DUNK_SUCCEEDS:
            return (self._hurt(self.turn) if number == DUNK_BACKFIRES else self)._next_turn()
        game = self
        for seat in self.victims:
            game = (game._steal_from(seat) if self.rules.stealing else game)._hurt(seat)
        return replace(game, phase=Phase.HOP_AGAIN, reach=number)

    def _steal_from(self, seat: int) -> "Game":
        victim = self.frogs[seat]
        if not victim.flies:
            return self
        pad = victim.flies.newest
        thief = replace(self.frog, flies=self.frog.flies.plus(pad))
        robbed = replace(victim, flies=victim.flies.plus(pad, -1))
        return self._with(seat, robbed)._with(self.turn, thief)

    def _hurt(self, seat: int) -> "Game":
        frog = self.frogs[seat]
        if frog.lives > 1:
            return self._with(seat, replace(frog, lives=frog.lives - 1))
        flies = list(self.flies)
        for first_pad, count in frog.flies.runs:
            flies[first_pad] += count
        return replace(self._with(seat, replace(frog, lives=0, flies=NO_FLIES)), flies=tuple(flies))

    def _next_turn(self) -> "Game":
        racing = [seat for seat, frog in enumerate(self.frogs) if frog.racing]
        if later := [seat for seat in racing if seat > self.turn]:
            return replace(self, turn=later[0], phase=Phase.ROLL, reach=0)
        if racing and self.round < self.rules.rounds:
            return replace(self, round=self.round + 1, turn=racing[0], phase=Phase.ROLL, reach=0)
        return replace(self, phase=Phase.OVER, reach=0)

    def _with(self, seat: int, frog: Frog) -> "Game":
        return replace(self, frogs=(*self.frogs[:seat], frog, *self.frogs[seat + 1 :]))


_WAITING_FOR: dict[Phase, Text] = {
    Phase.ROLL: text("Roll the die first. It shows 1 to 6."),
    Phase.HOP: text("Hop to another pad within reach of the roll."),
    Phase.FLIP: text("Flip the coin first."),
    Phase.DUNK: text("Choose whether to dunk first."),
    Phase.DUNK_ROLL: text("Roll the die for the dunk first. It shows 1 to 6."),
    Phase.HOP_AGAIN: text("Hop to another pad within reach of the roll, or stay."),
    Phase.OVER: text("This game is over."),
}
