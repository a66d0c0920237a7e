"""A table's rooms, ranked by what they are worth to one hero."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace

from scoring.cubes import Kind, Notice, Table
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.house_rules import STANDARD, HouseRules
from scoring.dungeon_drop.kinds import Piece, damage_of, pieces_of
from scoring.dungeon_drop.loot import Spend, cheapest_spend, take, why_not_allowed
from scoring.dungeon_drop.notices import dungeon_notices
from scoring.dungeon_drop.outlook import Outlook
from scoring.dungeon_drop.prospect import Prospect
from scoring.dungeon_drop.rooms import Room, find_rooms, overrule
from scoring.dungeon_drop.worth import Worth, safety_now, worth_ahead, worth_now
from scoring.text import Text


@dataclass(frozen=True, slots=True)
class Option:
    """A room as one hero sees it. `str()` gives its haul and price in a line."""

    room: Room
    _prospect: Prospect = field(repr=False)

    @property
    def haul(self) -> tuple[Piece, ...]:
        return self._prospect.haul

    @property
    def damage(self) -> int:
        """The damage before shields."""
        return damage_of(self.haul)

    @property
    def allowed(self) -> bool:
        return self._prospect.refusal is None

    @property
    def spend(self) -> Spend:
        """The fewest shields and potions that allow the room; none if nothing does."""
        return self._prospect.spend

    @property
    def hearts_left(self) -> int:
        return max(0, self._prospect.after.hearts)

    @property
    def points(self) -> int:
        """What the haul scores for sure: sets that it completes count, and chests do not."""
        return self._prospect.worth.points

    @property
    def value(self) -> float:
        """Our estimate of the haul's worth, in points."""
        return round(float(self._prospect.worth.total), 2)

    @property
    def summary(self) -> Text:
        return self._prospect.summary

    @property
    def reason(self) -> Text:
        return self._prospect.reason

    @property
    def extras(self) -> tuple[Text, ...]:
        return self._prospect.extras

    def __str__(self) -> str:
        return str(self.summary)


@dataclass(frozen=True, slots=True)
class Advice:
    """Every legal room, and every room that only a close call spoils, each best first."""

    options: tuple[Option, ...]
    near_options: tuple[Option, ...]
    warnings: tuple[Notice, ...]

    def best(self, count: int = 3) -> tuple[Option, ...]:
        """The best allowed rooms, leaving out any whose haul reads the same as a better one's."""
        by_haul: dict[tuple[object, ...], Option] = {}
        for option in self.options:
            if len(by_haul) == count or not option.allowed:
                break
            by_haul.setdefault((option.points, *(kind for kind, _ in option.haul)), option)
        return tuple(by_haul.values())


class Advisor:
    """Weighs rooms of one table for one hero. With an `outlook`, it looks ahead."""

    def __init__(
        self,
        table: Table,
        hero: Hero,
        rules: HouseRules = STANDARD,
        outlook: Outlook | None = None,
        left_out: Set[int] = frozenset(),
    ) -> None:
        self._cubes, self._hero, self._rules, self._outlook = table.cubes, hero, rules, outlook
        self._left_out = left_out
        self._dragons = sum(
            cube.kind is Kind.DRAGON for at, cube in enumerate(table.cubes) if at not in left_out
        )
        self._prospects: dict[tuple[Piece, ...], Prospect] = {}  # Many rooms share a haul.
        self._worth_before = self._worth(hero, dragon_waits=self._dragons > 0)

    def for_table(self, table: Table) -> "Advisor":
        """An advisor for another reading of the table, which reuses the hauls weighed here."""
        other = Advisor(table, self._hero, self._rules, self._outlook, self._left_out)
        if other._dragons == self._dragons:
            other._prospects = self._prospects
        return other

    def option(self, room: Room) -> Option:
        haul = tuple(sorted(pieces_of(self._cubes[cube] for cube in room.cubes)))
        if haul not in self._prospects:
            self._prospects[haul] = self._prospect(haul)
        return Option(room, self._prospects[haul])

    def ranked(self, rooms: Iterable[Room]) -> tuple[Option, ...]:
        """The allowed rooms first, then by falling value, then by pillars."""
        options = map(self.option, rooms)
        return tuple(sorted(options, key=lambda o: (not o.allowed, -o.value, o.room.pillars)))

    def _prospect(self, haul: tuple[Piece, ...]) -> Prospect:
        hero, rules, outlook = self._hero, self._rules, self._outlook
        spend = cheapest_spend(hero, haul, rules)
        refusal = None if spend else why_not_allowed(hero, haul, rules)
        spend = spend or Spend()
        after = take(hero, haul, spend, rules)
        dragon_waits = self._dragons > sum(kind is Kind.DRAGON for kind, _ in haul)
        worth = self._worth(after, dragon_waits) - self._worth_before
        if outlook is None:
            worth = replace(worth, safety=safety_now(haul))
        last_turn = outlook is not None and not outlook.turns_left
        return Prospect(haul, hero, after, spend, refusal, worth, last_turn)

    def _worth(self, hero: Hero, dragon_waits: bool) -> Worth:
        return worth_ahead(hero, self._outlook, dragon_waits) if self._outlook else worth_now(hero)


def survey(
    table: Table,
    hero: Hero,
    rules: HouseRules = STANDARD,
    outlook: Outlook | None = None,
    left_out: Set[int] = frozenset(),
    overruled: Mapping[tuple[int, ...], Set[int]] | None = None,
) -> Advice:
    """Find and rank the rooms, as if the cubes `left_out` were not on the table.

    `overruled` gives, by a room's pillars, the close calls that the players turned round.
    """
    calls = overruled or {}
    rooms = [
        overrule(table, room, calls[room.pillars]) if room.pillars in calls else room
        for room in find_rooms(table, rules.walls, left_out)
    ]
    advisor = Advisor(table, hero, rules, outlook, left_out)
    return Advice(
        options=advisor.ranked(room for room in rooms if not room.blockers),
        near_options=advisor.ranked(room for room in rooms if room.blockers),
        warnings=dungeon_notices(table, left_out),
    )
