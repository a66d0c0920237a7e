"""Scoring the table as a family does."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.boards import posed
from tests.support.browser import assert_accessible, held_back, tap_photo
from tests.support.stashes import ANN, BOB, CY, chests, seen_from, table_of

SMALL_PHONE = {"width": 390, "height": 664}  # what Safari's bars leave of an iPhone's screen


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def send(page, monkeypatch, table):
    file = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": posed(monkeypatch, table)}
    with page.expect_navigation():
        page.get_by_label("Choose a photo").set_input_files(file)


def assert_in_reach(control):
    """On the screen as it stands, with nothing over it."""
    expect(control).to_be_in_viewport(ratio=1)
    script = """(control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
        return !scrollY && control.contains(onTop);
    }"""
    assert control.evaluate(script)


def test_three_stashes_go_from_photo_to_winner_in_few_taps_with_no_scrolling(
    new_phone, monkeypatch
):
    phone, taps = new_phone(viewport=SMALL_PHONE), []

    def tap(control):
        assert_in_reach(control)
        control.tap()
        taps.append(control)

    phone.goto("/dungeon/stashes")
    assert_accessible(phone)
    with phone.expect_navigation():
        with phone.expect_file_chooser() as chooser:
            tap(phone.locator("label", has_text="Take a photo"))
        jpeg = posed(monkeypatch, table_of(ANN, BOB, CY))
        chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
    expect(phone.locator(".viewer text")).to_have_text(["Player 1", "Player 2", "Player 3"])
    assert_accessible(phone)
    tap(link(phone, "Next: names and gems"))

    expect(phone.get_by_text("Not entered")).to_have_count(3)
    entries = [("Ann", 3, 1, 1), ("Bob", 1, 4, 2), ("Cy", 1, 1, 3)]
    for seat, typed in enumerate(entries):
        for label, value in zip(["Name", "Red gem", "Blue gem", "Clear gem"], typed, strict=True):
            phone.locator(f"#player-{seat}").get_by_label(label, exact=True).first.fill(str(value))
    expect(phone.locator(".total strong")).to_have_text(["10 points", "15 points", "7 points"])
    expect(phone.get_by_text("Not entered")).to_have_count(0)
    assert_accessible(phone)
    phone.evaluate("scrollTo(0, 0)")
    tap(link(phone, "End of the game"))

    for name, faces in [("Ann", [4]), ("Bob", [1]), ("Cy", [6, 5])]:
        for chest, face in enumerate(faces, start=1):
            faces_of = phone.get_by_role("form", name=name).get_by_role(
                "group", name=f"Chest {chest}"
            )
            tap(faces_of.get_by_label(str(face)))
    tap(link(phone, "Show the winner"))
    assert_in_reach(phone.get_by_text("Cy wins with 18 points"))
    expect(phone.locator(".score tfoot td")).to_have_text(["18", "16", "14"])
    expect(phone.locator("#score-1")).to_contain_text("3 blue gems at 4")
    assert len(taps) <= 15 - 2  # The camera takes two more: its shutter, and "Use photo".
    assert_accessible(phone)


def test_a_fix_a_swap_and_a_name_outlive_a_bad_shot_a_retake_and_a_restart(
    phone, server, monkeypatch
):
    table = table_of(ANN, BOB)
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table)
    expect(phone.locator(".viewer text")).to_have_count(2)
    tap_photo(phone, table.cubes[0].x, table.cubes[0].y)
    phone.get_by_role("dialog").get_by_role("button", name="Red gem").tap()
    expect(phone.locator(".stash").first).to_contain_text("3 red gems")
    phone.get_by_text("Change", exact=True).first.tap()
    button(phone, "Swap with Player 2").tap()
    expect(phone.locator(".viewer text")).to_have_text(["Player 2", "Player 1"])

    phone.goto("/dungeon/stashes/players")
    ann = phone.locator("#player-1")
    # The link waits for what was typed while an earlier entry was still on its way.
    with held_back(phone, "**/players/1", lambda: ann.get_by_label("Name").fill("Ann")):
        ann.get_by_label("Red gem", exact=True).first.fill("5")
        link(phone, "End of a round").tap()
    expect(phone.get_by_text("Ann starts")).to_be_visible()

    send(phone, monkeypatch, table_of())
    expect(phone.get_by_text("No cubes were found")).to_be_visible()
    assert_in_reach(button(phone, "Keep the photo before"))
    assert_accessible(phone)
    send(phone, monkeypatch, seen_from(table, 180))
    server.restart()
    phone.goto("/dungeon/stashes/chests")
    send(phone, monkeypatch, chests(6))
    button(phone, "Ann’s rolled chests").tap()
    expect(phone.get_by_role("form", name="Ann")).to_contain_text("24 points")


def test_one_photo_each_and_then_another_game(phone, monkeypatch):
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table_of(ANN))
    send(phone, monkeypatch, table_of(BOB))
    button(phone, "Another player’s stash").tap()
    expect(phone.locator(".stash strong")).to_have_text(["Player 1", "Player 2"])
    expect(phone.locator(".viewer")).to_have_css("overflow", "hidden")  # it has its styles

    send(phone, monkeypatch, table_of(CY))
    button(phone, "A new game: forget the players").tap()
    button(phone.get_by_role("dialog"), "Start afresh").tap()
    expect(phone.locator(".stash strong")).to_have_text(["Player 1"])


def test_drawing_round_cubes_leaves_out_those_alone(phone, monkeypatch):
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table_of(ANN, BOB))
    button(phone, "Outline").tap()
    for corner in (250, 350), (750, 350), (750, 750), (250, 750):
        tap_photo(phone, *corner)
    expect(button(phone, "This is the dungeon")).to_have_count(0)
    button(phone, "Dismiss these").tap()
    expect(phone.locator(".stash strong")).to_have_text(["Player 2"])


def test_an_entry_that_is_not_saved_is_not_left_behind(phone, server, monkeypatch):
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table_of("red_gem red_gem"))
    link(phone, "Players").tap()
    red = phone.get_by_label("Red gem", exact=True).first
    red.fill("2.5")
    link(phone, "End of the game").tap()
    expect(phone.locator(".toast")).to_contain_text("not a whole number")

    server.stop()
    red.fill("4")
    expect(phone.locator(".toast")).to_contain_text("not answering")
    server.start()
    link(phone, "End of the game").tap()
    expect(phone.get_by_text("Player 1 wins with 8 points")).to_be_visible()


def test_a_large_gem_steps_from_the_plain_one_and_half_a_set_holds_nothing_up(phone, monkeypatch):
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table_of("gold red_gem red_gem:large"))
    link(phone, "Players").tap()
    total = phone.locator(".total strong")
    phone.get_by_label("Red gem", exact=True).first.fill("3")
    phone.get_by_text("Sizes, other cubes and sets").tap()
    button(phone, "Red gem, large: one more").tap()
    expect(total).to_have_text("8 points")

    phone.get_by_text("Bonus for set 1").tap()
    button(phone.locator("[data-set]").first, "Gold: one more").tap()
    button(phone, "Red gem, large: one less").tap()
    expect(total).to_have_text("7 points")
    expect(phone.get_by_label("Red gem, large", exact=True)).to_have_value("")
    expect(phone.get_by_text("only once it has both cubes and points")).to_be_visible()
    button(phone, "Points a set: one more").tap()
    expect(total).to_have_text("8 points")


def test_no_french_step_is_broken_within_a_word(new_phone, monkeypatch):
    phone = new_phone(locale="fr-FR", viewport={"width": 320, "height": 568})
    photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": posed(monkeypatch, table_of(ANN))}
    phone.goto("/dungeon/stashes")
    phone.get_by_label("Choisir une photo").set_input_files(photo)
    lines = """(step) => {
        const words = new Range();
        words.selectNodeContents(step);
        return words.getClientRects().length;
    }"""
    assert [link(phone, step).evaluate(lines) for step in ("Réserves", "Joueurs")] == [1, 1]
    assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_initiative_is_asked_for_to_break_a_tie(phone, monkeypatch):
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table_of("gold gold", "gold gold", "key key key"))
    link(phone, "Who starts").tap()
    expect(phone.get_by_role("spinbutton")).to_have_count(2)
    phone.get_by_label("Player 1’s initiative").fill("40")
    phone.get_by_label("Player 2’s initiative").fill("12")
    expect(phone.get_by_text("Player 2 starts")).to_be_visible()
    assert_accessible(phone)
    link(phone, "Who wins").tap()
    expect(phone.get_by_text("Player 1 wins with 2 points")).to_be_visible()


def test_what_is_typed_while_the_page_still_loads_is_saved(phone, monkeypatch):
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table_of("gold gold", "gold gold", "key key key"))
    with held_back(phone, "**/scorecard/typing.js*", link(phone, "Who starts").tap):
        phone.get_by_label("Player 1’s initiative").fill("40")
        phone.get_by_label("Player 2’s initiative").fill("12")
    expect(phone.get_by_text("Player 2 starts")).to_be_visible()


def test_a_link_tapped_while_the_page_still_loads_waits_for_what_was_typed(phone, monkeypatch):
    phone.goto("/dungeon/stashes")
    send(phone, monkeypatch, table_of("red_gem red_gem"))
    with held_back(phone, "**/scorecard/typing.js*", link(phone, "Players").tap):
        phone.get_by_label("Red gem", exact=True).first.fill("4")
        link(phone, "End of the game").tap()
    expect(phone.get_by_text("Player 1 wins with 8 points")).to_be_visible()


def test_the_stashes_of_a_game_are_checked_on_the_same_screens(phone, monkeypatch):
    phone.goto("/games")
    sample = Path(__file__).parents[1] / "formats" / "dungeon-drop-game-v1.json"
    phone.get_by_label("Import a game").set_input_files(sample)
    phone.locator("#check-stashes").tap()
    expect(phone.get_by_text("Take one photo of everyone’s stashes")).to_be_visible()
    send(phone, monkeypatch, table_of("gold gold gold red_gem", "key chest troll"))
    link(phone, "Compare with the record").tap()
    bob = phone.locator("#recount-1")
    expect(bob).to_contain_text("Only in the photo")
    assert_accessible(phone)
    button(bob, "Accept the photo").tap()
    expect(bob).to_contain_text("agrees with the record")
    expect(button(phone.locator("#recount-0"), "Accept the photo")).to_be_visible()
