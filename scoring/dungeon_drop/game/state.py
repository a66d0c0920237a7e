"""Where a game stands, and what follows from that."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.dungeon_drop.game.events import Cards, Looted, Setup
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.outlook import Outlook, Rival

ROUNDS = 3
CUBES_TO_DROP = {2: 6, 3: 4, 4: 3}  # by the number of players
MOST_PLAYERS = max(CUBES_TO_DROP)


class Phase(StrEnum):
    CARDS = "cards"
    TURNS = "turns"
    CHESTS = "chests"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Player:
    """`initiative` is None until the cards are entered, and `rolls` until the chests are rolled."""

    name: str
    hero: Hero
    initiative: int | None = None
    hints: bool = True
    marker: int = 0
    rolls: tuple[int, ...] | None = None

    @property
    def cards(self) -> Cards | None:
        if self.initiative is None:
            return None
        return Cards(self.initiative, self.hero.health, self.hero.quest)


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn that was played. `before` is None once amending the hero has overtaken it."""

    loot: Looted
    before: Hero | None


@dataclass(frozen=True, slots=True)
class State:
    """`order` is that of the last round in which somebody has looted."""

    setup: Setup
    players: tuple[Player, ...]
    turns: tuple[Turn, ...] = ()
    order: tuple[int, ...] = ()

    @property
    def phase(self) -> Phase:
        if any(player.initiative is None for player in self.players):
            return Phase.CARDS
        if len(self.turns) < ROUNDS * len(self.players):
            return Phase.TURNS
        if any(player.rolls is None for player in self.players):
            return Phase.CHESTS
        return Phase.OVER

    @property
    def round(self) -> int:
        """From 1."""
        return min(self.rounds_played + 1, ROUNDS)

    @property
    def rounds_played(self) -> int:
        return len(self.turns) // len(self.players)

    @property
    def played_this_round(self) -> int:
        return len(self.turns) % len(self.players)

    @property
    def cubes_to_drop(self) -> int:
        return CUBES_TO_DROP[len(self.players)]

    @property
    def turn_order(self) -> tuple[int, ...]:
        """The seats in this round's order. Until its first loot, a recount can still change it."""
        if self.played_this_round or self.rounds_played == ROUNDS:
            return self.order

        def rank(seat: int) -> tuple[int, int]:
            player = self.players[seat]
            return player.hero.weight if self.turns else 0, player.initiative or 0

        return tuple(sorted(range(len(self.players)), key=rank))

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that have something to do now. Cards and chests are done side by side."""
        seats = range(len(self.players))
        match self.phase:
            case Phase.CARDS:
                return tuple(seat for seat in seats if self.players[seat].initiative is None)
            case Phase.TURNS:
                return (self.turn_order[self.played_this_round],)
            case _:
                return tuple(seat for seat in seats if self.players[seat].rolls is None)

    def outlook(self, seat: int) -> Outlook:
        """What this player may know about the rest of the game, on their turn."""
        played = self.turn_order[: self.played_this_round]
        rivals = tuple(
            Rival(rival.hero.weight, rival.initiative or 0, other in played)
            for other, rival in enumerate(self.players)
            if other != seat
        )
        return Outlook(ROUNDS - self.round, self.players[seat].initiative or 0, rivals)

    def track_points(self, seat: int) -> int:
        """The number at a player's marker, which stops at the end of the track."""
        marker, track = self.players[seat].marker, self.setup.track
        return track[min(marker, len(track)) - 1] if track and marker else marker
