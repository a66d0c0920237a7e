"""Fit the advisor's instinct by evolution: `python -m benchmarks.splash_tuning [GENERATIONS]`.

It starts from `CAREFUL`, and prints the style to put in its place.
"""

import sys
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.splash_ponds import forked_pond
from scoring.splash_down.bots import greedy
from scoring.splash_down.game import Game, HouseRules
from scoring.splash_down.instinct import CAREFUL, RASH, Style, Wishes
from scoring.splash_down.lookahead import Lookahead
from scoring.splash_down.moves import RollAgain
from scoring.splash_down.simulation import play

Genes = NDArray[np.float64]

PAIRS = 10  # of opposite mutations in a generation
GAMES = 160  # for each mutation on each pond
SPREAD = 0.3  # of a mutation, as a share of the number it changes
SMALLEST_SCALE = 0.25  # so that a wish near nothing can still grow, or change its sign
FIRST_POND = 1_000_000  # far from the seeds that the benchmark measures on
TRIALS = [(2, HouseRules()), (2, HouseRules()), (2, HouseRules()), (3, HouseRules(stealing=True))]


def genes_of(style: Style) -> Genes:
    moods = [*style.gathering, *style.fleeing, *style.hunting]
    return np.array([*moods, style.nerve, style.last_life_nerve])


def style_of(genes: Genes) -> Style:
    *moods, nerve, last_life_nerve = genes.round(2).tolist()
    size = len(Wishes._fields)
    gathering, fleeing, hunting = (Wishes(*moods[n : n + size]) for n in (0, size, 2 * size))
    return Style(gathering, fleeing, hunting, nerve, last_life_nerve)


def opening(seed: int, frogs: int, rules: HouseRules) -> Game:
    """A new pond, played up to the first turn of one seat or another."""
    random = Random(seed)
    positions = play(Game.start(forked_pond(seed), frogs, rules), [greedy] * frogs, random, random)
    return next(game for game in positions if game.turn == seed % frogs)


def win_rate(style: Style, incumbent: Style, game: Game, seed: int) -> float:
    """Against rivals that are rash in two games of three, and play as `incumbent` in the third."""
    casting = np.tile(np.where(np.arange(GAMES) % 3, 2, 1), (len(game.frogs), 1))
    casting[game.turn] = 0
    return Lookahead(game, 1, (style, incumbent, RASH), casting, seed).chances([RollAgain()])[0]


def evolve(genes: Genes, generation: int, pace: float) -> tuple[Genes, float]:
    """Move `genes` towards the mutations that won most. Gives their mean win rate too."""
    seed = FIRST_POND + generation * len(TRIALS)
    games = [opening(seed + n, frogs, rules) for n, (frogs, rules) in enumerate(TRIALS)]
    steps = np.random.default_rng(seed).normal(size=(PAIRS, len(genes)))
    steps = np.concatenate([steps, -steps]) * SPREAD * np.maximum(abs(genes), SMALLEST_SCALE)
    rates = np.array(
        [
            np.mean([win_rate(style_of(genes + step), style_of(genes), g, seed) for g in games])
            for step in steps
        ]
    )
    merit = (rates - rates.mean()) / rates.std()
    return genes + pace * merit @ steps / len(steps), float(rates.mean())


def main(generations: int = 80) -> None:
    genes = genes_of(CAREFUL)
    for generation in range(generations):
        genes, rate = evolve(genes, generation, pace=1.2 - generation / generations)
        print(f"generation {generation}: {rate:.1%}", file=sys.stderr)
    print(style_of(genes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
