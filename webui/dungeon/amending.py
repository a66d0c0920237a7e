"""Amending a haul or a hero by hand, because abilities bend the rules."""

from flask import abort, request
from werkzeug import Response

from scoring.dungeon_drop.game.events import HaulAmended, HeroAmended
from scoring.dungeon_drop.game.moves import hero_before
from scoring.dungeon_drop.kinds import DAMAGE, piece
from scoring.text import text
from webui.dungeon.context import blueprint, load, typed
from webui.dungeon.turns import typed_spend
from webui.games.context import after, device, games, render_game, to_game


@blueprint.route("/<game_id>/turns/<int:turn>", methods=["GET", "POST"])
def amend_haul(game_id: str, turn: int) -> str | Response:
    game = load(game_id)
    if turn >= len(game.state.turns):
        abort(404)
    loot, hero = game.state.turns[turn].loot, hero_before(game.state, turn)
    game.require_seat(loot.seat, device())
    if request.method != "POST":
        page = "dungeon/amend_haul.html"
        return render_game(page, game, seat=loot.seat, turn=turn, loot=loot, hero=hero)
    haul = typed().under("haul").pieces()
    amended = HaulAmended(loot.seat, turn, haul, typed_spend(hero, haul, game.setup.house_rules))
    return to_game(games().add(game, amended, after=after(), device=device()))


@blueprint.route("/<game_id>/<int:seat>/hero", methods=["GET", "POST"])
def amend_hero(game_id: str, seat: int) -> str | Response:
    game = load(game_id, seat)
    hero = game.state.players[seat].hero
    if request.method != "POST":
        return render_game(
            "dungeon/amend_hero.html",
            game,
            seat=seat,
            on_hearts=[piece(wound.monster) for wound in hero.wounds],
            beside=[piece(monster) for monster in hero.beside],
            shielded=sum(DAMAGE[wound.monster] - wound.hearts for wound in hero.wounds),
        )
    amended = HeroAmended(
        seat,
        stash=typed().under("stash").pieces(),
        wounds=typed().under("wounds").wounds(like=hero.wounds),
        beside=tuple(kind for kind, _ in typed().under("beside").pieces()),
        marker=typed().number("marker", text("Steps on the score track")) or 0,
    )
    return to_game(games().add(game, amended, after=after(), device=device()))
