"""The totals of a heap of cubes, taken as one player's stash."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from scoring.cubes import Kind, Notice, Table
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.kinds import pieces_of
from scoring.dungeon_drop.loot import Spend, take
from scoring.dungeon_drop.notices import table_notices
from scoring.dungeon_drop.quest import PLAIN_QUEST, Quest
from scoring.dungeon_drop.stashes import heap_notices


@dataclass(frozen=True, slots=True)
class Score:
    """`counts` has the kinds that are there. `points` leaves out the chests."""

    counts: Mapping[Kind, int]
    weight: int
    points: int
    chests_to_roll: int
    warnings: tuple[Notice, ...]


def score(table: Table, quest: Quest = PLAIN_QUEST) -> Score:
    """Total every cube on `table` as one stash, with the quest's adjustment."""
    owner = take(Hero(quest=quest), pieces_of(table.cubes), Spend())
    counts = Counter(cube.kind for cube in table.cubes)
    return Score(
        counts={kind: counts[kind] for kind in Kind if counts[kind]},
        weight=owner.weight,
        points=owner.points + quest.adjustment,
        chests_to_roll=owner.chests_to_roll,
        warnings=(*table_notices(table), *heap_notices(table)),
    )
