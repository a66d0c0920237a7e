"""What version 1 kept of Dungeon Drop: its cards, its photo, and a game that had hardly begun."""

import pytest

from lootlens.albums import Album, Albums
from lootlens.games.log import Games
from lootlens.store.cards import Deck, KeptCard, RaceCard
from lootlens.store.database import Database
from scoring.dungeon_drop.game.state import Phase
from scoring.dungeon_drop.quest import Quest
from tests.support.databases import sample_database

GAME = "5a3b1e000001"


def test_no_kept_card_is_lost_when_health_moves_to_the_race_card(tmp_path):
    more = """INSERT INTO cards (kind, name, says, device) VALUES
        ('class', 'Wizard', '7', 'laptop'), ('class', 'Ours', '9', 'laptop'),
        ('race', 'Of a deleted game', '30', 'laptop');"""
    with Database(sample_database(tmp_path, then=more)) as database:
        assert Deck(database, "laptop").cards("the next game") == [
            KeptCard("Of a deleted game", RaceCard(None, 30)),
            KeptCard("Ours", RaceCard(8, 12)),  # with the health that was entered beside it
            KeptCard("Ours ♥", RaceCard(9, None)),
            KeptCard("Rubies", Quest.for_gems(3, 2, 1)),
            KeptCard("Wizard", RaceCard(7, None)),
        ]


@pytest.mark.parametrize(("then", "turn"), [("", 0), ("UPDATE turn_ends SET last_photo = 0;", 1)])
def test_the_photo_goes_to_its_own_turn(tmp_path, then, turn):
    with Database(sample_database(tmp_path, then=then)) as database:
        photos = [Albums(database).latest(Album(f"dungeon-{GAME}-{each}")) for each in range(3)]
    assert [each for each, photo in enumerate(photos) if photo] == [turn]


def test_a_game_that_waited_for_cards_waits_for_that_initiative(tmp_path):
    only_zoe = "DELETE FROM events WHERE position > 0;"
    with Database(sample_database(tmp_path, then=only_zoe)) as database:
        state = Games(database).load_any(GAME).state
    assert (state.phase, state.waiting_for) == (Phase.TIE, (1,))
    assert state.players[0].hero.quest == Quest.for_gems(3, 2, 1)
