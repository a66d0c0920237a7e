"""What the page draws of a race: where the frogs sit, and the latest moves to act out."""

from cmath import rect
from collections.abc import Sequence
from dataclasses import dataclass
from math import tau

from scoring.splash_down.game import Game
from scoring.splash_down.moves import Dunk, Flip, Hop, Luck, Roll
from scoring.splash_down.race import Race, Step
from scoring.splash_down.story import tell
from scoring.text import Text, joined, text
from webui.splash.layout import Layout, lay_out

CROWD_RADIUS = 23  # drawing units from the middle of a pad to each frog that shares it


@dataclass(frozen=True, slots=True)
class Perch:
    x: int
    y: int
    scale: float


@dataclass(frozen=True, slots=True)
class Act:
    """One move, for the script that animates it. `position` is its place among the events."""

    position: int
    type: str
    seat: int
    route: list[tuple[int, int]]
    hurt: list[int]
    caught: int


@dataclass(frozen=True, slots=True)
class Scene:
    layout: Layout
    perches: list[Perch]
    acts: list[Act]
    dunks: list[Text]
    news: Text
    luck: Luck | None


def scene(states: Sequence[Race]) -> Scene:
    """The last of a game's `states`."""
    race, events = states[-1], len(states) - 1
    layout = lay_out(race.game.pond)
    steps = _latest(race.steps)
    luck = [step.move for step in race.steps if isinstance(step.move, Roll | Flip)]
    return Scene(
        layout=layout,
        perches=[_perch(race.game, seat, layout) for seat in range(len(race.game.frogs))],
        acts=[_act(step, n, layout) for n, step in enumerate(steps, start=events - len(steps))],
        dunks=_dunks_of_people(states, told=len(steps)),
        news=joined((tell(step.before, step.move, race.names) for step in steps), " "),
        luck=luck[-1] if luck else None,
    )


def _latest(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The turn's last hop or dunk and all that came of it, or else its last step."""
    deeds = [n for n, step in enumerate(steps) if isinstance(step.move, Hop | Dunk)]
    return steps[deeds[-1] if deeds else -1 :]


def _dunks_of_people(states: Sequence[Race], told: int) -> list[Text]:
    """What bots have done to people since a person last moved. The last `told` steps are news."""
    found = list[Text]()
    for age, race in enumerate(reversed(states[1:])):
        step, players = race.steps[-1], race.setup.players
        mover = players[step.before.turn]
        if not mover.bot:
            break
        for player, was, now in zip(players, step.before.frogs, step.after.frogs, strict=True):
            if age >= told and now.lives < was.lives and not player.bot:
                found.append(
                    text("%(name)s dunked %(victim)s!", name=mover.name, victim=player.name)
                )
    return found[::-1]


def _perch(game: Game, seat: int, layout: Layout) -> Perch:
    frog = game.frogs[seat]
    crowd = [n for n, other in enumerate(game.frogs) if other.at == frog.at and not other.out]
    x, y = layout.places[frog.at]
    if frog.out or len(crowd) == 1:
        return Perch(x, y, scale=1)
    offset = rect(CROWD_RADIUS, tau * (0.5 + crowd.index(seat) / len(crowd)))
    return Perch(round(x + offset.real), round(y + offset.imag), 0.78 if len(crowd) < 4 else 0.58)


def _act(step: Step, position: int, layout: Layout) -> Act:
    before, after, seat = step.before, step.after, step.before.turn
    frogs = list(zip(before.frogs, after.frogs, strict=True))
    was, now = frogs[seat]
    return Act(
        position=position,
        type=step.move.type,
        seat=seat,
        route=[layout.places[space] for space in before.pond.route(was.at, now.at)],
        hurt=[n for n, (old, new) in enumerate(frogs) if new.lives < old.lives],
        caught=max(0, len(now.flies) - len(was.flies)),
    )
