"""The blueprint, and what all of its views need."""

from flask import Blueprint, request

from lootlens.albums import KeptPhoto
from lootlens.forms.game_fields import Fields, piece_fields, quest_fields
from lootlens.games.game import Game, NotYoursError
from scoring.dungeon_drop.game.events import Event, Setup
from scoring.dungeon_drop.game.rules import DUNGEON_DROP
from scoring.dungeon_drop.game.sheet import ranking, score_seat
from scoring.dungeon_drop.game.state import ROUNDS, State
from scoring.dungeon_drop.game.story import describe_quest
from scoring.dungeon_drop.kinds import GEMS, LOOT, MONSTERS, TREASURE, counted, kind_name
from scoring.dungeon_drop.quest import PLAIN_QUEST
from scoring.text import text
from webui.games.context import device, games

DungeonGame = Game[Setup, State, Event]

blueprint = Blueprint(DUNGEON_DROP.name, __name__, url_prefix="/dungeon")


@blueprint.context_processor
def vocabulary() -> dict[str, object]:
    """The game's own words, for its templates."""
    return {
        "GEMS": GEMS,
        "LOOT": LOOT,
        "MONSTERS": MONSTERS,
        "TREASURE": TREASURE,
        "PLAIN_QUEST": PLAIN_QUEST,
        "ROUNDS": ROUNDS,
        "counted": counted,
        "describe_quest": describe_quest,
        "kind_name": kind_name,
        "piece_fields": piece_fields,
        "quest_fields": quest_fields,
        "ranking": ranking,
        "score_seat": score_seat,
    }


@blueprint.app_template_filter()
def photo_stamp(photo: KeptPhoto | None) -> str:
    """By this a script tells whether its board shows the photo as it is now."""
    return f"{photo.id}.{photo.revision}" if photo else ""


def load(game_id: str, seat: int | None = None) -> DungeonGame:
    """The game, if this device may play for `seat`."""
    game = games().load(game_id, DUNGEON_DROP)
    if seat is not None:
        game.require_seat(seat, device())
    return game


def require_uncovered(game: DungeonGame, seat: int) -> None:
    if seat not in game.viewer(device()).known:
        name = game.seats[seat].name
        raise NotYoursError(text("That is secret. Only %(name)s may see it.", name=name))


def typed() -> Fields:
    return Fields(request.values)
