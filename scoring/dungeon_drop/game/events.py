"""How a game is set up and all that can happen in it. Stored games are made of these."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from scoring.cubes import Kind
from scoring.dungeon_drop.hero import Wound
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.kinds import Piece
from scoring.dungeon_drop.loot import Spend
from scoring.dungeon_drop.quest import Quest

NO_SPEND = Spend()


@dataclass(frozen=True, slots=True)
class Setup:
    """`track` has the number at each step of the advanced mode's track; empty means 1, 2, 3..."""

    players: tuple[str, ...]
    house_rules: HouseRules = STANDARD
    advanced: bool = False
    track: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Cards:
    """What a player's Race, Class and Quest cards say. The quest is secret."""

    initiative: int
    health: int
    quest: Quest


class Ability(StrEnum):
    NONE = "none"
    RACE = "race"
    CLASS = "class"


@dataclass(frozen=True, slots=True)
class CardsEntered:
    """Without `hints`, the app is only this player's referee."""

    seat: int
    cards: Cards
    hints: bool = True
    type: Literal["cards_entered"] = "cards_entered"


@dataclass(frozen=True, slots=True)
class CardsAmended:
    seat: int
    cards: Cards
    type: Literal["cards_amended"] = "cards_amended"


@dataclass(frozen=True, slots=True)
class HintsChosen:
    seat: int
    hints: bool
    type: Literal["hints_chosen"] = "hints_chosen"


@dataclass(frozen=True, slots=True)
class Looted:
    """A whole turn. `pawns` are the seats whose pawns stood in the room."""

    seat: int
    haul: tuple[Piece, ...]
    spend: Spend = NO_SPEND
    ability: Ability = Ability.NONE
    pawns: tuple[int, ...] = ()
    type: Literal["looted"] = "looted"


@dataclass(frozen=True, slots=True)
class HaulAmended:
    """What was really taken in an earlier turn. Turns count from 0 over the whole game."""

    seat: int
    turn: int
    haul: tuple[Piece, ...]
    spend: Spend = NO_SPEND
    type: Literal["haul_amended"] = "haul_amended"


@dataclass(frozen=True, slots=True)
class HeroAmended:
    """All that a hero really holds, whatever the turns so far add up to.

    It all lies open, so another player may recount it: the one in seat `by`.
    """

    seat: int
    stash: tuple[Piece, ...]
    wounds: tuple[Wound, ...] = ()
    beside: tuple[Kind, ...] = ()
    marker: int = 0
    by: int | None = None
    type: Literal["hero_amended"] = "hero_amended"


@dataclass(frozen=True, slots=True)
class Finished:
    """A player's chest rolls, and any bonus of their quest that the app could not count."""

    seat: int
    rolls: tuple[int, ...] = ()
    adjustment: int = 0
    type: Literal["finished"] = "finished"


Event = CardsEntered | CardsAmended | HintsChosen | Looted | HaulAmended | HeroAmended | Finished
