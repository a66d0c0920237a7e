"""All that can happen in a game: what a player chooses, and what the die and the coin show.

These are the events that are stored, so their fields and `type` names must not change.
"""

from dataclasses import dataclass
from typing import Literal

from scoring.splash_down.pond import Space

DIE = (1, 2, 3, 4, 5, 6)
DUNK_SUCCEEDS = (2, 4, 6)
DUNK_BACKFIRES = 1
BACKFIRE_RISK = 1 / len(DIE)


@dataclass(frozen=True, slots=True)
class Hop:
    to: Space
    type: Literal["hop"] = "hop"


@dataclass(frozen=True, slots=True)
class RollAgain:
    """Give up the first roll of the game for another."""

    type: Literal["roll_again"] = "roll_again"


@dataclass(frozen=True, slots=True)
class Dunk:
    """Try to dunk the other frogs on this pad. A roll decides how it goes."""

    type: Literal["dunk"] = "dunk"


@dataclass(frozen=True, slots=True)
class Stay:
    """Pass up a dunk, or the hop that a dunk has won."""

    type: Literal["stay"] = "stay"


@dataclass(frozen=True, slots=True)
class Roll:
    number: int
    type: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class Flip:
    tails: bool
    type: Literal["flip"] = "flip"


Choice = Hop | RollAgain | Dunk | Stay
Luck = Roll | Flip
Move = Choice | Luck
