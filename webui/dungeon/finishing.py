"""Rolling the chests at the end of a game."""

from werkzeug import Response

from lootlens.games.records import StaleMoveError
from scoring.dungeon_drop.game.events import Finished
from scoring.text import LootlensError, text
from webui.dungeon.context import blueprint, load, typed
from webui.games.context import device, games, to_game


@blueprint.post("/<game_id>/<int:seat>/finish")
def finish(game_id: str, seat: int) -> Response:
    game = load(game_id, seat)
    chests = range(game.state.players[seat].hero.chests_to_roll)
    # Players finish side by side, so the revision cannot say whether this form is stale.
    if typed().words(f"roll-{len(chests)}"):
        raise StaleMoveError
    if typed().words("dice") == "app":
        rolls = [game.luck("chest", seat, chest).randint(1, 6) for chest in chests]
    else:
        rolls = [_typed_roll(chest) for chest in chests]
    finished = Finished(seat, tuple(rolls), typed().number("bonus", text("Quest bonus")) or 0)
    return to_game(games().add(game, finished, after=None, device=device()))


def _typed_roll(chest: int) -> int:
    roll = typed().number(f"roll-{chest}", text("Chest %(number)d", number=chest + 1))
    if roll is None:
        raise LootlensError(text("Say what each chest shows, or let the app roll."))
    return roll
