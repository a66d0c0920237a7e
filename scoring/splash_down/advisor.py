"""The advisor: what each choice does to a frog's chance of winning, and which to take."""

from dataclasses import dataclass
from math import copysign
from random import Random
from statistics import fmean

import numpy as np

from scoring.splash_down.game import Game
from scoring.splash_down.instinct import CAREFUL, RASH
from scoring.splash_down.lookahead import Lookahead, usual_horizon
from scoring.splash_down.moves import BACKFIRE_RISK, DIE, Choice, Dunk, Hop, Roll, RollAgain
from scoring.splash_down.pond import HOME

# Effort is counted in imagined hops times (spaces + SPACES_OVERHEAD), which the time follows.
HINT_EFFORT = 3_600_000
BOT_EFFORT = 2_000_000
SPACES_OVERHEAD = 25
RASH_SHARE = 0.75  # of imagined rivals; the rest play as carefully as the advisor
MIN_SAMPLES = 24  # playouts a choice; where effort is too short for that, each is cut shorter
SHORTLIST = 5  # the bot spends its playouts on the choices that instinct likes best
HOPELESS_GAP = 40.0  # in appeal: a choice that instinct likes this much less is not played out
INSTINCT_WEIGHT = 0.004  # the chance of winning that a point of appeal is trusted for
HOME_DOUBT = 3.0  # in appeal: all that instinct may say for or against going home
GO_HOME = Hop(HOME)


@dataclass(frozen=True, slots=True)
class Hint:
    """A choice, the estimated `chance` of winning after it, and its `risk` of costing a life."""

    choice: Choice
    chance: float
    risk: float


def hints(game: Game, random: Random) -> list[Hint]:
    """A hint for every choice, the best first. Instinct orders those within the same percent."""
    choices = [choice for choice, _ in _by_instinct(game)]
    chances = _chances(game, choices, HINT_EFFORT, random) if choices else []
    found = [Hint(c, chance, _risk(game, c)) for c, chance in zip(choices, chances, strict=True)]
    return sorted(found, key=lambda hint: -round(hint.chance, 2))


def advisor(game: Game, random: Random) -> Choice:
    """The advisor as a bot. It plays out fewer games than a hint, so it leans on instinct too."""
    leanings = dict(_by_instinct(game))
    if GO_HOME in leanings and len(leanings) > 1:
        # Instinct is far too sure about going home, the one choice that cannot be taken back.
        best = max(leaning for choice, leaning in leanings.items() if choice != GO_HOME)
        leanings[GO_HOME] = best + copysign(HOME_DOUBT, leanings[GO_HOME] - best)
    choices = _shortlist(game, leanings)
    if len(choices) == 1:
        return choices[0]
    chances = dict(zip(choices, _chances(game, choices, BOT_EFFORT, random), strict=True))
    return max(choices, key=lambda choice: chances[choice] + INSTINCT_WEIGHT * leanings[choice])


def _shortlist(game: Game, leanings: dict[Choice, float]) -> list[Choice]:
    """The choices that instinct likes best, with home and its favourite safe pad among them."""
    floor = max(leanings.values()) - HOPELESS_GAP
    hopeful = [choice for choice, leaning in leanings.items() if leaning > floor]
    home = [choice for choice in hopeful if choice == GO_HOME]
    safe = [c for c in hopeful if isinstance(c, Hop) and c != GO_HOME and not _risk(game, c)]
    return list(dict.fromkeys([*home, *safe[:1], *hopeful]))[:SHORTLIST]


def _by_instinct(game: Game) -> list[tuple[Choice, float]]:
    choices = game.choices
    casting = np.zeros((len(game.frogs), 1), np.intp)
    leanings = Lookahead(game, 1, (CAREFUL,), casting, seed=0).leanings(choices)
    return sorted(zip(choices, leanings, strict=True), key=lambda pair: -pair[1])


def _chances(game: Game, choices: list[Choice], effort: int, random: Random) -> list[float]:
    hops = effort // (len(choices) * (len(game.pond.spaces) + SPACES_OVERHEAD))
    samples = max(MIN_SAMPLES, hops // usual_horizon(game))
    seed = random.getrandbits(64)
    # Nothing is known of the others, so each imagined game casts them anew.
    rash = np.random.default_rng([seed, 1]).random((len(game.frogs), samples)) < RASH_SHARE
    rash[game.turn] = False
    lookahead = Lookahead(game, len(choices), (CAREFUL, RASH), rash.astype(np.intp), seed)
    return lookahead.chances(choices, horizon=hops // samples)


def _risk(game: Game, choice: Choice) -> float:
    match choice:
        case Hop(space):
            return game.pond.spaces[space].colour.risk
        case Dunk():
            return BACKFIRE_RISK
        case RollAgain():
            rolled = (game.after(choice).after(Roll(number)) for number in DIE)
            return fmean(_risk(then, _by_instinct(then)[0][0]) for then in rolled)
        case _:
            return 0.0
