"""Games between bots, which a seed repeats exactly."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import sqrt
from random import Random
from statistics import NormalDist

from scoring.splash_down.bots import BOTS, Bot, check_bot
from scoring.splash_down.game import Game, HouseRules
from scoring.splash_down.pond import Pond


def play(game: Game, bots: Sequence[Bot], dice: Random, whims: Random) -> Iterator[Game]:
    """Each position from `game` to the end. Bots draw on `whims`, and never see the `dice`."""
    yield game
    while not game.over:
        move = bots[game.turn](game, whims) if game.choices else dice.choice(game.legal_moves)
        game = game.after(move)
        yield game


def simulate(
    pond: Pond, bots: Sequence[str], games: int, seed: int, rules: HouseRules | None = None
) -> Iterator[list[str]]:
    """The names of the winning bots of each game. Seats move round by one from game to game."""
    for name in bots:
        check_bot(name)
    start = Game.start(pond, len(bots), rules)

    def winners(number: int) -> list[str]:
        seated = [bots[(seat + number) % len(bots)] for seat in range(len(bots))]
        dice, whims = Random(f"dice {seed} {number}"), Random(f"whims {seed} {number}")
        *_, end = play(start, [BOTS[name] for name in seated], dice, whims)
        return [seated[seat] for seat in end.winners]

    return map(winners, range(games))


def tally(bots: Sequence[str], results: Iterable[Sequence[str]]) -> dict[str, Fraction]:
    """Wins by name. A tie is split, and a game that nobody wins counts for nobody."""
    wins = dict.fromkeys(bots, Fraction())
    for winners in results:
        for name in winners:
            wins[name] += Fraction(1, len(winners))
    return wins


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z = NormalDist().inv_cdf(0.975)
    middle = wins + z**2 / 2
    margin = z * sqrt(wins * (games - wins) / games + z**2 / 4)
    return max(0, (middle - margin) / (games + z**2)), min(1, (middle + margin) / (games + z**2))
