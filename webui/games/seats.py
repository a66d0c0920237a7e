"""Joining a game, taking a seat, and the cover of a phone that is passed round."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from lootlens.games.game import AnyGame, NotYoursError
from scoring.text import text
from webui.games.context import device, games, render_game, seating, to_game

blueprint = Blueprint("seats", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/players")
def players(game_id: str) -> str:
    game = games().load_any(game_id)
    return render_game("games/players.html", game, device=device(), on_server=_on_server())


@blueprint.post("/seats/<int:seat>/take")
def take(game_id: str, seat: int) -> Response:
    game = games().load_any(game_id)
    seating().take(game, seat, device())
    # The host still has the QR code to show.
    return _to_players(game) if game.viewer(device()).is_host else to_game(game)


@blueprint.post("/seats/<int:seat>/free")
def free(game_id: str, seat: int) -> Response:
    game = games().load_any(game_id)
    seating().free(game, seat, device())
    return _to_players(game)


@blueprint.post("/seats/<int:seat>/uncover")
def uncover(game_id: str, seat: int) -> Response:
    game = games().load_any(game_id)
    seating().uncover(game, seat, device())
    return to_game(game)


@blueprint.post("/cover")
def cover(game_id: str) -> Response:
    game = games().load_any(game_id)
    seating().cover(game, device())
    return to_game(game)


@blueprint.post("/host")
def become_host(game_id: str) -> Response:
    """The way out when the host's phone is lost."""
    if not _on_server():
        raise NotYoursError(text("Only the computer that runs lootlens can take over as host."))
    game = games().load_any(game_id)
    seating().make_host(game, device())
    return _to_players(game)


def _to_players(game: AnyGame) -> Response:
    return redirect(url_for(".players", game_id=game.id), 303)


def _on_server() -> bool:
    """Whether the browser runs at the very address that it asked for."""
    asked = request.host.rsplit(":", 1)[0].strip("[]")
    return request.remote_addr in ({"127.0.0.1", "::1"} if asked == "localhost" else {asked})
