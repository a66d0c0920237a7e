"""The three bots. A bot is a function that picks one of a position's choices."""

from collections.abc import Callable
from random import Random

from scoring.splash_down.advisor import advisor
from scoring.splash_down.game import Game, Phase
from scoring.splash_down.moves import Choice, Dunk, Hop, RollAgain, Stay
from scoring.splash_down.pond import HOME, Space
from scoring.text import LootlensError, text

Bot = Callable[[Game, Random], Choice]

GREEDY_KEEPS = 4  # the lowest first roll that greedy is content with


def any_choice(game: Game, random: Random) -> Choice:
    return random.choice(game.choices)


def greedy(game: Game, random: Random) -> Choice:
    """Go for flies until the last life or the last fly, then for home. Chance breaks ties."""
    last_life = game.frog.lives == 1
    if game.phase is Phase.DUNK:
        return Stay() if last_life else Dunk()
    if game.may_roll_again and game.reach < GREEDY_KEEPS:
        return RollAgain()

    pond = game.pond
    spaces = pond.within(game.frog.at, game.reach)
    with_flies = [space for space, flies in enumerate(game.flies) if flies]
    if last_life:
        spaces = [space for space in spaces if not pond.spaces[space].colour.risk] or spaces
    if last_life or not with_flies:
        return _hop_to_least(spaces, pond.distances[HOME].__getitem__, random)

    def hunger(space: Space) -> int:
        return -game.flies[space] or min(pond.distances[space][pad] for pad in with_flies)

    # Going home would end its game, however near to flies home may be.
    return _hop_to_least([space for space in spaces if space != HOME] or spaces, hunger, random)


def _hop_to_least(spaces: list[Space], cost: Callable[[Space], int], random: Random) -> Hop:
    least = min(map(cost, spaces))
    return Hop(random.choice([space for space in spaces if cost(space) == least]))


BOTS: dict[str, Bot] = {"advisor": advisor, "greedy": greedy, "random": any_choice}


def check_bot(name: str) -> None:
    if name not in BOTS:
        raise LootlensError(
            text(
                "There is no bot called “%(name)s”. The bots are: %(bots)s.",
                name=name,
                bots=", ".join(BOTS),
            )
        )
