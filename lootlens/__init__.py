"""A camera companion for the tabletop game Dungeon Drop.

`scan` a photo into a Table, then `advise` a Hero on its rooms or `score` it as a stash. What this
module exports is the whole Python API; every other module is private.
"""

from lootlens.api import advise, scan
from scoring.cubes import Cube, Kind, Size, Table
from scoring.dungeon_drop.advice import Option
from scoring.dungeon_drop.hero import Hero, Wound
from scoring.dungeon_drop.house_rules import HouseRules, Walls
from scoring.dungeon_drop.kinds import Piece
from scoring.dungeon_drop.quest import Quest, Reward, SetBonus
from scoring.dungeon_drop.score import Score, score
from scoring.text import LootlensError

__all__ = [
    "Cube",
    "Hero",
    "HouseRules",
    "Kind",
    "LootlensError",
    "Option",
    "Piece",
    "Quest",
    "Reward",
    "Score",
    "SetBonus",
    "Size",
    "Table",
    "Walls",
    "Wound",
    "advise",
    "scan",
    "score",
]
