"""The two blueprints, and what all of their views need."""

from typing import Any

from flask import Blueprint, g, redirect, render_template, url_for
from werkzeug import Response

from lootlens.games.dungeon import DungeonGame
from lootlens.scorekeeper import Scorekeeper
from scoring.dungeon_drop.scorecard.card import Scorecard
from webui.dungeon.context import load, vocabulary
from webui.games.context import device
from webui.services import database

on_its_own = Blueprint("scorecard", __name__, url_prefix="/dungeon/stashes")
in_game = Blueprint("recount", __name__, url_prefix="/dungeon/<game_id>/stashes")
on_its_own.context_processor(vocabulary)
in_game.context_processor(vocabulary)


@in_game.url_value_preprocessor
def _take_game_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    """So that one view can serve both blueprints."""
    g.game_id = values and values.pop("game_id")


@in_game.url_defaults
def _give_game_id(_endpoint: str, values: dict[str, Any]) -> None:
    values.setdefault("game_id", g.get("game_id"))


@in_game.before_request
def _load_game() -> None:
    g.game = load(g.game_id)
    g.game.require_player(device())


def game() -> DungeonGame | None:
    found: DungeonGame | None = g.get("game")
    return found


def keeper() -> Scorekeeper:
    return Scorekeeper(database(), device(), game())


def render(page: str, card: Scorecard, **context: object) -> str:
    if playing := game():
        context |= {"game": playing, "viewer": playing.viewer(device())}
    return render_template(f"scorecard/{page}.html", page=page, card=card, **context)


def to_page(page: str) -> Response:
    return redirect(url_for(f".{page}"), 303)
