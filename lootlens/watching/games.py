"""A game that is followed from photo to photo, be they hand-held or a camera's frames.

Each haul that they show beyond doubt is recorded, and any other is asked about.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lootlens.albums import Album, Albums, KeptPhoto, plain_jpeg
from lootlens.games.dungeon import DungeonGame, DungeonMoves, after_album, turn_album
from lootlens.games.game import Sent
from lootlens.games.log import Games
from lootlens.games.records import StaleMoveError
from lootlens.learning import Tutor
from lootlens.store.database import Database
from lootlens.store.sightings import Sightings
from lootlens.store.turn_rooms import TurnRoom
from lootlens.watching.evidence import Evidence
from scoring.cubes import Cube, Table
from scoring.dungeon_drop.game.recount import tally
from scoring.dungeon_drop.game.rules import DUNGEON_DROP
from scoring.dungeon_drop.game.spending import Taking
from tracking.hauls import Haul
from tracking.table import TrackedTable
from tracking.turns import Change, looks_alike
from tracking.update import Sight
from vision.photo import Photo
from vision.photo.decode import decode
from vision.pipeline import read_table


class WatchedGame:
    """It holds nothing in memory, so a stop of lootlens or of the camera loses nothing."""

    def __init__(self, database: Database, tutor: Tutor, game: DungeonGame) -> None:
        self._database, self._tutor, self._id = database, tutor, game.id
        self._games, self._albums = Games(database), Albums(database)
        self._sightings = Sightings(database, game.id)

    def evidence(self, game: DungeonGame | None = None) -> Evidence:
        game = game or self._games.load(self._id, DUNGEON_DROP)
        return Evidence(self._albums, game, self._sightings.get())

    def read(self, photo: Photo, known: Sequence[Cube] = ()) -> Table:
        return read_table(photo, self._tutor.profile(self.evidence().game.profile), known)

    def newest(self) -> KeptPhoto | None:
        return self._albums.newest(after_album(self.evidence().game))

    def add_photo(self, data: bytes) -> None:
        photo = decode(data)
        self.see(photo, self.read(photo), None, by_hand=True)

    def see(
        self, photo: Photo, reading: Table, sight: Sight | None, *, by_hand: bool = False
    ) -> None:
        """Take in a reading. A photo taken `by_hand` is kept even if it shows nothing new."""
        jpeg = plain_jpeg(photo)
        with self._database.writing():
            known = self.evidence()
            game, last = known.game, self.newest()
            table = self._albums.track(after_album(game), reading, sight)
            if (shown := known.floors.get(known.played)) and last and shown.id != last.id:
                table = _with_fixes_of(shown.tracked, table)
            if game.over or (
                not by_hand and looks_alike(last.tracked if last else TrackedTable(), table)
            ):
                return
            turn = max([known.played - 1, *known.floors])
            if by_hand and game.undone and shown:  # The later turns' photos are out of date.
                turn = known.played
            change = known.change(turn, table)
            album = _album_for(known, turn, change, table, blind=sight is None, by_hand=by_hand)
            if change and album != turn_album(game, max(turn, 0)):
                table = _after_loot(table, change, known.seat(turn))
            before = known.change(turn)
            kept = self._albums.store(album, jpeg, table)
            self._sightings.put(known.sighting._replace(filmed=sight is not None))
            if change and turn < known.played and change.gone != (before.gone if before else set()):
                self._review(self.evidence(), change, before)
            self._games.touch(self._id)
        self._tutor.enrol(kept, game.profile)
        self.catch_up()

    def announce(self) -> None:
        self._games.touch(self._id)

    def catch_up(self) -> None:
        """Record the hauls that need no answer, or no longer do."""
        with suppress(StaleMoveError):  # A player was quicker.
            while (question := (known := self.evidence()).question()) and not question.haul.doubt:
                game, haul, (seat,) = known.game, question.haul, known.game.state.waiting_for
                device = game.holders[seat].device if seat in game.holders else game.host
                moves = DungeonMoves(self._database, game, Sent(device, game.revision))
                self._moved(moves.take(seat, Taking(haul.pieces), self._room(known, haul)))

    def no_haul(self, turn: int) -> None:
        """The players' answer that what was seen is no haul, or that the record is right."""
        with self._database.writing():
            known = self.evidence()
            if (question := known.question()) is None or question.turn != turn:
                raise StaleMoveError
            self._sightings.put(known.sighting._replace(disputed_at=None))
            if turn == known.played:
                self._start_again(known)
            self._games.touch(self._id)

    def _review(self, known: Evidence, change: Change, before: Change | None) -> None:
        """Since the last haul was recorded, another handful has gone, or a cube has come back."""
        game, turn = known.game, known.played - 1
        haul, record = known.haul(turn, change), game.state.turns[turn].loot.haul
        is_ours = known.made_last_move
        # Once the last haul is in, chests are rolled on the table and the dungeon is put away.
        if game.state.turns_over and not (is_ours and before and before.gone < change.gone):
            return
        more = known.unrecorded(haul)
        if haul.doubt and (not known.sighting.filmed or (change.dropped and not more)):
            return  # One more picture's doubts are no reason to question the record.
        if (
            is_ours
            and (haul.doubt or tally(haul.pieces) != tally(record))
            and (haul.room or not more)
        ):
            self._moved(self._games.undo(game, Sent(game.host, game.revision)))
            if not (change.has_loot or change.dropped):
                self._start_again(self.evidence())
            return
        self._sightings.put(known.sighting._replace(disputed_at=game.revision if more else None))

    def _start_again(self, known: Evidence) -> None:
        """Each photo that showed what a turn took becomes that turn's floor instead."""
        turns = [turn for turn in known.floors if turn >= known.played]
        sequels = [(turn, photo) for turn in turns if (photo := known.sequel(turn))]
        pictures = [self._albums.picture(photo) for _, photo in sequels]
        for (turn, photo), jpeg in zip(sequels, pictures, strict=True):
            self._albums.delete(turn_album(known.game, turn))
            self._albums.store(turn_album(known.game, turn), jpeg, photo.tracked)

    def _moved(self, game: DungeonGame) -> None:
        self._sightings.put(self._sightings.get()._replace(moved_at=game.revision))
        self._games.touch(self._id)  # A screen may have looked before the move was known as ours.

    def _room(self, known: Evidence, haul: Haul) -> TurnRoom | None:
        """Where the haul lay on the turn's photo, with close calls as the players made them."""
        photo, change, room = known.floors[known.played], known.change(known.played), haul.room
        if not (change and room) or max(room.pillars) >= len(photo.table.cubes):
            return None
        overruled = (change.taken ^ {*room.cubes, *room.blockers}) & set(room.close_calls)
        return TurnRoom(photo.id, photo.revision, room.pillars, overruled, removed=room.removed)


def _album_for(
    known: Evidence,
    turn: int,
    change: Change | None,
    table: TrackedTable,
    *,
    blind: bool,
    by_hand: bool,
) -> Album:
    """Whether a table is this turn's floor, the next one's, or what lies between them.

    A `blind` reading has no pixels to say whether a cube that it lacks has gone.
    """
    game = known.game
    if turn < known.played:  # With a photo by hand, the players are waiting to see it.
        is_next = by_hand or change is None or change.dropped > 0
    elif change is None or not _ends_the_floor(known, turn, change, table, blind, by_hand):
        return turn_album(game, turn)
    else:
        is_next = known.is_a_drop(change, blind) and known.has_its_drop(turn) is not False
    return turn_album(game, turn + 1) if is_next and turn + 1 in known.turns else after_album(game)


def _ends_the_floor(
    known: Evidence, turn: int, change: Change, table: TrackedTable, blind: bool, by_hand: bool
) -> bool:
    """Whether the turn's loot has begun. If not, this is only a later view of its floor."""
    if change.has_loot and known.is_owed(turn, change):
        return False
    if known.is_a_drop(change, blind):
        is_whole = abs(change.dropped - known.game.state.cubes_to_drop) <= 1
        return change.has_loot or (is_whole and bool(known.has_its_drop(turn)))
    if not blind:  # A stash may be seen to grow while a hand still hides the room.
        return change.has_loot or (change.extra > 0 and known.sequel(turn) is None)
    if table.flaws:
        return False
    # The players are asked for a photo to end each round, so that one needs no more proof.
    if (
        by_hand
        and (turn + 1) % len(known.game.seats) == 0
        and known.has_its_drop(turn) is not False
    ):
        return change.has_loot or not (change.flicked or known.floors[turn].table.flaws)
    return bool(change.stashed or known.haul(turn, change).room)


def _with_fixes_of(shown: TrackedTable, table: TrackedTable) -> TrackedTable:
    """Players fix the photo that they are shown, though the tracker may have gone on from it."""
    fixed = {(track.id, track.since): track for track in shown.tracks if track.is_fixed}
    tracks = (
        replace(track, name=fix.name, dismissed=fix.dismissed)
        if (fix := fixed.get((track.id, track.since)))
        else track
        for track in table.tracks
    )
    return replace(table, tracks=tuple(tracks))


def _after_loot(table: TrackedTable, change: Change, seat: int | None) -> TrackedTable:
    """What was taken is no longer looked for, and the heap that it turned up in is that seat's."""
    table = replace(table, unseen=tuple(t for t in table.unseen if t.id not in change.gone))
    if change.heap is None or seat is None or (heap := table.group(change.heap)).owner is not None:
        return table
    return table.with_group(replace(heap, owner=seat, unsure=False))
