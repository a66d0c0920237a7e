"""The fullest game of Dungeon Drop, in the longer language, on the smallest screens."""

import pytest
from playwright.sync_api import expect

from lootlens.games.log import Games
from lootlens.store.database import Database
from scoring.dungeon_drop.game.events import Finished, Looted, QuestEntered, Race, RacesEntered
from scoring.dungeon_drop.quest import Quest
from tests.support.boards import DUNGEON, posed
from tests.support.browser import assert_in_view, assert_words_whole
from tests.support.dungeon_games import pieces

NAMES = ("Marie-Clémentine", "Grand-père Maximilien", "Anne-Charlotte", "Jean-Christophe")
SEATS = range(len(NAMES))
HAUL = pieces("gold red_gem blue_gem clear_gem key chest potion shield goblin")


@pytest.fixture
def phone(new_phone):
    return new_phone(viewport={"width": 360, "height": 640}, locale="fr", reduced_motion="reduce")


def see(page, *selectors):
    for selector in selectors:
        assert_in_view(page.locator(selector))
    assert_words_whole(page)


def play(*events):
    with Database.at_home() as database:
        (game,) = Games(database).recent(1)
        Games(database).add(game, *events, after=game.revision, device=game.host)


def test_the_next_step_is_in_view_and_no_word_is_broken(phone, new_phone, monkeypatch):
    phone.goto("/dungeon/new")
    for seat, name in enumerate(NAMES):
        phone.locator(f"[name=player-{seat}]").fill(name)
    phone.locator("#phones-each").check()
    phone.locator(".dock button").tap()
    see(phone, ".invitation svg", "#take-0")
    phone.locator("#back-to-game").tap()
    see(phone, ".turn-heading", "#first-photo .primary")

    photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": posed(monkeypatch, DUNGEON)}
    phone.locator("#first-photo [capture]").set_input_files(photo)
    see(phone, "#uncover-0")
    phone.locator("#uncover-0").tap()
    see(phone, ".turn-heading", "#quest-0 .primary")
    phone.locator("#quest-0 .primary").tap()
    see(phone, ".turn-heading", "[data-key=take]")
    phone.locator("[data-key=take]").tap()
    see(phone, "#taken h2", ".turn-heading", "#first-photo .primary")

    play(*(Looted(seat, HAUL) for seat in SEATS[1:]))
    see(phone, "#tie .initiatives", "#tie .primary")
    play(RacesEntered(0, tuple(Race(seat, 9, seat + 1) for seat in SEATS)))
    see(phone, "#round-end", ".turn-heading", "#first-photo .primary")
    laptop = new_phone(viewport={"width": 1366, "height": 768}, is_mobile=False, locale="fr")
    laptop.goto(phone.url)
    see(laptop, "#round-end", ".whole", "#taken .haul", *(f"#hero-{seat}" for seat in SEATS))
    laptop.close()

    play(*(Looted(seat, ()) for seat in (*SEATS, *SEATS)))
    see(phone, "#chests > .dock")
    play(*(Finished(seat, (seat + 1,)) for seat in SEATS[1:]), Finished(0))
    see(phone, "#quests .primary")
    play(*(QuestEntered(seat, Quest.for_gems(3, 2, 1)) for seat in SEATS[1:]))
    expect(phone.locator(".winner")).to_contain_text("Jean-Christophe")
    see(phone, ".winner h2", *(f"#finals li:nth-child({seat + 1})" for seat in SEATS))
