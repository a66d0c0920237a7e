"""A scorecard: the players and what they have entered, and the stashes that photos show."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from scoring.cubes import Kind
from scoring.dungeon_drop.game.state import MOST_PLAYERS
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.kinds import GEMS, check_face
from scoring.dungeon_drop.quest import PLAIN_QUEST, Quest
from scoring.dungeon_drop.score import holder
from scoring.dungeon_drop.scorecard.layout import Layout, StashPhoto
from scoring.text import LootlensError, Text, joined, text


@dataclass(frozen=True, slots=True)
class Player:
    """Nobody has said what the `assumed` gems pay, so the quest counts 1 for each.

    `rolls` has a face, or None, for each chest in turn. If the players `tapped` any, a photo of
    the whole table does not overrule them.
    """

    seat: int
    name: str = ""
    quest: Quest = PLAIN_QUEST
    assumed: frozenset[Kind] = frozenset(GEMS)
    initiative: int | None = None
    rolls: tuple[int | None, ...] = ()
    tapped: bool = False

    @property
    def title(self) -> Text:
        return joined([self.name]) if self.name else text("Player %(number)d", number=self.seat + 1)


@dataclass(frozen=True, slots=True)
class Scorecard:
    """A `waiting` photo counts for nothing until the players say what it shows.

    `earlier` is the layout before the last photo. Inside a game, `records` has each seat's hero.
    """

    layout: Layout = field(default_factory=Layout)
    entered: tuple[Player, ...] = ()
    waiting: StashPhoto | None = None
    earlier: Layout | None = None
    records: tuple[Hero, ...] = ()

    @property
    def players(self) -> list[Player]:
        """Whoever owns a stash or has had anything entered, by seat."""
        players = {seat: Player(seat) for seat in self.layout.owners}
        players |= {player.seat: player for player in self.entered}
        return [players[seat] for seat in sorted(players)]

    @property
    def free_seats(self) -> list[int]:
        """The seats that another player's stash may go to."""
        if self.records:
            return [seat for seat in range(len(self.records)) if seat not in self.layout.owners]
        taken = {player.seat for player in self.players}
        return [seat for seat in range(MOST_PLAYERS) if seat not in taken]

    @property
    def photos(self) -> list[StashPhoto]:
        """Every photo that may yet be shown."""
        earlier = self.earlier.photos if self.earlier else ()
        photos = (*earlier, *self.layout.photos, *([self.waiting] if self.waiting else []))
        return list({photo.id: photo for photo in photos}.values())

    def player(self, seat: int) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise LootlensError(text("That player is no longer at the table."))

    def hero(self, seat: int) -> Hero:
        return holder(self.layout.pieces_of(seat), self.player(seat).quest)

    def with_player(self, player: Player) -> Self:
        others = [each for each in self.entered if each.seat != player.seat]
        return replace(self, entered=(*others, player))

    def with_empty_handed(self, seat: int) -> Self:
        """Seat a player who has no cubes to photograph."""
        return self.with_player(Player(seat)) if seat in self.free_seats else self

    def without_player(self, seat: int) -> Self:
        return replace(
            self,
            layout=self.layout.disowned(seat),
            entered=tuple(player for player in self.entered if player.seat != seat),
            earlier=self.earlier and self.earlier.disowned(seat),
        )

    def with_rolls(self, seat: int, rolls: Sequence[int | None], *, tapped: bool) -> Self:
        for roll in rolls:
            check_face(Kind.CHEST, roll)
        return self.with_player(replace(self.player(seat), rolls=tuple(rolls), tapped=tapped))

    def given(self, stash: str, owner: int | None) -> Self:
        if owner is not None and owner not in self.free_seats:
            self.player(owner)
        return replace(self, layout=self.layout.given(stash, owner))

    def swapped(self, stash: str, owner: int) -> Self:
        return replace(self, layout=self.layout.swapped(stash, self.player(owner).seat))

    def split(self, stash: str) -> Self:
        return replace(self, layout=self.layout.split(stash, min(self.free_seats, default=None)))
