"""Splash Down positions in a few characters."""

from dataclasses import replace
from functools import reduce
from itertools import pairwise

from scoring.splash_down.game import Game, HouseRules
from scoring.splash_down.pond import Colour, Pad, Pond
from scoring.splash_down.race import PondPlan

COLOURS = {"g": Colour.GREEN, "y": Colour.YELLOW, "r": Colour.RED, "d": Colour.DARK_GREEN}


def plan(pads, *extra_paths):
    """Pads in a row from home, with ids from 1: "g r3" is a green one, then a red with 3 flies."""
    row = [Pad(str(n), COLOURS[pad[0]], int(pad[1:] or 0)) for n, pad in enumerate(pads.split(), 1)]
    paths = [*pairwise(["home", *(pad.id for pad in row)]), *extra_paths]
    return PondPlan("Row", tuple(row), tuple(paths))


def pond(pads, *extra_paths):
    row = plan(pads, *extra_paths)
    return Pond.of(row.name, row.pads, row.paths)


def position(pads, *frogs, **rules):
    """The first of `frogs` is to roll, some way into a game."""
    game = Game.start(pond(pads), len(frogs), HouseRules(**rules))
    return replace(game, frogs=frogs, may_roll_again=False)


def played(game, *moves):
    def step(game, move):
        game.check(move)
        return game.after(move)

    return reduce(step, moves, game)
