"""The whole moves of Splash Down, each with the dice that it needs."""

from lootlens.games.game import Game, Sent
from lootlens.games.log import Games
from lootlens.games.records import StaleMoveError
from scoring.splash_down.moves import Choice, Dunk, Luck, Move, RollAgain
from scoring.splash_down.race import Race, Setup
from scoring.text import LootlensError, text

SplashGame = Game[Setup, Race, Move]

HURRIED_PAUSES = 60  # at most, in one move, so that it ends in a second or two


def choose(games: Games, game: SplashGame, sent: Sent, choice: Choice) -> SplashGame:
    """Make a person's choice. If that calls for the app's die, it is rolled at once."""

    def decide(now: SplashGame) -> list[Move]:
        _require_person(now)
        now.state.game.check(choice)
        if isinstance(choice, Dunk | RollAgain) and not now.setup.real_dice:
            return [choice, now.state.after(choice).luck(now.luck)]
        return [choice]

    return games.play(game, sent, decide)


def toss(games: Games, game: SplashGame, sent: Sent, shown: Luck | None) -> SplashGame:
    """Roll or flip: the app's own die and coin, or what the player's real ones have `shown`."""

    def decide(now: SplashGame) -> list[Move]:
        _require_person(now)
        if not now.setup.real_dice:
            return [now.state.luck(now.luck)]
        if shown is None:
            raise LootlensError(text("This game uses your own die and coin. Enter what they show."))
        return [shown]

    return games.play(game, sent, decide)


def move_bots(games: Games, game: SplashGame, sent: Sent, *, hurry: bool) -> SplashGame:
    """Let the bots move. Every player's screen asks for this, and all but the first are too late.

    They think before the transaction, so that no other game waits for them.
    """
    game.require_player(sent.device)
    if not (game.is_as_at(sent.after) and game.state.bot_to_move):
        return game
    moves = game.state.bot_moves(game.luck, HURRIED_PAUSES if hurry else 1)
    try:
        return games.play(game, sent, lambda _: moves)
    except StaleMoveError:
        return game


def _require_person(game: SplashGame) -> None:
    if game.state.bot_to_move:
        raise LootlensError(text("It is a bot’s turn. Wait for it to move."))
