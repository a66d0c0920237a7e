"""How well a calibration went, and what would make it better."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from calibration.labels import cube_at
from calibration.lineup import ORDER
from scoring.cubes import Cube, Kind, Notice, Table
from scoring.dungeon_drop.kinds import kind_name, tally
from scoring.text import Text, joined, text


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
    overruled: tuple[tuple[Kind, Kind], ...]  # a kind, and what its cube was read as before
    lookalikes: tuple[tuple[Kind, Kind], ...]
    untaught: tuple[Kind, ...]
    warnings: tuple[Notice, ...]

    @property
    def remarks(self) -> Iterator[Text]:
        """What a player should know even when nothing is wrong."""
        yield text("These are the cubes it learnt from, so the real test is your next photo.")
        if self.overruled:
            # Two cubes swapped by mistake look like a perfect lesson, except here.
            changes = (
                text("%(kind)s (was read as %(old)s)", kind=kind_name(kind), old=kind_name(old))
                for kind, old in self.overruled
            )
            yield text("Check that you meant these: %(changes)s.", changes=joined(changes))
        if self.untaught:
            kinds = joined(map(kind_name, self.untaught))
            yield text("Not taught, so they keep their standard look: %(kinds)s.", kinds=kinds)


def judge(
    trials: Sequence[Trial], taught: Sequence[Kind], lookalikes: Sequence[tuple[Kind, Kind]]
) -> Verdict:
    named = sum(len(trial.named) for trial in trials)
    before = [mistake for trial in trials for mistake in trial.misread(trial.before)]
    after = [cube.kind for trial in trials for cube, _ in trial.misread(trial.after)]
    overruled = ((cube.kind, old) for cube, old in before if old and old is not Kind.UNKNOWN)
    flaws = dict.fromkeys(flaw for trial in trials for flaw in trial.before.flaws)
    return Verdict(
        named=named,
        right_before=named - len(before),
        right_after=named - len(after),
        overruled=tuple(dict.fromkeys(overruled)),
        lookalikes=tuple(lookalikes),
        untaught=tuple(kind for kind in ORDER if kind not in taught),
        warnings=(*_troubles(lookalikes, after), *flaws),
    )


def _troubles(lookalikes: Sequence[tuple[Kind, Kind]], misread: Sequence[Kind]) -> Iterator[Notice]:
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
    if misread:
        words = text(
            "Still missed or misread: %(cubes)s. Check their names, or teach them again from a"
            " closer photo on a plain surface.",
            cubes=tally(misread),
        )
        yield Notice("still_misread", words)
