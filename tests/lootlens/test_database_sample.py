"""A database of version 1, as a family will have one, must stay readable."""

import pytest

from lootlens.albums import Album, Albums
from lootlens.games.log import Games
from lootlens.store.cards import Deck, RaceCard
from lootlens.store.database import Database
from lootlens.store.profiles import Profiles
from scoring.dungeon_drop.game.events import Looted
from scoring.dungeon_drop.quest import Quest
from tests.support.databases import sample_database


@pytest.fixture
def old(tmp_path):
    with Database(sample_database(tmp_path / "old")) as database:
        yield database


def columns(database):
    with database.reading() as sql:
        rows = sql.execute(
            "SELECT tables.name, columns.* FROM sqlite_master AS tables,"
            " pragma_table_info(tables.name) AS columns"
        )
        return {tuple(row) for row in rows}


def test_it_has_the_tables_of_a_new_one(old, database):
    assert columns(old) == columns(database), "A changed schema needs a version and a migration."


def test_its_game_goes_on(old):
    (game,) = Games(old).recent(5)
    hero = game.state.players[0].hero
    assert (game.seats[0].name, hero.points, hero.hearts) == ("Zoë", 3, 7)
    assert (game.viewer("phone").known, game.viewer("laptop").plays) == ({1}, {0})
    assert Games(old).add(game, Looted(1, ()), after=4, device="phone").state.round == 2


def test_its_photo_cards_and_profile_are_there(old):
    (game,) = Games(old).recent(5)
    photo = Albums(old).latest(Album(f"dungeon-{game.id}-0"))
    assert [cube.kind for cube in photo.dungeon.table.cubes] == ["gold"]
    cards = Deck(old, "laptop").cards("the next game")
    assert [card.says for card in cards] == [RaceCard(8, 12), Quest.for_gems(3, 2, 1)]
    assert Profiles(old).named(game.profile).samples
