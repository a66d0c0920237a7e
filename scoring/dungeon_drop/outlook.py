"""What a player may know about the rest of a game."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rival:
    """What lies open in front of another player. `has_played` is about the present round."""

    weight: int
    initiative: int
    has_played: bool


@dataclass(frozen=True, slots=True)
class Outlook:
    """`turns_left` counts this player's turns after the present one."""

    turns_left: int
    initiative: int = 0
    rivals: tuple[Rival, ...] = ()
