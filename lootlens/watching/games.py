"""A game that is watched: its hauls are recorded as they are seen, or else asked about."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from threading import RLock

from lootlens.albums import Albums, KeptPhoto
from lootlens.games.dungeon import DungeonGame, DungeonMoves, turn_album
from lootlens.games.game import Sent
from lootlens.games.log import Games
from lootlens.games.records import StaleMoveError
from lootlens.learning import Tutor
from lootlens.store.database import Database
from lootlens.store.turn_rooms import TurnRoom
from scoring.corrections import Dungeon
from scoring.cubes import Kind, Table
from scoring.dungeon_drop.game.checks import HealthNeededError
from scoring.dungeon_drop.game.events import Looted
from scoring.dungeon_drop.game.rules import DUNGEON_DROP
from scoring.dungeon_drop.game.spending import Taking
from scoring.dungeon_drop.game.state import Phase
from scoring.dungeon_drop.loot import Spend
from scoring.dungeon_drop.watching.hauls import Haul, choice_in, haul_seen, spends_for
from scoring.dungeon_drop.watching.turns import Loot, Turns
from scoring.text import LootlensError, Text, text
from scoring.tracking.changes import Rest
from scoring.tracking.shots import retake
from vision.photo import Photo
from vision.pipeline import read_table

TAKEN_BACK = text("This haul was taken back. Put its cubes back, or say what was taken.")


@dataclass(frozen=True, slots=True)
class Question:
    """A haul that was seen in this `turn`, and that is not the one on record.

    If the turn has been played, the record may need correcting. Otherwise it waits for an answer,
    which may be a choice between `spends`, or no more than the hero's health.
    """

    turn: int
    haul: Haul
    spends: tuple[Spend, ...] = ()
    needs_health: bool = False


@dataclass(frozen=True, slots=True)
class _Settled:
    """What had left the table when a turn's haul was put on record, and that haul."""

    gone: tuple[frozenset[int], frozenset[int]]
    chests: frozenset[int]
    record: Looted


class WatchedGame:
    def __init__(self, database: Database, tutor: Tutor, game: DungeonGame) -> None:
        self._question: Question | None = None
        self._asked_at = 0  # the revision of the game that the question is about
        self._database, self._tutor = database, tutor
        self._games, self._id = Games(database), game.id
        self._album = partial(turn_album, game)
        self._lock = RLock()
        self._turns = Turns(game.state.cubes_to_drop)
        self._floors: dict[int, Rest] = {}  # by the id of the photo that each is kept as
        self._settled: dict[int, _Settled] = {}  # by turn
        self._own_revision: int | None = None  # at which the game's last move was ours
        self._changes: int | None = None  # at which the game was last looked at

    def question_in(self, game: DungeonGame) -> Question | None:
        """What to ask the players, unless they have made a move since."""
        return self._question if game.revision == self._asked_at else None

    def made_last_move(self, game: DungeonGame) -> bool:
        return game.revision == self._own_revision

    def read(self, photo: Photo) -> Table:
        return read_table(photo, self._tutor.profile(self._game().profile))

    def see(self, rest: Rest, photo: Photo) -> None:
        with self._lock:
            self.catch_up()
            game = self._game()
            self._turns.see(rest, len(game.state.turns))
            self._changes = None
            self.catch_up()
            turn, game = self._turns.turn, self._game()
            is_new_floor = self._turns.loots[turn].floor is rest and rest.numbers
            if is_new_floor and turn >= len(game.state.turns) and not game.state.turns_over:
                kept = self._tutor.keep(self._album(turn), photo, rest.table, game.profile)
                floors = [loot.floor for loot in self._turns.loots.values()]
                self._floors = {at: each for at, each in self._floors.items() if each in floors}
                self._floors[kept.id] = rest
                self._games.touch(self._id)

    def lose_sight(self) -> None:
        with self._lock:
            self._turns.lose_sight()
            self._games.touch(self._id)  # Other screens then show that the camera is on, or off.

    def no_haul(self, turn: int) -> None:
        """The players' answer that what was seen is no haul, or that the record is right."""
        with self._lock:
            game = self._game()
            if self._question is None or self._question.turn != turn:
                raise StaleMoveError
            if turn < len(game.state.turns):
                self._settle(game, turn)
            else:
                self._turns.no_haul(turn)
                self._settled = {at: each for at, each in self._settled.items() if at < turn}
            self._changes = None
            self.catch_up()

    def catch_up(self) -> None:
        with self._lock:
            if self._games.changes(self._id) == self._changes:
                return
            game = self._game()
            question = self._reconciled(game)
            revision = self._game().revision
            is_news = question != self._question or (question and revision != self._asked_at)
            self._question, self._asked_at = question, revision
            if is_news:
                self._games.touch(self._id)
            # Our own changes make us look once more, which is cheaper than missing a player's.
            self._changes = game.changes

    def _reconciled(self, game: DungeonGame) -> Question | None:
        """Record what can be, and give what cannot."""
        try:
            disagreement = self._review_last_turn(game)
            while self._is_ready(game := self._game()):
                turn = len(game.state.turns)
                if (haul := self._haul(game, turn)) is None:
                    break
                if question := self._record(game, turn, haul):
                    return question
                disagreement = None
        except StaleMoveError:
            return self._question  # A player was quicker, and the next frame will find that.
        return disagreement

    def _is_ready(self, game: DungeonGame) -> bool:
        return game.state.phase is Phase.TURNS and len(game.state.turns) in self._turns.loots

    def _review_last_turn(self, game: DungeonGame) -> Question | None:
        """Since it was recorded, another handful may have gone, or a cube been dropped again."""
        turn = len(game.state.turns) - 1
        if (loot := self._turns.loots.get(turn)) is None:
            return None
        settled, record = self._settled.get(turn), game.state.turns[turn].loot
        if settled is None or settled.record != record:
            self._settle(game, turn)  # The players have spoken.
            return None
        if settled.gone == _gone(loot) or self._is_after_play(game, loot, settled):
            return None
        haul, is_ours = self._haul(game, turn), self.made_last_move(game)
        if haul and Counter(haul.pieces) == Counter(record.haul) and not (is_ours and haul.doubt):
            return None
        if is_ours and (haul is None or haul.room):
            self._games.undo(game, Sent(game.host, game.revision))
            del self._settled[turn]
            return None
        return Question(turn, haul) if haul else None

    def _is_after_play(self, game: DungeonGame, loot: Loot, settled: _Settled) -> bool:
        """Once the last haul is in, chests are rolled on the table and the dungeon is put away."""
        rolling = not settled.chests <= loot.taken
        return game.state.turns_over and (rolling or not self.made_last_move(game))

    def _record(self, game: DungeonGame, turn: int, haul: Haul) -> Question | None:
        """Play the haul as its player would have, or else give what they must be asked."""

        def asking(doubt: Text) -> Question:
            return Question(turn, replace(haul, doubt=doubt), spends_for(haul, game.state))

        loot, (seat,) = self._turns.loots[turn], game.state.waiting_for
        if turn in self._settled and self._settled[turn].gone == _gone(loot):
            return asking(TAKEN_BACK)
        if doubt := haul.doubt or choice_in(haul, loot, game.state):
            return asking(doubt)
        device = game.holders[seat].device if seat in game.holders else game.host
        moves = DungeonMoves(self._database, game, Sent(device, game.revision))
        try:
            game = moves.take(seat, Taking(haul.pieces), self._room(turn, haul))
        except StaleMoveError:
            raise
        except LootlensError as refusal:
            needs_health = isinstance(refusal, HealthNeededError)
            return replace(asking(refusal.reason), needs_health=needs_health)
        self._own_revision = game.revision
        self._games.touch(self._id)  # A screen may have looked before the move was known as ours.
        self._settle(game, turn)
        return None

    def _settle(self, game: DungeonGame, turn: int) -> None:
        loot = self._turns.loots[turn]
        chests = frozenset(n for n in loot.taken if loot.floor.cubes[n].kind is Kind.CHEST)
        self._settled[turn] = _Settled(_gone(loot), chests, game.state.turns[turn].loot)

    def _haul(self, game: DungeonGame, turn: int) -> Haul | None:
        loot = self._turns.loots[turn]
        if not (loot.begun or loot.over):
            return None
        floor = Dungeon(loot.floor.table)
        if own := self._own_photo(turn):
            floor = own.dungeon
        elif photo := self._photo(turn):
            floor = retake([photo.shot], floor.table).shot.dungeon
        try:
            return haul_seen(loot, floor, game.setup.house_rules.walls)
        except LootlensError as too_many_rooms:
            return Haul((), doubt=too_many_rooms.reason)

    def _room(self, turn: int, haul: Haul) -> TurnRoom | None:
        """Where the haul lay on the turn's photo, with close calls as the players made them."""
        if haul.room is None or (photo := self._own_photo(turn)) is None:
            return None
        loot = self._turns.loots[turn]
        taken = {at for at, number in enumerate(loot.floor.numbers) if number in loot.taken}
        overruled = (taken ^ {*haul.room.cubes, *haul.room.blockers}) & set(haul.room.close_calls)
        return TurnRoom(photo.id, photo.revision, haul.room.pillars, frozenset(overruled))

    def _own_photo(self, turn: int) -> KeptPhoto | None:
        """The turn's photo, if that is the frame of its floor and not one that a player took."""
        photo = self._photo(turn)
        return (
            photo if photo and self._floors.get(photo.id) is self._turns.loots[turn].floor else None
        )

    def _photo(self, turn: int) -> KeptPhoto | None:
        return Albums(self._database).latest(self._album(turn))

    def _game(self) -> DungeonGame:
        return self._games.load(self._id, DUNGEON_DROP)


def _gone(loot: Loot) -> tuple[frozenset[int], frozenset[int]]:
    return loot.taken, loot.strayed
