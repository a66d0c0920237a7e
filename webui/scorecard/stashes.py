"""The first screen: the photos, and whose stash is whose."""

from functools import partial

from flask import request, url_for
from werkzeug import Response

from scoring.dungeon_drop.scorecard import intake
from scoring.dungeon_drop.scorecard.standings import stash_warnings
from scoring.text import text
from webui.board import Board, mount_board
from webui.dungeon.context import typed
from webui.scorecard.context import game, in_game, keeper, on_its_own, render, to_page
from webui.services import profiles, readers, tutor
from webui.uploads import uploaded


@on_its_own.get("")
@in_game.get("")
def stashes() -> str:
    card = keeper().card()
    if card.waiting:
        return render("waiting", card, inquiry=intake.inquiry(card, card.waiting))
    photos = {photo.id: photo for photo in card.layout.photos}
    shown = photos.get(request.args.get("photo", 0, type=int)) or photos.get(max(photos, default=0))
    damaged = keeper().is_damaged()
    return render("stashes", card, shown=shown, damaged=damaged, stash_warnings=stash_warnings)


@on_its_own.post("/photos")
@in_game.post("/photos")
def add_photo() -> dict[str, str]:
    return _add_photo(rolled=False)


@on_its_own.post("/chests/photos")
def add_chest_photo() -> dict[str, str]:
    return _add_photo(rolled=True)


@on_its_own.post("/photos/<int:photo_id>/answer")
@in_game.post("/photos/<int:photo_id>/answer")
def answer(photo_id: int) -> Response:
    said = typed().words("answer")
    keeper().change(lambda card: intake.answered(card, photo_id, said))
    return to_page("chests" if said.startswith(intake.Shows.CHESTS) else "stashes")


@on_its_own.post("/photos/<int:photo_id>/take-back")
@in_game.post("/photos/<int:photo_id>/take-back")
def take_back(photo_id: int) -> Response:
    keeper().change(lambda card: intake.taken_back(card, photo_id, ask=bool(typed().words("ask"))))
    return to_page("stashes")


@on_its_own.post("/<stash>/give")
@in_game.post("/<stash>/give")
def give(stash: str) -> Response:
    keeper().change(lambda card: card.given(stash, typed().number("to", text("Player"))))
    return to_page("stashes")


@on_its_own.post("/<stash>/swap")
@in_game.post("/<stash>/swap")
def swap(stash: str) -> Response:
    keeper().change(lambda card: card.swapped(stash, typed().required_number("to", text("Player"))))
    return to_page("stashes")


@on_its_own.post("/<stash>/split")
@in_game.post("/<stash>/split")
def split(stash: str) -> Response:
    keeper().change(lambda card: card.split(stash))
    return to_page("stashes")


@on_its_own.post("/clear")
def clear() -> Response:
    keeper().clear()
    return to_page("stashes")


def _add_photo(*, rolled: bool) -> dict[str, str]:
    """Gives the page to show next."""
    read = partial(tutor().read, data=uploaded("photo")[1], profile_name=_profile())
    card = readers().run(partial(keeper().add_photo, read, rolled=rolled))
    return {"next": url_for(".chests" if rolled and not card.waiting else ".stashes")}


def _profile() -> str | None:
    playing = game()
    return playing.profile if playing else profiles().chosen_name()


def _board(photo: int) -> Board:
    return Board(keeper().album_of(photo), profile=_profile(), takes_photos=False)


for blueprint in (on_its_own, in_game):
    mount_board(blueprint, "/photos/<int:photo>/board", _board)
