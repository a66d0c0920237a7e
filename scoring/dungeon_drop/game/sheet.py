"""The score sheet: where each point came from, and who won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scoring.cubes import Kind
from scoring.dungeon_drop.game.state import State
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.kinds import FIXED_POINTS, GEMS, LOOT, counted, listed, piece
from scoring.text import Text, joined, ntext, text


@dataclass(frozen=True, slots=True)
class Line:
    source: Text
    points: int
    kind: Kind | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def score_hero(hero: Hero, rolls: Sequence[int] = ()) -> Sheet:
    """A hero's points, with these faces on their opened chests. It betrays their quest."""
    lines = [*_cube_lines(hero), *_set_lines(hero)]
    if rolls:
        opened = ntext(
            "%(num)d chest rolled: %(rolls)s",
            "%(num)d chests rolled: %(rolls)s",
            len(rolls),
            rolls=joined(map(str, rolls)),
        )
        lines.append(Line(opened, sum(rolls), Kind.CHEST))
    if hero.quest.adjustment:
        lines.append(Line(text("Quest bonus"), hero.quest.adjustment))
    return Sheet(tuple(lines))


def score_seat(state: State, seat: int) -> Sheet:
    player = state.players[seat]
    lines = score_hero(player.hero, player.rolls or ()).lines
    if state.setup.advanced:
        marker = text("Marker on step %(step)d", step=player.marker)
        lines += (Line(marker, state.track_points(seat)),)
    return Sheet(lines)


def ranking(state: State) -> list[int]:
    """The seats from the winner down. The higher initiative wins a tie."""

    def standing(seat: int) -> tuple[int, int]:
        return state.total(seat), state.players[seat].initiative or 0

    return sorted(state.seats, key=standing, reverse=True)


def _cube_lines(hero: Hero) -> Iterator[Line]:
    worth = Counter(
        (held.kind, FIXED_POINTS.get(held.kind, 0) + hero.quest.pays(held)) for held in hero.pieces
    )
    for kind, each in sorted(worth, key=lambda pair: (LOOT.index(pair[0]), -pair[1])):
        count = worth[kind, each]
        if each or kind in GEMS:
            source = text("%(cubes)s at %(each)d", cubes=counted(kind, count), each=each)
            yield Line(source, count * each, kind)


def _set_lines(hero: Hero) -> Iterator[Line]:
    for bonus in hero.quest.sets:
        if count := bonus.completed(hero.pieces):
            source = ntext(
                "%(num)d set (%(cubes)s) at %(each)d",
                "%(num)d sets (%(cubes)s) at %(each)d",
                count,
                cubes=listed(map(piece, bonus.kinds)),
                each=bonus.points,
            )
            yield Line(source, count * bonus.points)
