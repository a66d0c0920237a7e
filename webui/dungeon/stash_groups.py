"""The stashes in a photo, with whose the players say each one is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lootlens.albums import KeptPhoto
from scoring.cubes import Cube, Kind
from scoring.dungeon_drop.game.state import MOST_PLAYERS
from scoring.dungeon_drop.kinds import Piece, pieces_of
from scoring.dungeon_drop.stashes import group_stashes
from scoring.text import text
from webui.dungeon.context import typed

Guess = Callable[[Sequence[Sequence[Piece]]], Sequence[int | None]]


@dataclass(frozen=True, slots=True)
class Group:
    """Cubes that lie together, by id. `field` is the control that says whose they are."""

    label: str
    cubes: dict[int, Cube]
    field: str
    owner: int | None


def groups_in(photo: KeptPhoto | None, guess: Guess) -> list[Group]:
    """`guess` finds owners for the stashes that the players have said nothing about."""
    if photo is None:
        return []
    table = photo.dungeon.table
    count = typed().number("stashes", text("How many stashes?"))
    wanted = count if count in range(1, MOST_PLAYERS + 1) else None
    stashes = [
        {number: table.cubes[number] for number in stash}
        for stash in group_stashes(table, photo.dungeon.left_out, wanted)
    ]
    guessed = guess([pieces_of(stash.values()) for stash in stashes])
    groups = []
    for place, (stash, owner) in enumerate(zip(stashes, guessed, strict=True), start=1):
        # An answer holds only for this photo, grouped in this way.
        field = f"owner-{photo.id}-{len(stashes)}-{min(stash)}"
        if said := typed().words(field):
            owner = {str(seat): seat for seat in range(MOST_PLAYERS)}.get(said)
        groups.append(Group(str(place), stash, field, owner))
    return groups


def cubes_by_owner(groups: Sequence[Group]) -> dict[int, dict[int, Cube]]:
    owned: dict[int, dict[int, Cube]] = {}
    for group in groups:
        if group.owner is not None:
            owned.setdefault(group.owner, {}).update(group.cubes)
    return dict(sorted(owned.items()))


def chest_faces(cubes: dict[int, Cube]) -> dict[int, int]:
    return {
        number: cube.face for number, cube in cubes.items() if cube.kind is Kind.CHEST and cube.face
    }
