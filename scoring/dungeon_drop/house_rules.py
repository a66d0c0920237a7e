"""The readings of the rules that a table may choose between."""

from dataclasses import dataclass
from enum import StrEnum


class Walls(StrEnum):
    THICK = "thick"  # As thick as the pillars; a cube that touches a wall is in.
    CENTRES = "centres"  # Lines between the pillars' centres; only a cube's centre counts.


@dataclass(frozen=True, slots=True)
class HouseRules:
    """With `shield_stops_monster`, a shield stops all of one monster's damage instead of 1."""

    walls: Walls = Walls.THICK
    shield_stops_monster: bool = False

    def __post_init__(self) -> None:
        # From Python, the plain string "thick" must not pass for some other rule.
        object.__setattr__(self, "walls", Walls(self.walls))


STANDARD = HouseRules()
