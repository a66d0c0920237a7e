"""Setting up and playing Splash Down."""

from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from flask_babel import gettext
from werkzeug import Response

from lootlens.forms.ponds import MAX_POND_BYTES
from lootlens.forms.splash_fields import choice_field, read_choice, read_luck, read_setup
from lootlens.games.game import Game
from lootlens.games.log import StaleMoveError
from lootlens.ponds import DEFAULT_POND, SHIPPED, shipped_pond
from scoring.splash_down.advisor import hints
from scoring.splash_down.game import LIVES, MAX_ROUNDS
from scoring.splash_down.moves import Dunk, Move, RollAgain
from scoring.splash_down.race import SPLASH_DOWN, Player, Race, Setup, pond_of
from scoring.text import LootlensError, text
from webui.games.context import after, device, games, render_game, to_game
from webui.splash.layout import lay_out
from webui.splash.scene import scene
from webui.uploads import uploaded

GAMES_TO_RECALL = 10  # how far back to look for the last set-up
SKIPPED_PAUSES = 60  # at most, in one request, so that it ends in a second or two

blueprint = Blueprint(SPLASH_DOWN.name, __name__, url_prefix="/splash")
blueprint.add_app_template_filter(choice_field)


@blueprint.get("/new")
def new() -> str:
    last = next((g for g in games().recent(GAMES_TO_RECALL) if g.rules is SPLASH_DOWN), None)
    first_time = Setup(shipped_pond(DEFAULT_POND), (Player(""), Player("", "greedy")))
    return render_template(
        "splash/new.html",
        setup=last.setup if last else first_time,
        unfinished=last if last and not last.over else None,
        frog_names=_frog_names(),
        ponds={name: pond_of(shipped_pond(name)) for name in SHIPPED},
        blurbs=SHIPPED,
        default_pond=DEFAULT_POND,
        lay_out=lay_out,
        max_rounds=MAX_ROUNDS,
    )


@blueprint.post("/new")
def create() -> Response:
    own_pond = uploaded("own-pond", MAX_POND_BYTES)[1] if request.files.get("own-pond") else None
    setup = read_setup(request.form, own_pond, _frog_names())
    game = games().create(SPLASH_DOWN, setup, host=device())
    if request.form.get("phones") == "each":
        return redirect(url_for("seats.players", game_id=game.id), 303)
    return to_game(game)


@blueprint.get("/<game_id>")
def play(game_id: str) -> str:
    """`?hints=` with the game's revision adds the advisor's view, until the next move."""
    game = _load(game_id)
    race = game.state
    wants_hints = request.args.get("hints", type=int) == game.revision
    return render_game(
        "splash/play.html",
        game,
        race=race,
        now=race.game,
        scene=scene(race, len(game.events)),
        # Seeded by the position alone, so that asking again gives the same answer.
        hints=hints(race.game, game.luck("hints", len(game.events))) if wants_hints else [],
        all_lives=LIVES,
    )


@blueprint.post("/<game_id>/choose")
def choose(game_id: str) -> Response:
    game = _load_for_person(game_id)
    choice = read_choice(request.form.get("choice", ""))
    moves: list[Move] = [choice]
    if isinstance(choice, Dunk | RollAgain) and not game.setup.real_dice:
        moves.append(game.state.after(choice).luck(game.luck))
    return to_game(games().add(game, *moves, after=game.revision, device=device()))


@blueprint.post("/<game_id>/luck")
def luck(game_id: str) -> Response:
    """Roll or flip: the app's own die and coin, or what the player's real ones show."""
    game = _load_for_person(game_id)
    shown = request.form.get("shows", "")
    move = read_luck(shown) if game.setup.real_dice else game.state.luck(game.luck)
    return to_game(games().add(game, move, after=game.revision, device=device()))


@blueprint.post("/<game_id>/bot")
def bot(game_id: str) -> Response:
    """Let a bot move. Every player's screen asks for this, and all but the first are too late."""
    game = _load(game_id)
    game.require_player(device())
    if after() == game.revision and game.state.bot_to_move:
        pauses = SKIPPED_PAUSES if "skip" in request.form else 1
        moves = game.state.bot_moves(game.luck, pauses)
        with suppress(StaleMoveError):
            games().add(game, *moves, after=game.revision, device=device())
    return to_game(game)


def _load(game_id: str) -> Game[Setup, Race, Move]:
    return games().load(game_id, SPLASH_DOWN)


def _load_for_person(game_id: str) -> Game[Setup, Race, Move]:
    game = _load(game_id)
    if after() != game.revision:
        raise StaleMoveError
    if game.state.bot_to_move:
        raise LootlensError(text("It is a bot’s turn. Wait for it to move."))
    return game


def _frog_names() -> list[str]:
    return [
        gettext("Hopper"),
        gettext("Puddles"),
        gettext("Croaky"),
        gettext("Ribbit"),
        gettext("Tadpole"),
        gettext("Speckles"),
    ]
