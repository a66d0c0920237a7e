"""Entering and amending what a player's cards say, and the cards kept for next time."""

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from lootlens.forms.reader import choice
from lootlens.store.cards import CardKind, Deck, KeptCard
from scoring.dungeon_drop.game.events import Cards, CardsAmended, CardsEntered, HintsChosen
from scoring.dungeon_drop.quest import Quest
from webui.dungeon.context import DungeonGame, blueprint, load, require_uncovered, typed
from webui.games.context import after, device, games, render_game, to_game
from webui.services import database


@blueprint.post("/<game_id>/<int:seat>/cards")
def enter_cards(game_id: str, seat: int) -> Response:
    game, cards = load(game_id, seat), typed().cards()
    entered = CardsEntered(seat, cards, hints=typed().words("help") != "referee")
    with database().writing():
        games().add(game, entered, after=None, device=device())
        _keep_named(game, cards)
    return to_game(game)


@blueprint.route("/<game_id>/<int:seat>/amend-cards", methods=["GET", "POST"])
def amend_cards(game_id: str, seat: int) -> str | Response:
    game = load(game_id, seat)
    require_uncovered(game, seat)
    if game.state.players[seat].cards is None:
        return to_game(game)
    if request.method != "POST":
        return render_game("dungeon/amend_cards.html", game, seat=seat, deck=_deck().cards(game.id))
    cards = typed().cards()
    with database().writing():
        games().add(game, CardsAmended(seat, cards), after=after(), device=device())
        _keep_named(game, cards)
    return to_game(game)


@blueprint.post("/<game_id>/<int:seat>/help")
def choose_help(game_id: str, seat: int) -> Response:
    chosen = HintsChosen(seat, hints=typed().words("help") != "referee")
    return to_game(games().add(load(game_id, seat), chosen, after=after(), device=device()))


@blueprint.get("/cards")
def kept_cards() -> str:
    return render_template("dungeon/kept_cards.html", deck=_deck().cards())


@blueprint.post("/cards/forget")
def forget_card() -> Response:
    _deck().forget(choice(CardKind, typed().words("kind")), typed().words("name"))
    return redirect(url_for(".kept_cards"), 303)


def _deck() -> Deck:
    return Deck(database(), device())


def _keep_named(game: DungeonGame, cards: Cards) -> None:
    said: dict[CardKind, int | Quest] = {
        CardKind.RACE: cards.initiative,
        CardKind.CLASS: cards.health,
        CardKind.QUEST: cards.quest,
    }
    for kind, says in said.items():
        if name := typed().words(f"keep-{kind}"):
            _deck().keep(KeptCard(kind, name, says), game.id)
