"""What the taking of a cube adds to its reading: loot is no pillar, and a stash shows it again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from scoring.cubes import Cube, Kind
from scoring.dungeon_drop.kinds import LOOT, size_nearest


def as_loot(taken: Mapping[int, Cube], stashed: Sequence[Cube]) -> dict[int, Cube]:
    """The cubes `taken`, with those doubts settled that the `stashed` cubes can settle.

    The stash settles nothing unless it has gained just these cubes. What may have been no cube,
    such as a glint beside one, is left out if the stash has gained just the others.
    """
    # A pillar that goes by itself may only have been lifted, to be dropped again.
    with_loot = any(cube.kind in LOOT for cube in taken.values())
    loot = {at: _no_pillar(cube, with_loot) for at, cube in taken.items()}
    gained = [_no_pillar(cube, with_loot=True) for cube in stashed]
    surely_cubes = {at: cube for at, cube in loot.items() if not cube.maybe}
    return _borne_out(loot, gained) or _borne_out(surely_cubes, gained) or loot


def _no_pillar(cube: Cube, with_loot: bool) -> Cube:
    """Gold mirrors what is round it, so it is the loot that most often passes for a pillar."""
    if cube.kind is Kind.PILLAR:
        other = cube.runner_up if cube.unsure and cube.runner_up in LOOT else None
        sure = with_loot and other is Kind.GOLD and not cube.maybe
        named = _named(cube, other or Kind.GOLD)
        return replace(named, unsure=not sure, maybe=cube.maybe, runner_up=Kind.PILLAR)
    if cube.runner_up is Kind.PILLAR and with_loot and not cube.maybe:
        return replace(cube, unsure=False)
    return cube


def _borne_out(loot: Mapping[int, Cube], stashed: Sequence[Cube]) -> dict[int, Cube] | None:
    """The loot beyond doubt, if it pairs off with the stashed cubes."""
    left, settled = list(stashed), {}
    for at, cube in sorted(loot.items(), key=lambda item: item[1].unsure):
        if (twin := _second_view(cube, left)) is None:
            return None
        left.remove(twin)
        settled[at] = _named(cube, twin.kind) if cube.unsure else cube
    return None if left else settled


def _second_view(cube: Cube, stashed: Sequence[Cube]) -> Cube | None:
    """The stashed cube that bears this one out, if any does."""
    if not cube.unsure:
        return next((twin for twin in stashed if twin.kind is cube.kind), None)
    if cube.runner_up is not Kind.PILLAR:
        guesses = (cube.kind, cube.runner_up)
        twins = (twin for kind in guesses for twin in stashed if twin.kind is kind)
        return next((twin for twin in twins if not twin.unsure), None)
    # A cube that passed for a pillar is whatever the stash shows, or gold if it passes there too.
    likest_first = sorted(stashed, key=lambda twin: twin.kind is not cube.kind)
    return next((t for t in likest_first if not t.unsure or t.kind is cube.kind is Kind.GOLD), None)


def _named(cube: Cube, kind: Kind) -> Cube:
    return replace(cube, kind=kind, size=size_nearest(kind, cube.size), unsure=False, maybe=False)
