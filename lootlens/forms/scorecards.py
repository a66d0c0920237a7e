"""A scorecard as we store it. Each photo's picture and fixes are in an album of its own."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel

from lootlens.forms.dungeons import DungeonForm
from lootlens.forms.reader import Version
from scoring.corrections import Dungeon
from scoring.dungeon_drop.scorecard.card import Player, Scorecard
from scoring.dungeon_drop.scorecard.layout import Layout, Stash, StashPhoto


class _PhotoForm(BaseModel):
    id: int
    album: str
    reading: DungeonForm
    dealt: int


class ScorecardForm(BaseModel):
    """`photos` go from the oldest to the newest. `earlier` are the stashes before the last."""

    version: Version = 1
    players: tuple[Player, ...] = ()
    photos: tuple[_PhotoForm, ...] = ()
    stashes: tuple[Stash, ...] = ()
    earlier: tuple[Stash, ...] = ()
    waiting: int | None = None

    @classmethod
    def of(cls, card: Scorecard) -> Self:
        photos = (
            _PhotoForm(
                id=photo.id,
                album=photo.album,
                reading=DungeonForm.of(Dungeon(photo.reading)),
                dealt=photo.dealt,
            )
            for photo in card.photos
        )
        return cls(
            players=card.entered,
            photos=tuple(photos),
            stashes=card.layout.stashes,
            earlier=card.earlier.stashes if card.earlier else (),
            waiting=card.waiting.id if card.waiting else None,
        )

    def card(self, fixed: Mapping[str, Dungeon]) -> Scorecard:
        """`fixed` has the cubes in each album. The stashes of a lost photo are left out."""
        photos = {
            each.id: StashPhoto(
                each.id, each.album, each.reading.dungeon().table, fixed[each.album], each.dealt
            )
            for each in self.photos
            if each.album in fixed
        }

        def layout(stashes: tuple[Stash, ...]) -> Layout:
            shown = tuple(stash for stash in stashes if stash.photo in photos)
            ids = sorted({stash.photo for stash in shown})
            return Layout(tuple(photos[each] for each in ids), shown).with_added_cubes()

        now, earlier = layout(self.stashes), layout(self.earlier)
        return Scorecard(
            now,
            self.players,
            waiting=None if self.waiting is None else photos.get(self.waiting),
            earlier=earlier if earlier.photos and now.photos else None,
        )
