"""What a hero's secret Quest card pays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from scoring.cubes import Kind, Size
from scoring.dungeon_drop.kinds import Piece


@dataclass(frozen=True, slots=True)
class Reward:
    """Points for each cube of a kind, of one size or of any, on top of what it always scores."""

    kind: Kind
    points: int
    size: Size | None = None


@dataclass(frozen=True, slots=True)
class SetBonus:
    """Points for each complete set of `kinds`. A kind named twice is needed twice."""

    kinds: tuple[Kind, ...]
    points: int

    def completed(self, pieces: Iterable[Piece]) -> int:
        """How many whole sets these pieces make."""
        held = Counter(kind for kind, _ in pieces)
        return min((held[kind] // self.kinds.count(kind) for kind in self.kinds), default=0)


@dataclass(frozen=True, slots=True)
class Quest:
    """A Quest card as data. `adjustment` stands for any bonus that the rest cannot express."""

    rewards: tuple[Reward, ...] = ()
    sets: tuple[SetBonus, ...] = ()
    adjustment: int = 0

    @classmethod
    def for_gems(cls, red: int = 1, blue: int = 1, clear: int = 1) -> Self:
        """A quest that pays for gems by colour and for nothing else."""
        return cls(
            (Reward(Kind.RED_GEM, red), Reward(Kind.BLUE_GEM, blue), Reward(Kind.CLEAR_GEM, clear))
        )

    def pays(self, piece: Piece) -> int:
        """The reward for one piece. A reward for its very size beats one for any size."""
        by_size = {each.size: each.points for each in self.rewards if each.kind == piece.kind}
        return by_size.get(piece.size, by_size.get(None, 0))

    def points(self, pieces: Sequence[Piece]) -> int:
        """Rewards and set bonuses for these pieces, without the adjustment."""
        bonuses = sum(bonus.points * bonus.completed(pieces) for bonus in self.sets)
        return sum(map(self.pays, pieces)) + bonuses


PLAIN_QUEST = Quest.for_gems()
