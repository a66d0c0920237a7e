"""The stashes on the table: the photo that shows each, its cubes there, and whose it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from scoring.corrections import Dungeon
from scoring.cubes import Cube, Table
from scoring.dungeon_drop.kinds import Piece, pieces_of
from scoring.dungeon_drop.stashes import neighbour
from scoring.text import LootlensError, text
from scoring.tracking.clusters import halves


class Guess(StrEnum):
    """What a retake could not be sure of."""

    OWNER = "owner"
    FIXES = "fixes"
    FEWER = "fewer"


@dataclass(frozen=True, slots=True)
class StashPhoto:
    """A photo's first `reading` and, in `dungeon`, its cubes as the players have fixed them.

    The first `dealt` cubes have been put in stashes. The players have added any others since.
    """

    id: int
    album: str
    reading: Table
    dungeon: Dungeon
    dealt: int = 0

    def cubes(self, ids: Iterable[int]) -> dict[int, Cube]:
        return {at: self.dungeon.table.cubes[at] for at in sorted(ids)}


@dataclass(frozen=True, slots=True)
class Stash:
    """Cubes of one photo that belong together. Removed cubes stay in it, so no fix changes it."""

    photo: int
    cubes: frozenset[int]
    owner: int | None = None
    guesses: frozenset[Guess] = frozenset()

    @property
    def key(self) -> str:
        return f"{self.photo}-{min(self.cubes)}"


@dataclass(frozen=True, slots=True)
class Layout:
    """An owner is a seat, or None for nobody. One player may own several stashes."""

    photos: tuple[StashPhoto, ...] = ()
    stashes: tuple[Stash, ...] = ()

    @property
    def owners(self) -> frozenset[int]:
        return frozenset(stash.owner for stash in self.stashes if stash.owner is not None)

    def photo_of(self, stash: Stash) -> StashPhoto:
        return next(photo for photo in self.photos if photo.id == stash.photo)

    def owned_by(self, owner: int | None) -> list[Stash]:
        return [stash for stash in self.stashes if stash.owner == owner]

    def in_play(self, stash: Stash) -> dict[int, Cube]:
        photo = self.photo_of(stash)
        return photo.cubes(stash.cubes - photo.dungeon.left_out)

    def cubes_of(self, owner: int | None) -> list[Cube]:
        return [cube for stash in self.owned_by(owner) for cube in self.in_play(stash).values()]

    def pieces_of(self, owner: int | None) -> tuple[Piece, ...]:
        return pieces_of(self.cubes_of(owner))

    def superseded(self, photo: StashPhoto) -> set[int]:
        """The cubes of a photo whose stashes are now counted from a later one."""
        counted = {at for stash in self.stashes if stash.photo == photo.id for at in stash.cubes}
        return set(range(photo.dealt)) - counted - photo.dungeon.left_out

    def square_round(self, stash: Stash) -> tuple[float, float, float, float]:
        """The left, top, width and height of a part of its photo that shows a stash whole."""
        cubes = self.photo_of(stash).cubes(stash.cubes).values()
        xs, ys = zip(*(corner for cube in cubes for corner in cube.footprint), strict=True)
        side = 1.15 * max(max(xs) - min(xs), max(ys) - min(ys))
        return (min(xs) + max(xs) - side) / 2, (min(ys) + max(ys) - side) / 2, side, side

    def stash(self, key: str) -> Stash:
        for stash in self.stashes:
            if stash.key == key:
                return stash
        raise LootlensError(text("The stashes have changed, so that did nothing. Look again."))

    def given(self, key: str, owner: int | None) -> Self:
        """The players say whose a stash is, which settles any guess about it."""
        stash = self.stash(key)
        return self._replacing(stash, Stash(stash.photo, stash.cubes, owner))

    def swapped(self, key: str, owner: int) -> Self:
        """Give a stash to `owner`, in exchange for all that they had. Twice is as once."""
        was = self.stash(key).owner
        exchange: dict[int | None, int | None] = {was: owner, owner: was}
        return self._each(
            lambda stash: (
                replace(stash, owner=exchange[stash.owner], guesses=stash.guesses - {Guess.OWNER})
                if stash.owner in exchange
                else stash
            )
        )

    def disowned(self, owner: int) -> Self:
        return self._each(
            lambda stash: replace(stash, owner=None) if stash.owner == owner else stash
        )

    def split(self, key: str, owner: int | None) -> Self:
        """Part a stash at its widest gap. The smaller half goes to `owner`."""
        stash = self.stash(key)
        if len(cubes := self.in_play(stash)) < 2:
            raise LootlensError(text("It takes two cubes to make two stashes."))
        first, second = halves(cubes)
        smaller = frozenset(first if len(first) < len(second) else second)
        rest = replace(stash, cubes=stash.cubes - smaller)
        return self._replacing(stash, rest, Stash(stash.photo, smaller, owner))

    def with_added_cubes(self) -> Self:
        """Each cube that players have added joins the stash that it lies by, or is nobody's."""
        layout = self
        for photo in self.photos:
            for at in range(photo.dealt, len(photo.dungeon.table.cubes)):
                layout = layout._joined_by(photo, at)
        photos = (replace(photo, dealt=len(photo.dungeon.table.cubes)) for photo in self.photos)
        return replace(layout, photos=tuple(photos))

    def _joined_by(self, photo: StashPhoto, at: int) -> Self:
        homes = {
            cube: stash for stash in self.stashes if stash.photo == photo.id for cube in stash.cubes
        }
        near = neighbour([photo.dungeon.table.cubes[at]], photo.cubes(homes))
        if near is None:
            return replace(self, stashes=(*self.stashes, Stash(photo.id, frozenset({at}))))
        home = homes[near]
        return self._replacing(home, replace(home, cubes=home.cubes | {at}))

    def _replacing(self, old: Stash, *new: Stash) -> Self:
        place = self.stashes.index(old)
        return replace(self, stashes=(*self.stashes[:place], *new, *self.stashes[place + 1 :]))

    def _each(self, change: Callable[[Stash], Stash]) -> Self:
        return replace(self, stashes=tuple(map(change, self.stashes)))
