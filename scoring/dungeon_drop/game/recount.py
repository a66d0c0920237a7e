"""A stash in a photo against the record: whose it may be, what differs, and the mended hero."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.kinds import GEMS, MONSTERS, Piece, piece
from scoring.dungeon_drop.loot import Spend, take


@dataclass(frozen=True, slots=True)
class Difference:
    """`extra` is only in the photo, and `missing` is only in the record."""

    extra: tuple[Piece, ...]
    missing: tuple[Piece, ...]

    def __len__(self) -> int:
        return len(self.extra) + len(self.missing)

    @property
    def resized(self) -> bool:
        """Whether a gem is there, but in another size."""
        return bool({kind for kind, _ in self.extra} & {kind for kind, _ in self.missing})


def difference(hero: Hero, seen: Sequence[Piece]) -> Difference:
    """Monsters lie on the cards, so a photo that shows none says nothing about them."""
    recorded = hero.pieces if any(kind in MONSTERS for kind, _ in seen) else hero.stash
    there, here = tally(seen), tally(recorded)
    return Difference(tuple((there - here).elements()), tuple((here - there).elements()))


def recounted(hero: Hero, seen: Sequence[Piece]) -> Hero:
    """The hero who holds what was seen.

    A monster that was not on record goes on the hearts if the hero can bear it, or else beside the
    card. One that is gone is taken from beside the card first.
    """
    found = difference(hero, seen)
    beside, wounds = list(hero.beside), list(hero.wounds)
    for kind, _ in found.missing:
        if kind in beside:
            beside.remove(kind)
        elif kind in MONSTERS:
            wounds.remove(next(wound for wound in wounds if wound.monster is kind))
    stash = tuple(each for each in seen if each.kind not in MONSTERS)
    hero = replace(hero, stash=stash, wounds=tuple(wounds), beside=tuple(beside))
    for monster in (each for each in found.extra if each.kind in MONSTERS):
        hurt = take(hero, [monster], Spend())
        hero = hurt if hurt.hearts >= 1 else replace(hero, beside=(*hero.beside, monster.kind))
    return hero


def likely_owners(stashes: Sequence[Sequence[Piece]], heroes: Sequence[Hero]) -> list[int | None]:
    """For each stash, the seat whose record it is most like. No seat is given two."""
    pairs = sorted(
        (len(difference(hero, stash)) - len(stash), number, seat)
        for number, stash in enumerate(stashes)
        for seat, hero in enumerate(heroes)
    )
    owners: list[int | None] = [None] * len(stashes)
    for _, number, seat in pairs:
        if owners[number] is None and seat not in owners:
            owners[number] = seat
    return owners


def tally(pieces: Iterable[Piece]) -> Counter[Piece]:
    """How many there are of each piece. Size matters only to what a quest pays for gems."""
    return Counter(each if each.kind in GEMS else piece(each.kind) for each in pieces)
