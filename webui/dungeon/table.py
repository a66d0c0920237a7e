"""Starting a game, and the page that it is played on."""

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from lootlens.store.cards import Deck
from scoring.dungeon_drop.game.events import Setup
from scoring.dungeon_drop.game.rules import DUNGEON_DROP
from scoring.dungeon_drop.game.state import MOST_PLAYERS, Phase
from webui.calibrating.shelf import name_asked_for
from webui.dungeon.boards import turn_board
from webui.dungeon.context import blueprint, load, typed
from webui.games.context import device, games, render_game, to_game
from webui.services import database

GAMES_TO_RECALL = 5  # how far back to look for the names and rules that were used last


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> str | Response:
    if request.method != "POST":
        recent = (game for game in games().recent(GAMES_TO_RECALL) if game.rules is DUNGEON_DROP)
        last = next(recent, None)
        return render_template(
            "dungeon/new.html",
            setup=last.setup if last else Setup(()),
            unfinished=last if last and not last.over else None,
            seats=range(MOST_PLAYERS),
        )
    setup = typed().setup(MOST_PLAYERS)
    game = games().create(DUNGEON_DROP, setup, host=device(), profile=name_asked_for())
    if typed().words("phones") == "each":
        return redirect(url_for("seats.players", game_id=game.id), 303)
    return to_game(game)


@blueprint.get("/<game_id>")
def play(game_id: str) -> str:
    game = load(game_id)
    viewer = game.viewer(device())
    due = [seat for seat in game.state.waiting_for if seat in viewer.plays]
    entering_cards = game.state.phase is Phase.CARDS and viewer.seat in due
    return render_game(
        "dungeon/play.html",
        game,
        state=game.state,
        # The player at this screen who has something to do, or else the one to pass it to.
        acting=viewer.seat if viewer.seat in due else None,
        pass_to=due[0] if due and viewer.seat not in due else None,
        deck=Deck(database(), device()).cards(game.id) if entering_cards else [],
        photo=turn_board(game).photo() if game.state.phase is Phase.TURNS else None,
    )
