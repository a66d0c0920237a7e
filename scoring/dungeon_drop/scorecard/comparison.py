"""Inside a game: each player's stash in the photos, against the record."""

from collections.abc import Set
from dataclasses import dataclass, replace
from hashlib import sha256

from scoring.dungeon_drop.game.recount import Difference, difference, paid_by_size, recounted
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.quest import PLAIN_QUEST
from scoring.dungeon_drop.scorecard.card import Player, Scorecard
from scoring.dungeon_drop.scorecard.standings import doubts
from scoring.text import Text


@dataclass(frozen=True, slots=True)
class Comparison:
    """`recount` is the hero as the photos have them, or None if they show no stash of theirs.

    While the quest is `secret`, the difference has every size that might matter to it.
    """

    player: Player
    record: Hero
    recount: Hero | None
    difference: Difference
    secret: bool
    doubts: tuple[Text, ...] = ()

    @property
    def stamp(self) -> str:
        """Stands for what accepting the photos would do, so that nothing unseen is accepted."""
        pieces = sorted(self.recount.pieces) if self.recount else []
        return sha256(repr(pieces).encode()).hexdigest()


def compare(card: Scorecard, known: Set[int]) -> list[Comparison]:
    """Nothing in it betrays the quest of a seat that is not `known`."""
    return [_compared(card, player, player.seat not in known) for player in card.players]


def _compared(card: Scorecard, player: Player, secret: bool) -> Comparison:
    record, seen = card.records[player.seat], card.layout.pieces_of(player.seat)
    if player.seat not in card.layout.owners:
        return Comparison(player, record, None, Difference(), secret)
    found = difference(record, seen)
    if not secret:
        found = replace(found, resized=paid_by_size(record.quest, found.resized))
    unsure = doubts(card.layout, player.seat, PLAIN_QUEST if secret else record.quest)
    return Comparison(player, record, recounted(record, seen), found, secret, unsure)
