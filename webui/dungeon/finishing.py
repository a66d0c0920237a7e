"""Entering and correcting the chests and bonuses at the end of a game."""

from flask import request
from werkzeug import Response

from lootlens.games.dungeon import Ending
from scoring.text import text
from webui.dungeon.context import blueprint, load, moves, typed
from webui.dungeon.drafts import Drafts
from webui.games.context import render_game, to_game


@blueprint.route("/<game_id>/chests", methods=["GET", "POST"])
def chests(game_id: str) -> str | Response:
    game = load(game_id)
    if request.method != "POST":
        if not game.state.turns_over:
            return to_game(game)
        return render_game("dungeon/chests.html", game, drafts=Drafts(game))
    endings = {
        seat: Ending(
            part.rolls(game.state.players[seat].hero.chests_to_roll),
            part.number("bonus", text("Quest bonus")) or 0,
        )
        for seat, part in typed().seats(len(game.seats)).items()
    }
    return to_game(moves(game).finish(endings, app_rolls=typed().words("dice") == "app"))
