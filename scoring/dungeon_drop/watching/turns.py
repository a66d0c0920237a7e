"""Sorts what comes and goes on a watched table into drops, flicks and loot, turn by turn.

Cubes are given by the numbers that they keep from one rest to the next.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace

from scoring.cubes import Cube, Kind, Size
from scoring.dungeon_drop.watching.stashes import LOOSELY, beyond_the_pillars, heaps
from scoring.tracking.changes import Rest
from scoring.tracking.tracks import pair_by_place

_A_HEAP = 3  # cubes beyond the pillars that are taken for a stash, though none was seen to arrive


@dataclass(frozen=True, slots=True)
class Loot:
    """What has left the `floor`, which is the table as it lay before the looting began.

    The `taken` cubes have gone, or turned up in a stash, and the `moved` lie elsewhere in the
    dungeon. One that `strayed` lies alone beyond the pillars: it was flicked, or is the start of a
    stash. `unseen` counts cubes that have gone but were not on the floor. The stashes have gained
    the `stashed` cubes, and lost so many as were `unstashed`.
    """

    floor: Rest
    dropped: bool = False
    taken: frozenset[int] = frozenset()
    moved: frozenset[int] = frozenset()
    strayed: frozenset[int] = frozenset()
    unseen: int = 0
    stashed: tuple[Cube, ...] = ()
    unstashed: int = 0
    over: bool = False  # the next drop has come

    @property
    def begun(self) -> bool:
        return bool(self.taken or self.strayed)

    @property
    def unexplained(self) -> bool:
        """Whether more cubes have gone, or reached a stash, than were seen to leave the floor."""
        return self.unseen > 0 or len(self.stashed) - self.unstashed > len(self.taken)


class Turns:
    """`loots` has each turn that was watched, by its number in the game. `turn` is the last."""

    def __init__(self, cubes_to_drop: int) -> None:
        self.loots: dict[int, Loot] = {}
        self.turn = 0
        self._cubes_to_drop = cubes_to_drop
        self._last: Rest | None = None
        self._stashed: set[int] = set()
        self._begin_counting()

    def lose_sight(self) -> None:
        """The next rest is from another camera, whose cubes have other numbers."""
        self._last, self._stashed = None, set()

    def see(self, rest: Rest, played: int) -> None:
        """Take in a rest, when so many turns have been `played` by the game's own record."""
        last, self._last = self._last, rest
        if last is None or not last.numbers:
            dropped = self.turn == played and played in self.loots and self.loots[played].dropped
            self._open(played, rest, dropped)
            return
        loot = self.loots[self.turn]
        gone = self._left_the_dungeon(last, rest.gone)
        stashed = self._reached_a_stash(rest, with_loot=bool(gone))
        came = {n: rest.cubes[n] for n in sorted(_for_sure(rest, rest.arrived) - stashed)}
        self._stashed |= stashed
        loot = replace(
            self._after_moves(loot, rest, gone, came),
            stashed=(*loot.stashed, *(rest.cubes[n] for n in sorted(_for_sure(rest, stashed)))),
            unstashed=loot.unstashed + len(rest.gone - gone.keys()),
        )
        self._fresh += came.values()
        if len(self._fresh) >= max(2, self._cubes_to_drop / 2):
            self._after_a_drop(loot, rest, played)
        elif loot.begun:
            self.loots[self.turn] = loot
        else:
            # The floor is what the players are shown, so it changes only when the table has.
            floor = loot.floor if rest.looks_like(loot.floor) else rest
            self.loots[self.turn] = replace(loot, floor=floor, moved=frozenset(), unseen=0)

    def no_haul(self, turn: int) -> None:
        """The players say that what was seen in this turn was not its loot."""
        if turn < self.turn:
            later = {each - 1: loot for each, loot in self.loots.items() if each > turn}
            self.loots = {each: loot for each, loot in self.loots.items() if each < turn} | later
            self.turn -= 1
        elif turn in self.loots:
            loot = self.loots[turn]
            self._open(turn, self._last or loot.floor, loot.dropped)

    def _open(self, turn: int, floor: Rest, dropped: bool) -> None:
        self.loots = {each: loot for each, loot in self.loots.items() if each < turn}
        self.turn, self.loots[turn] = turn, Loot(floor, dropped)
        self._begin_counting()

    def _begin_counting(self) -> None:
        self._fresh: list[Cube] = []  # those that have come from the box since the last drop
        self._strays: dict[int, int] = {}  # the number that each has now, by its old one

    def _after_a_drop(self, loot: Loot, rest: Rest, played: int) -> None:
        fresh, small = len(self._fresh), sum(cube.size is Size.SMALL for cube in self._fresh)
        # The small cubes that start a game may come in any number of handfuls.
        setting_up = self.turn == 0 and not loot.begun and small > fresh / 2
        if setting_up or fresh > 2 * self._cubes_to_drop:  # A new dungeon, or a new view of one.
            self._open(played, rest, dropped=False)
            return
        again = loot.dropped and fresh >= self._cubes_to_drop - 1
        before = self.loots[self.turn]
        over = again or bool(before.taken) or (bool(loot.taken) and loot.dropped)
        if over:
            self.loots[self.turn] = replace(loot, over=True)
        self._open(max(self.turn + over, played), rest, dropped=True)

    def _left_the_dungeon(self, last: Rest, gone: Set[int]) -> dict[int, Cube]:
        """Players spend from their stashes and tidy them, which is no move."""
        if not gone:
            return {}
        beyond = beyond_the_pillars(last.cubes, self._stashed)
        in_heaps = (heap for heap in heaps(last.cubes, beyond) if len(heap) >= _A_HEAP)
        aside = (self._stashed & beyond).union(*in_heaps, self._strays.values())
        return {number: last.cubes[number] for number in sorted(gone - aside)}

    def _reached_a_stash(self, rest: Rest, with_loot: bool) -> set[int]:
        """The cubes that have come to lie beyond the pillars with a stash, or that start one.

        Part of a drop may land outside too. So unless it comes `with_loot`, a heap starts a stash
        only if it leaves a whole drop or nothing.
        """
        came = rest.arrived.intersection(rest.numbers)
        if not came:
            return set()
        new, for_sure = {*came, *self._strays.values()}, _for_sure(rest, came)
        beyond = beyond_the_pillars(rest.cubes, self._stashed, but=came)

        def starts_one(heap: set[int]) -> bool:
            others = len(for_sure - heap)
            return len(heap) > 1 and (with_loot or not 0 < others < self._cubes_to_drop)

        return {
            number
            for heap in heaps(rest.cubes, beyond & (new | self._stashed), LOOSELY)
            if heap & self._stashed or starts_one(heap)
            for number in heap & new
        }

    def _after_moves(
        self, loot: Loot, rest: Rest, gone: Mapping[int, Cube], came: dict[int, Cube]
    ) -> Loot:
        """The loot with `gone` in it, but for what has turned up again. That leaves `came`."""
        floor = loot.floor.cubes
        a_whole_drop = len(came) == self._cubes_to_drop and loot.dropped
        # A cube at a hand's edge may seem to have gone, until it is seen again where it lay.
        twins = _in_place({number: floor[number] for number in loot.taken}, came)
        if not a_whole_drop:
            twins |= _twins(gone, {n: cube for n, cube in came.items() if n not in twins.values()})
        rest_of_them = {n: cube for n, cube in came.items() if n not in twins.values()}
        returned = _twins({n: floor[n] for n in loot.taken - twins.keys()}, rest_of_them)
        if len(returned) == len(rest_of_them) and not a_whole_drop:
            twins |= returned
        beyond = beyond_the_pillars(rest.cubes, self._stashed) if twins else set()
        for old, new in twins.items():
            del came[new]
            if new in beyond and old in floor and floor[old].kind is not Kind.PILLAR:
                self._strays[old] = new
        self._strays = {old: new for old, new in self._strays.items() if new not in self._stashed}
        strayed = frozenset(self._strays)
        moved = (loot.moved | twins.keys()) - strayed
        taken = loot.taken.union(loot.strayed, gone) - moved - strayed
        unseen = loot.unseen + len(taken - floor.keys())
        taken = taken.intersection(floor)
        return replace(loot, taken=taken, moved=moved, strayed=strayed, unseen=unseen)


def _for_sure(rest: Rest, numbers: Set[int]) -> set[int]:
    """Those that are cubes beyond doubt, of whatever kind."""
    return {n for n, cube in rest.cubes.items() if n in numbers and not cube.maybe}


def _in_place(gone: Mapping[int, Cube], came: Mapping[int, Cube]) -> dict[int, int]:
    """For each cube that has gone, one of its kind that has come to lie just where it did."""
    numbers = list(came)
    pairs = {old: numbers[at] for old, at in pair_by_place(gone, list(came.values())).items()}
    return {old: new for old, new in pairs.items() if gone[old].kind is came[new].kind}


def _twins(gone: Mapping[int, Cube], came: Mapping[int, Cube]) -> dict[int, int]:
    """For each cube that has gone, one that has come and may be the same; the likest first."""

    def unlikeness(old: Cube, new: Cube) -> int | None:
        if old.kind is new.kind:
            return int(old.size is not new.size)
        doubted = any(a.unsure and a.runner_up is b.kind for a, b in ((old, new), (new, old)))
        return 2 if doubted else None

    candidates = (
        (rank, old, new)
        for old in gone
        for new in came
        if (rank := unlikeness(gone[old], came[new])) is not None
    )
    twins: dict[int, int] = {}
    for _, old, new in sorted(candidates):
        if old not in twins and new not in twins.values():
            twins[old] = new
    return twins
