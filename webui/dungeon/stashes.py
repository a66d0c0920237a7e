"""Scoring stashes from a photo: against a game's record, or for people who tracked nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from lootlens.albums import KeptPhoto
from lootlens.forms.game_fields import Fields
from lootlens.games.dungeon import DungeonGame
from lootlens.games.game import NotYoursError
from scoring.cubes import Cube, Notice
from scoring.dungeon_drop.game.events import HeroAmended
from scoring.dungeon_drop.game.recount import difference, likely_owners, recounted
from scoring.dungeon_drop.game.sheet import Sheet, score_hero
from scoring.dungeon_drop.game.state import MOST_PLAYERS
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.kinds import Piece, pieces_of
from scoring.dungeon_drop.quest import PLAIN_QUEST
from scoring.dungeon_drop.stashes import heap_notices, pillar_notices
from scoring.text import LootlensError, text
from webui.board.host import Seen
from webui.dungeon.boards import stash_board
from webui.dungeon.context import blueprint, load, typed
from webui.dungeon.stash_groups import Group, chest_faces, cubes_by_owner, groups_in
from webui.games.context import after, device, games, render_game

_ANSWERS_TO_KEEP = ("stashes", "owner-", "dismissed-")


@dataclass(frozen=True, slots=True)
class Scored:
    """A stash outside a game. `faces` and `rolled` are about its chests, by id."""

    hero: Hero
    faces: dict[int, int]
    rolled: list[int]
    sheet: Sheet


@blueprint.get("/stashes")
def score_stashes() -> str:
    photo = stash_board(None).photo()
    groups = groups_in(photo, _largest_first)
    scored = {
        owner: _scored(photo, cubes, typed().under(f"player-{owner}"))
        for owner, cubes in cubes_by_owner(groups).items()
        if photo
    }
    return render_template(
        "dungeon/score_stashes.html",
        photo=photo,
        groups=groups,
        notices=_notices(photo),
        owners=range(MOST_PLAYERS),
        scored=scored,
    )


@blueprint.get("/<game_id>/stashes")
def check_stashes(game_id: str) -> str:
    game = load(game_id)
    photo = stash_board(game).photo()
    groups = _groups_of_players(game, photo)
    heroes = [player.hero for player in game.state.players]
    seen = {
        seat: pieces_of(cubes.values())
        for seat, cubes in sorted(cubes_by_owner(groups).items())
        if seat in range(len(heroes))
    }
    return render_game(
        "dungeon/check_stashes.html",
        game,
        photo=photo,
        groups=groups,
        notices=_notices(photo),
        differences={seat: difference(heroes[seat], seen[seat]) for seat in seen},
        recounts={seat: recounted(heroes[seat], seen[seat]) for seat in seen},
    )


@blueprint.post("/<game_id>/stashes/<int:seat>")
def accept_stash(game_id: str, seat: int) -> Response:
    game = load(game_id)
    plays = game.viewer(device()).plays
    if not plays:
        raise NotYoursError(text("Only the players may do that. Take a seat first."))
    seen = Seen(
        photo=typed().required_number("photo", text("Photo")),
        revision=typed().required_number("corrections", text("Photo")),
    )
    cubes = cubes_by_owner(_groups_of_players(game, stash_board(game).photo_as(seen)))
    if seat not in cubes or seat >= len(game.seats):
        raise LootlensError(text("Say first whose stash is whose."))
    player = game.state.players[seat]
    hero = recounted(player.hero, pieces_of(cubes[seat].values()))
    by = seat if seat in plays else min(plays)
    amended = HeroAmended(seat, hero.stash, hero.wounds, hero.beside, player.marker, by)
    games().add(game, amended, after=after(), device=device())
    answers = {
        name: value for name, value in request.form.items() if name.startswith(_ANSWERS_TO_KEEP)
    }
    return redirect(url_for(".check_stashes", game_id=game.id) + f"?{urlencode(answers)}", 303)


def _groups_of_players(game: DungeonGame, photo: KeptPhoto | None) -> list[Group]:
    heroes = [player.hero for player in game.state.players]
    return groups_in(photo, partial(likely_owners, heroes=heroes))


def _largest_first(stashes: Sequence[Sequence[Piece]]) -> list[int | None]:
    """The largest stashes get a player each, from left to right."""
    places = range(len(stashes))
    owned = sorted(sorted(places, key=lambda place: -len(stashes[place]))[:MOST_PLAYERS])
    return [owned.index(place) if place in owned else None for place in places]


def _scored(photo: KeptPhoto, cubes: dict[int, Cube], fields: Fields) -> Scored:
    quest = fields.quest() if fields.words("asked") else PLAIN_QUEST
    bonus = fields.number("bonus", text("Quest bonus")) or 0
    hero = recounted(Hero(quest=replace(quest, adjustment=bonus)), pieces_of(cubes.values()))
    faces = chest_faces(cubes)
    rolled = [chest for chest in faces if fields.words(f"rolled-{photo.id}-{chest}")]
    rolls = [faces[chest] for chest in rolled[: hero.chests_to_roll]]
    return Scored(hero, faces, rolled, score_hero(hero, rolls))


def _notices(photo: KeptPhoto | None) -> tuple[Notice, ...]:
    if photo is None:
        return ()
    table, left_out = photo.dungeon.table, photo.dungeon.left_out
    return heap_notices(table, left_out) + pillar_notices(table, left_out)
