"""The verdict on a room that a player has chosen."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from scoring.cubes import Kind, Notice, Table
from scoring.dungeon_drop.advice import Advisor, Option
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.outlook import Outlook
from scoring.dungeon_drop.rooms import Room, overrule, room_between
from scoring.text import ntext, text


@dataclass(frozen=True, slots=True)
class Verdict:
    """`faults` say why the rules do not call this a room; an ability makes it `legal` even so.

    Whether the hero can survive it is another matter: see `option.allowed`.
    """

    option: Option
    faults: tuple[Notice, ...]
    legal: bool


def judge(
    table: Table,
    corners: Sequence[int],
    hero: Hero,
    rules: HouseRules = STANDARD,
    *,
    overruled: Set[int] = frozenset(),
    ability: bool = False,
    outlook: Outlook | None = None,
    left_out: Set[int] = frozenset(),
) -> Verdict:
    """Judge the room between `corners`, with the close calls in `overruled` turned round."""
    room = overrule(table, room_between(table, corners, rules.walls, left_out), overruled)
    faults = tuple(_faults(table, room))
    option = Advisor(table, hero, rules, outlook, left_out).option(room)
    return Verdict(option, faults, legal=ability or not faults)


def _faults(table: Table, room: Room) -> Iterator[Notice]:
    if len(room.pillars) > 3:
        yield Notice("too_many_corners", text("A room has only three corners."), room.pillars)
    if others := tuple(at for at in room.pillars if table.cubes[at].kind is not Kind.PILLAR):
        yield Notice("corner_not_pillar", text("Only a pillar can be a corner."), others)
    if room.blockers:
        message = ntext(
            "%(num)d other pillar stands in this room or on its wall.",
            "%(num)d other pillars stand in this room or on its walls.",
            len(room.blockers),
        )
        yield Notice("pillar_inside", message, room.blockers)
