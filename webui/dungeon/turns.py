"""Taking a haul, from a photo or by hand."""

from collections.abc import Sequence

from flask import request
from werkzeug import Response

from lootlens.forms.reader import choice, read_form
from lootlens.games.records import StaleMoveError
from lootlens.store.turn_ends import TurnEnds
from scoring.dungeon_drop.game.events import Ability, Looted
from scoring.dungeon_drop.game.spending import completed_spend
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.house_rules import HouseRules
from scoring.dungeon_drop.kinds import Piece, pieces_of
from scoring.dungeon_drop.loot import Spend
from scoring.text import text
from webui.board import Choice, chosen_cubes
from webui.dungeon.boards import turn_board
from webui.dungeon.context import DungeonGame, blueprint, load, typed
from webui.games.context import after, device, games, render_game, to_game
from webui.services import albums, database


@blueprint.post("/<game_id>/<int:seat>/room")
def take_room(game_id: str, seat: int) -> Response:
    game = _as_seen(load(game_id, seat))
    chosen = read_form(Choice, typed().words("choice"))
    return _loot(game, seat, pieces_of(chosen_cubes(turn_board(game), chosen)))


@blueprint.route("/<game_id>/<int:seat>/by-hand", methods=["GET", "POST"])
def by_hand(game_id: str, seat: int) -> str | Response:
    game = load(game_id, seat)
    if request.method == "POST":
        return _loot(_as_seen(game), seat, typed().under("haul").pieces())
    return render_game("dungeon/by_hand.html", game, seat=seat, state=game.state)


def typed_spend(hero: Hero, haul: Sequence[Piece], rules: HouseRules) -> Spend:
    """The shields and potions that the player chose, and as few as will do where they did not."""
    shields = typed().number("shields", text("Shields to discard"))
    potions = typed().number("potions", text("Potions to drink"))
    return completed_spend(hero, haul, rules, shields=shields, potions=potions)


def _as_seen(game: DungeonGame) -> DungeonGame:
    """Tell a stale phone so, before its move is judged against a game that it has not seen."""
    if after() != game.revision:
        raise StaleMoveError
    return game


def _loot(game: DungeonGame, seat: int, haul: tuple[Piece, ...]) -> Response:
    state = game.state
    looted = Looted(
        seat,
        haul,
        spend=typed_spend(state.players[seat].hero, haul, state.setup.house_rules),
        ability=choice(Ability, typed().words("ability") or Ability.NONE),
        pawns=tuple(other for other in range(len(game.seats)) if typed().words(f"pawn-{other}")),
    )
    photo = albums().latest(turn_board(game).album)
    with database().writing():
        games().add(game, looted, after=after(), device=device())
        TurnEnds(database(), game.id).mark(len(state.turns), photo.id if photo else 0)
    return to_game(game)
