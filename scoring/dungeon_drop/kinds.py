"""What each kind of cube does in the game, and what players call it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scoring.cubes import Cube, Kind, Size
from scoring.text import LootlensError, Text, joined, ntext, text

GEMS = (Kind.RED_GEM, Kind.BLUE_GEM, Kind.CLEAR_GEM)
TREASURE = (*GEMS, Kind.GOLD, Kind.CHEST, Kind.KEY, Kind.POTION, Kind.SHIELD)
MONSTERS = (Kind.DRAGON, Kind.TROLL, Kind.GOBLIN)
LOOT = (*TREASURE, *MONSTERS)

DAMAGE: Mapping[Kind, int] = {Kind.GOBLIN: 1, Kind.TROLL: 2, Kind.DRAGON: 8}
FIXED_POINTS: Mapping[Kind, int] = {Kind.GOLD: 1, Kind.TROLL: 2, Kind.DRAGON: 8}


class Piece(NamedTuple):
    """A cube that has left the table, so that its place no longer matters."""

    kind: Kind
    size: Size


def piece(kind: Kind, size: Size | None = None) -> Piece:
    """A piece of this kind, in its smallest size unless told."""
    return Piece(kind, size or kind.sizes[0])


def pieces_of(cubes: Iterable[Cube]) -> tuple[Piece, ...]:
    """What a player would pick up: pillars stay, and unknown cubes count for nothing."""
    return tuple(Piece(cube.kind, cube.size) for cube in cubes if cube.kind in LOOT)


def damage_of(pieces: Iterable[Piece]) -> int:
    """The damage that these pieces deal, before shields."""
    return sum(DAMAGE.get(kind, 0) for kind, _ in pieces)


def size_nearest(kind: Kind, size: Size) -> Size:
    """The size of `kind` that is most like `size`."""
    return min(kind.sizes, key=lambda own: abs(own.edge - size.edge))


def check_size(kind: Kind, size: Size) -> None:
    """Refuse a size that this kind does not come in."""
    if size not in kind.sizes:
        raise LootlensError(text("That kind of cube does not come in that size."))


def check_face(kind: Kind, face: int | None) -> None:
    """Refuse a top face that this kind of cube cannot show."""
    if face is not None and (kind is not Kind.CHEST or not 1 <= face <= 6):
        raise LootlensError(text("Only a chest has a face, and it shows 1 to 6."))


_KIND_NAMES = {
    Kind.PILLAR: text("pillar"),
    Kind.GOLD: text("gold"),
    Kind.KEY: text("key"),
    Kind.CHEST: text("chest"),
    Kind.CLEAR_GEM: text("clear gem"),
    Kind.BLUE_GEM: text("blue gem"),
    Kind.RED_GEM: text("red gem"),
    Kind.POTION: text("potion"),
    Kind.SHIELD: text("shield"),
    Kind.GOBLIN: text("goblin"),
    Kind.TROLL: text("troll"),
    Kind.DRAGON: text("dragon"),
    Kind.UNKNOWN: text("unknown cube"),
}
_SIZE_NAMES = {Size.SMALL: text("small"), Size.LARGE: text("large"), Size.HUGE: text("huge")}


def kind_name(kind: Kind) -> Text:
    return _KIND_NAMES[kind]


def size_name(size: Size) -> Text:
    return _SIZE_NAMES[size]


def counted(kind: Kind, count: int) -> Text:
    """A number of cubes in words: "2 red gems"."""
    return {
        Kind.PILLAR: ntext("%(num)d pillar", "%(num)d pillars", count),
        Kind.GOLD: ntext("%(num)d gold", "%(num)d gold", count),
        Kind.KEY: ntext("%(num)d key", "%(num)d keys", count),
        Kind.CHEST: ntext("%(num)d chest", "%(num)d chests", count),
        Kind.CLEAR_GEM: ntext("%(num)d clear gem", "%(num)d clear gems", count),
        Kind.BLUE_GEM: ntext("%(num)d blue gem", "%(num)d blue gems", count),
        Kind.RED_GEM: ntext("%(num)d red gem", "%(num)d red gems", count),
        Kind.POTION: ntext("%(num)d potion", "%(num)d potions", count),
        Kind.SHIELD: ntext("%(num)d shield", "%(num)d shields", count),
        Kind.GOBLIN: ntext("%(num)d goblin", "%(num)d goblins", count),
        Kind.TROLL: ntext("%(num)d troll", "%(num)d trolls", count),
        Kind.DRAGON: ntext("%(num)d dragon", "%(num)d dragons", count),
        Kind.UNKNOWN: ntext("%(num)d unknown cube", "%(num)d unknown cubes", count),
    }[kind]


def tally(kinds: Iterable[Kind]) -> Text:
    """Cubes of these kinds in words, treasure first: "2 red gems, 1 gold, 1 goblin"."""
    counts = Counter(kinds)
    order = (*LOOT, Kind.PILLAR, Kind.UNKNOWN)
    parts = [counted(kind, counts[kind]) for kind in order if counts[kind]]
    return joined(parts) if parts else text("nothing")


def listed(pieces: Iterable[Piece]) -> Text:
    return tally(kind for kind, _ in pieces)
