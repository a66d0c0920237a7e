"""Putting a new photo's stashes in the place of earlier ones, with their owners and fixes."""

from collections.abc import Sequence, Set
from dataclasses import replace
from statistics import fmean

from scoring.corrections import Dungeon, in_frame
from scoring.cubes import Cube, Point, Table
from scoring.dungeon_drop.game.recount import difference, likely_owners
from scoring.dungeon_drop.kinds import pieces_of
from scoring.dungeon_drop.scorecard.card import Scorecard
from scoring.dungeon_drop.scorecard.layout import Guess, Layout, Stash, StashPhoto
from scoring.dungeon_drop.scorecard.recognition import Found, Group, recognise
from scoring.dungeon_drop.stashes import looks_like_a_stash

_GUESSED = frozenset({Guess.OWNER})


def retaken(card: Scorecard, photo: StashPhoto, seats: Set[int]) -> Scorecard:
    """`photo` shows the stashes of `seats`. Any more in it are those of other players."""
    layout = card.layout
    sought = [stash for stash in layout.stashes if stash.owner is None or stash.owner in seats]
    found, groups = recognise(layout, sought, photo.reading)
    dungeon, stashes = Dungeon(photo.reading), []
    for each in found:
        dungeon, stash = _carried(layout.photo_of(each.stash), each, dungeon)
        stashes.append(replace(stash, photo=photo.id))
    unfound = sorted(seats - {stash.owner for stash in stashes})
    owners = _owners(card, photo.reading, groups, unfound, alone=not found)
    for group, owner in zip(groups, owners, strict=True):
        stashes.append(Stash(photo.id, group, owner, _GUESSED if owner in unfound else frozenset()))
    if len(seats) == 1 and {stash.owner for stash in stashes} <= {None, *seats}:
        stashes = [replace(stash, guesses=stash.guesses - _GUESSED) for stash in stashes]
    stashes.sort(key=lambda stash: min(dungeon.table.cubes[at].x for at in stash.cubes))

    rest = _untouched(layout, seats, {each.stash for each in found})
    photo = replace(photo, dungeon=dungeon, dealt=len(dungeon.table.cubes))
    now = Layout((*rest.photos, photo), (*rest.stashes, *stashes))
    return replace(card, layout=now, waiting=None, earlier=layout if layout.photos else None)


def _untouched(layout: Layout, seats: Set[int], found: Set[Stash]) -> Layout:
    """What the new photo leaves standing. Stray cubes go with their photo's last stash."""
    standing = [each for each in layout.stashes if each.owner not in seats and each not in found]
    shown = {stash.photo for stash in standing if stash.owner is not None}
    return Layout(
        tuple(photo for photo in layout.photos if photo.id in shown),
        tuple(stash for stash in standing if stash.photo in shown),
    )


def _owners(
    card: Scorecard, table: Table, groups: Sequence[Group], unfound: list[int], *, alone: bool
) -> list[int | None]:
    """A seat for each group that is new. In a game, the record says whose it most likely is."""
    cubes = {group: [table.cubes[at] for at in group] for group in groups}
    pieces = {group: pieces_of(cubes[group]) for group in groups}
    by_size = sorted(filter(pieces.get, groups), key=lambda group: -len(pieces[group]))
    stashes = [
        group
        for group in by_size
        if looks_like_a_stash(cubes[group])
        or any(not difference(hero, pieces[group]) and hero.stash for hero in card.records)
    ] or by_size[: int(alone)]
    seats = list(dict.fromkeys(unfound + card.free_seats))
    if len(stashes) <= len(unfound):
        seats = unfound
    if card.records:
        likely = likely_owners(
            [pieces[each] for each in stashes], [card.records[at] for at in seats]
        )
        owners = {
            each: seats[at] for each, at in zip(stashes, likely, strict=True) if at is not None
        }
    else:
        owners = dict(zip(sorted(stashes[: len(seats)], key=groups.index), seats, strict=False))
    return [owners.get(group) for group in groups]


def _carried(was: StashPhoto, found: Found, dungeon: Dungeon) -> tuple[Dungeon, Stash]:
    """Make the fixes of one stash again in the new photo."""
    before, left_out = was.dungeon, was.dungeon.left_out
    pairs, cubes = found.unmoved | found.moved, set(found.cubes)
    guesses = set(found.stash.guesses) | (set() if found.sure else _GUESSED)
    for old in sorted(found.stash.cubes & (before.named | left_out)):
        cube, new, unfixed = before.table.cubes[old], pairs.get(old), dungeon
        if old in left_out:
            dungeon = dungeon if new is None else dungeon.dismiss([new])
        elif new is None:
            cubes.add(len(dungeon.table.cubes))
            dungeon = dungeon.add(cube.kind, *_place(cube, found, dungeon.table), cube.size)
        else:
            dungeon = dungeon.rename(new, cube.kind, cube.size)
        counts = pieces_of(unfixed.cubes_in_play) != pieces_of(dungeon.cubes_in_play)
        if counts and old not in found.unmoved:
            guesses.add(Guess.FIXES)
    if len(cubes - dungeon.left_out) < len(found.stash.cubes - left_out):
        guesses.add(Guess.FEWER)
    else:
        guesses.discard(Guess.FEWER)
    return dungeon, replace(found.stash, cubes=frozenset(cubes), guesses=frozenset(guesses))


def _place(cube: Cube, found: Found, table: Table) -> Point:
    """Where a cube that the new photo missed should lie, or failing that, amid its stash."""
    if found.match and in_frame(table, moved := found.match.project([(cube.x, cube.y)])[0]):
        return moved
    others = [table.cubes[at] for at in found.cubes]
    return fmean(each.x for each in others), fmean(each.y for each in others)
