"""How well a calibration went, and what would make it better."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from calibration.labels import cube_at
from calibration.lineup import ORDER
from calibration.naming import Namer
from scoring.cubes import Cube, Kind, Notice, Table
from scoring.dungeon_drop.kinds import kind_name, tally
from scoring.text import Text, joined, text

Pairs = tuple[tuple[Kind, Kind], ...]


@dataclass(frozen=True, slots=True)
class Trial:
    """One photo: the cubes that the player `named`, and how it was read `before` and `after`."""

    named: tuple[Cube, ...]
    before: Table
    after: Table

    def misread(self, table: Table) -> list[tuple[Cube, Kind | None]]:
        """Each named cube that this reading gets wrong, and what it reads there, if anything."""
        found = (cube_at(table.cubes, (cube.x, cube.y)) for cube in self.named)
        pairs = zip(self.named, found, strict=True)
        readings = ((cube, read.kind if read else None) for cube, read in pairs)
        return [(cube, read_as) for cube, read_as in readings if cube.kind is not read_as]


@dataclass(frozen=True, slots=True)
class Verdict:
    """Of the cubes that the player `named`, how many were read right without the lesson and with.

    These are the very cubes that it learnt from, so `right_after` flatters. `lookalikes` are the
    pairs of kinds to expect trouble with, and `warnings` say what would help.
    """

    named: int
    right_before: int
    right_after: int
    overruled: Pairs  # a kind, and what its cube was read as before
    lookalikes: Pairs
    taken: Pairs  # a kind that was not taught, and what its standard cubes may now be read as
    untaught: tuple[Kind, ...]
    only: bool
    warnings: tuple[Notice, ...]

    @property
    def swapped(self) -> Pairs:
        return _swaps(self.overruled)

    @property
    def mixes_up(self) -> bool:
        return bool(self.lookalikes or self.taken or self.right_after < self.named)

    @property
    def remarks(self) -> Iterator[Text]:
        """What a player should know even when nothing is wrong."""
        yield text("These are the cubes it learnt from, so the real test is your next photo.")
        if changes := [pair for pair in self.overruled if pair not in self.swapped]:
            yield text("Check that you meant these: %(changes)s.", changes=_changes(changes))
        kinds = [kind_name(kind) for kind in self.untaught if kind not in dict(self.taken)]
        if kinds and self.only:
            yield text("Not taught, so never read: %(kinds)s.", kinds=joined(kinds))
        elif kinds:
            yield text(
                "Not taught, so they keep their standard look: %(kinds)s.", kinds=joined(kinds)
            )


def judge(trials: Sequence[Trial], namer: Namer, standard_box: Trial) -> Verdict:
    """`standard_box` is one standard cube of each kind, read without the profile and with it."""
    named = sum(len(trial.named) for trial in trials)
    before = [mistake for trial in trials for mistake in trial.misread(trial.before)]
    after = [cube.kind for trial in trials for cube, _ in trial.misread(trial.after)]
    overruled = tuple(
        dict.fromkeys((cube.kind, old) for cube, old in before if old and old is not Kind.UNKNOWN)
    )
    untaught = tuple(kind for kind in ORDER if kind not in namer.profile.kinds)
    lost = {cube.kind: new for cube, new in standard_box.misread(standard_box.after) if new}
    read_as = {} if namer.profile.only else namer.passed_for() | lost
    taken = tuple((kind, read_as[kind]) for kind in untaught if kind in read_as)
    lookalikes = namer.lookalikes()
    flaws = dict.fromkeys(flaw for trial in trials for flaw in trial.before.flaws)
    return Verdict(
        named=named,
        right_before=named - len(before),
        right_after=named - len(after),
        overruled=overruled,
        lookalikes=lookalikes,
        taken=taken,
        untaught=untaught,
        only=namer.profile.only,
        warnings=(*_troubles(_swaps(overruled), lookalikes, taken, after), *flaws),
    )


def _swaps(overruled: Pairs) -> Pairs:
    """The kinds that have traded looks among themselves, as when a line-up is out of order."""
    kinds, olds = {kind for kind, _ in overruled}, {old for _, old in overruled}
    traded = tuple((kind, old) for kind, old in overruled if kind in olds and old in kinds)
    return traded if traded == overruled else _swaps(traded)


def _changes(pairs: Iterable[tuple[Kind, Kind]]) -> Text:
    return joined(
        text("%(kind)s (was read as %(old)s)", kind=kind_name(kind), old=kind_name(old))
        for kind, old in pairs
    )


def _troubles(
    swapped: Pairs, lookalikes: Pairs, taken: Pairs, misread: Sequence[Kind]
) -> Iterator[Notice]:
    if swapped:
        words = text(
            "These look swapped: %(changes)s. If that is a slip, every photo will be misread.",
            changes=_changes(swapped),
        )
        yield Notice("swapped", words)
    if lookalikes:
        pairs = (
            text("%(one)s and %(other)s", one=kind_name(one), other=kind_name(other))
            for one, other in lookalikes
        )
        words = text(
            "Too alike in this light: %(pairs)s. Check that each is named right. Then try whiter,"
            " brighter light, or play with a cube of another colour for one of each pair.",
            pairs=joined(pairs, "; "),
        )
        yield Notice("too_alike", words)
    if taken:
        losses = (
            text("%(kind)s as %(new)s", kind=kind_name(kind), new=kind_name(new))
            for kind, new in taken
        )
        words = text(
            "Some standard cubes look like those you taught, and may now be misread: %(losses)s."
            " If you play with them, teach them too.",
            losses=joined(losses),
        )
        yield Notice("look_taken", words)
    if misread:
        words = text(
            "Still missed or misread: %(cubes)s. Check their names, or teach them again from a"
            " closer photo on a plain surface.",
            cubes=tally(misread),
        )
        yield Notice("still_misread", words)
