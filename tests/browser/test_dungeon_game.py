"""Dungeon Drop as a family plays it."""

import re
from pathlib import Path

from playwright.sync_api import expect

from scoring.cubes import Table
from tests.support.boards import DUNGEON, NORTH_ROOM, posed
from tests.support.browser import assert_accessible, held_back, send_photo, tap_photo
from tests.support.tables import cube


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def number(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True)


def take_by_hand(page, **counts):
    with page.expect_navigation():
        link(page, "No photo").tap()
    for name, count in counts.items():
        number(page, name.capitalize()).fill(str(count))
    with page.expect_navigation():
        button(page, "Take these").tap()


def while_the_room_is_judged_again(page):
    """As when news of a photo overtakes the photo itself, and the board asks for it twice."""
    news = "host => { host.dataset.photo = ''; document.dispatchEvent(new Event('game:updated')) }"
    return held_back(page, "**/verdict", lambda: page.locator("[data-board]").evaluate(news))


def test_one_phone_is_passed_round_in_the_advanced_mode(phone, monkeypatch):
    phone.goto("/dungeon/new")
    phone.get_by_label("Player 1").fill("Ann")
    phone.get_by_label("Player 2").fill("Bob")
    phone.get_by_text("Advanced mode and house rules").tap()
    phone.get_by_label("Advanced mode, with pawns").check()
    phone.get_by_label("The numbers on the score track").fill("3, 7")
    assert_accessible(phone)
    with phone.expect_navigation():
        button(phone, "Start the game").tap()

    button(phone, "I am Ann").tap()
    number(phone, "Initiative").fill("12")
    button(phone, "Red gem: one more").dblclick()
    assert_accessible(phone)
    phone.get_by_text("Keep these cards").tap()
    phone.get_by_label("Name of the Quest card").fill("Rubies")
    button(phone, "Ready").tap()
    button(phone, "I am Bob").tap()
    expect(number(phone, "Red gem")).to_have_value("1")
    number(phone, "Initiative").fill("12")
    phone.get_by_label("Referee only").check()
    button(phone, "Ready").tap()
    expect(phone.locator(".toast")).to_contain_text("Ann already has initiative 12")
    number(phone, "Initiative").fill("7")
    button(phone, "Ready").tap()

    expect(heading(phone, "Your turn, Bob")).to_be_visible()
    expect(phone.get_by_text("Draw 6 cubes")).to_be_visible()
    assert_accessible(phone)
    send_photo(phone, posed(monkeypatch, DUNGEON))
    expect(phone.locator(".viewer .cube")).to_have_count(len(DUNGEON.cubes))
    expect(phone.get_by_role("region", name="Best rooms")).to_have_count(0)
    for corner in NORTH_ROOM:
        tap_photo(phone, DUNGEON.cubes[corner].x, DUNGEON.cubes[corner].y)
    expect(button(phone, "Take this room")).to_be_enabled()
    assert_accessible(phone)
    with while_the_room_is_judged_again(phone):
        button(phone, "Take this room").tap()
    phone.get_by_role("checkbox", name="Ann").check()
    assert_accessible(phone)
    button(phone, "Loot").tap()

    expect(heading(phone, "Over to Ann")).to_be_visible()
    expect(phone.locator(".secret")).to_have_count(0)
    taken = phone.get_by_role("region", name="The room just taken")
    expect(taken.get_by_role("listitem")).to_have_text(["1 red gem", "1 gold", "1 goblin"])
    expect(taken.locator(".ring.corner")).to_have_count(3)
    assert_accessible(phone)
    button(phone, "I am Ann").tap()
    expect(taken).to_have_count(0)
    take_by_hand(phone, key=2, chest=2, goblin=1)
    standings = phone.locator("#round-end tbody tr > *")
    expect(standings).to_have_text(["1. Bob", "2", "1", "2. Ann", "4", "0"])
    assert_accessible(phone)

    phone.locator("#amend-0-summary").tap()
    link(phone, "The haul of round 1").tap()
    number(phone, "Red gem, large").fill("1")
    assert_accessible(phone)
    button(phone, "Save").tap()
    for name in ("Bob", "Ann") * 2:
        button(phone, f"I am {name}").tap()
        take_by_hand(phone)

    phone.get_by_text("Read them from a photo").tap()
    rolled = (cube("chest", 100, 100, face=5), cube("chest", 200, 100, face=2))
    send_photo(phone, posed(monkeypatch, Table(rolled, 300, 200)))
    expect(phone.get_by_text("The chests show 5, 2.")).to_be_visible()
    assert_accessible(phone)
    button(phone, "Finish").tap()
    button(phone, "I am Bob").tap()
    button(phone, "Finish").tap()

    # A red gem at 3, chests of 5 and 2, and the track's first step.
    expect(heading(phone, "Ann wins with 13 points")).to_be_visible()
    assert_accessible(phone)
    for page in ("History", "Players"):
        link(phone, page).tap()
        expect(heading(phone, page)).to_be_visible()
        assert_accessible(phone)
        link(phone, "Go to the game").tap()
    with phone.expect_navigation():
        button(phone, "Rematch").tap()
    button(phone, "I am Ann").tap()
    phone.get_by_label("Kept Quest card").select_option("Rubies")
    expect(number(phone, "Red gem")).to_have_value("3")


STASHES = Table(
    (
        *(cube("gold", x, 100) for x in (100, 133, 166)),
        cube("red_gem", 100, 135),
        cube("key", 700, 100),
        cube("chest", 740, 100, face=4),
        cube("troll", 700, 140),
    ),
    900,
    400,
)


def test_stashes_are_scored_with_no_game(phone, monkeypatch):
    phone.goto("/dungeon/stashes")
    assert_accessible(phone)
    send_photo(phone, posed(monkeypatch, STASHES))
    totals = phone.locator(".score tfoot td")
    expect(totals).to_have_text(["4", "2"])
    expect(link(phone, "Player 1: 4 points, weight 4")).to_be_in_viewport()
    button(phone, "List the cubes").tap()
    button(phone, "Gold 3").tap()
    expect(phone.get_by_role("dialog", name="Gold").locator(".crop")).to_have_count(3)
    phone.keyboard.press("Escape")

    phone.get_by_label("Chest showing 4").check()
    expect(totals).to_have_text(["4", "6"])
    phone.get_by_text("Name and quest").first.tap()
    button(phone, "Red gem: one more").first.tap()
    expect(totals).to_have_text(["5", "6"])
    assert_accessible(phone)

    tap_photo(phone, 100, 100)
    phone.get_by_role("dialog").get_by_role("button", name="Red gem").tap()
    expect(totals).to_have_text(["6", "6"])
    phone.get_by_label("Stash 2").select_option("Player 1")
    expect(totals).to_have_text(["8"])
    phone.reload()
    expect(totals).to_have_text(["8"])


def test_a_game_is_imported_recounted_exported_and_deleted(phone, monkeypatch):
    phone.goto("/games")
    sample = Path(__file__).parents[1] / "formats" / "dungeon-drop-game-v1.json"
    phone.get_by_label("Import a game").set_input_files(sample)
    link(phone, "Check the stashes from a photo").tap()
    expect(phone.get_by_text("Choose a photo")).to_be_visible()
    send_photo(phone, posed(monkeypatch, STASHES))
    zoe, bob = phone.locator("#recount-0"), phone.locator("#recount-1")
    expect(bob).to_contain_text(re.compile(r"Only in the photo\s*1 red gem"))
    assert_accessible(phone)
    button(zoe, "Keep the record").tap()
    expect(zoe).to_contain_text("The record stands")
    button(bob, "Accept the photo").tap()
    expect(bob).to_contain_text("agrees with the record")
    expect(zoe).to_contain_text("The record stands")

    phone.goto("/games")
    assert_accessible(phone)
    phone.get_by_role("link", name="Zoë, Bob").tap()
    link(phone, "Players").tap()
    with phone.expect_download() as download:
        link(phone, "Export").tap()
    assert download.value.path().read_text("utf-8").count("hero_amended") == 2
    button(phone, "Delete").tap()
    button(phone, "Delete it").tap()
    expect(phone.get_by_text("Games are kept here")).to_be_visible()
