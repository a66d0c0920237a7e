"""Scoring the table over HTTP, and checking the stashes in a game."""

import html
import re
from collections import Counter
from dataclasses import replace
from io import BytesIO

import pytest

from lootlens.games.log import Games
from lootlens.store.database import Database
from scoring.cubes import Kind
from scoring.dungeon_drop.game.events import HeroAmended
from scoring.dungeon_drop.hero import Wound
from tests.support.boards import posed
from tests.support.dungeon_games import pieces
from tests.support.stashes import ANN, BOB, chests, table_of
from tests.support.tables import cube


class Pages:
    """One phone at the screens under `base`, which posts only what a page offers."""

    def __init__(self, client, monkeypatch, base="/dungeon/stashes"):
        self.client, self.monkeypatch, self.base = client, monkeypatch, base

    def html(self, page=""):
        answer = self.client.get(self.base + page, follow_redirects=True)
        assert answer.status_code == 200
        return answer.text

    def words(self, page=""):
        main = self.html(page).partition("<main")[2]
        return html.unescape(" ".join(re.sub(r"<[^>]*>", " ", main).split()))

    def post(self, path, fields=()):
        return self.client.post(self.base + path, data=dict(fields))

    def send(self, photo, page=""):
        jpeg = photo if isinstance(photo, bytes) else posed(self.monkeypatch, photo)
        assert self.post(f"{page}/photos", {"photo": (BytesIO(jpeg), "a.jpg")}).status_code == 200

    def press(self, label, page="", nth=0):
        """Send the form of a button, as a browser would."""
        forms = re.findall(r'<form[^>]* action="([^"]*)"(.*?)</form>', self.html(page), re.DOTALL)
        action, form, button = [
            (action, form, dict(re.findall(r'(\w+)="([^"]*)"', attributes)))
            for action, form in forms
            for attributes in re.findall(f"<button([^>]*)>{label}<", form)
        ][nth]
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
        fields[button.get("name", "pressed")] = button.get("value", "")
        return lambda: self.client.post(button.get("formaction", action), data=fields)

    def tap(self, *button, **options):
        assert self.press(*button, **options)().status_code == 303

    def fix(self, place, **correction):
        """Correct the cube nearest to a place in the photo."""
        url = re.search(r'data-board="([^"]*)"', self.html())[1]
        board = self.client.get(url).json
        at = min(board["cubes"], key=lambda each: abs(complex(each["x"], each["y"]) - place))["id"]
        seen = {"photo": board["photo"]["id"], "revision": board["photo"]["revision"]}
        correction |= {"cubes": [at]} if correction["type"] == "dismiss" else {"cube": at}
        assert (
            self.client.post(
                f"{url}/corrections", json=seen | {"correction": correction}
            ).status_code
            == 200
        )

    def totals(self):
        found = re.findall(
            r"(-?\d+) points? (?:\+ \d chests? )?Weight (\d+)", self.words("/players")
        )
        return [(int(points), int(weight)) for points, weight in found]


@pytest.fixture
def pages(client, monkeypatch):
    return Pages(client, monkeypatch)


@pytest.fixture
def photos(real_photos):
    folder = real_photos.parent / "failing" / "stashes"
    return {file.stem: file.read_bytes() for file in folder.glob("*.jpg")}


def test_a_real_stash_and_then_its_rolled_chests(pages, photos):
    pages.send(photos["one-stash"])
    pages.post("/players/0", {"pays-red_gem": 3})
    assert pages.totals() == [(13, 13)]
    pages.send(photos["its-rolled-chests"], "/chests")
    assert pages.totals() == [(20, 13)]
    assert "Player 1 wins with 20 points" in pages.words("/end")


def test_real_retakes_keep_owners_quests_and_fixes(pages, photos):
    pages.send(photos["two-stashes"])
    pages.post("/players/0", {"name": "Ann", "pays-red_gem": 3})
    pages.post("/players/1", {"name": "Bob", "pays-blue_gem": 2, "pays-clear_gem": 0})
    pages.fix(236 + 336j, type="name", kind="red_gem")
    pages.fix(1116 + 415j, type="dismiss")
    assert pages.totals() == [(14, 6), (7, 7)]
    pages.send(photos["two-stashes-rolled"], "/chests")
    assert pages.totals() == [(15, 6), (12, 7)]
    pages.send(photos["two-stashes-turned"])
    assert pages.totals() == [(15, 6), (12, 7)]
    assert "Ann wins with 15 points" in pages.words("/end")


def test_a_real_spread_out_stash_is_one(pages, photos):
    pages.send(photos["spread-out"])
    assert len(pages.totals()) == 1
    assert "nobody’s." not in pages.words("/players")


@pytest.mark.parametrize("page", ["/players", "/chests", "/winner"])
def test_points_never_show_without_what_they_rest_on(pages, page):
    table = table_of(ANN, BOB)
    pages.send(replace(table, cubes=(*table.cubes, cube("key", 1800, 1800))))
    pages.post("/players/1", {"pays-clear_gem": 0})
    said = pages.words(page)
    assert re.findall(r"so 1 point: ([^.]*)\.", said) == ["red gem", "blue gem"]
    assert "1 cube is nobody’s" in said


def test_owners_are_swapped_joined_and_parted_without_losing_a_quest(pages):
    pages.send(table_of(ANN, BOB))
    pages.post("/players/0", {"name": "Ann", "pays-red_gem": 3, "pays-blue_gem": 0})
    pages.post("/players/1", {"name": "Bob", "pays-red_gem": 10})
    swap = pages.press("Swap with Bob")
    swap(), swap()
    assert pages.totals() == [(2, 7), (24, 6)]
    pages.tap("Give to Bob")
    assert pages.totals() == [(0, 0), (29, 13)]
    assert "Ann’s stash was not found" in pages.words()
    pages.tap("Give to Ann")
    assert pages.totals() == [(10, 6), (5, 7)]
    pages.tap("It is two stashes")
    assert len(pages.totals()) == 3


def test_a_player_with_no_cubes_starts(pages):
    pages.send(table_of(ANN, BOB))
    pages.tap("Add a player who has no cubes", "/players")
    assert "Player 3 starts" in pages.words("/round")
    pages.post("/players/2/remove")
    assert "Player 1 starts" in pages.words("/round")
    assert "initiative" not in pages.words("/round")


def test_chests_sent_from_the_first_screen_are_asked_about(pages):
    pages.send(table_of(ANN))
    pages.send(chests(5))
    assert "The last photo is not counted yet" in pages.words("/players")
    pages.tap("Player 1’s rolled chests")
    assert pages.totals() == [(11, 6)]


@pytest.mark.parametrize("page", ["", "/players", "/round", "/chests", "/winner"])
def test_nameless_players_and_their_gems_are_in_french_too(pages, page):
    pages.send(table_of(ANN, BOB))
    pages.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert "Joueur 1" in pages.html(page)
    assert not re.search(r"Player \d|red gem", pages.html(page))


def test_a_name_is_not_taken_twice(pages):
    pages.send(table_of(ANN, BOB))
    assert pages.post("/players/0", {"name": "Zoë"}).status_code == 303
    assert pages.post("/players/0", {"name": "zoë"}).status_code == 303
    assert "Two players" in pages.post("/players/1", {"name": "Zoe\u0308"}).json["error"]


def test_the_end_of_the_game_shows_the_rolls_that_it_will_count(pages):
    pages.send(table_of(ANN))
    pages.post("/players/0/rolls", {"player-0-roll-0": 6})
    page = re.search(f'href="{pages.base}([^"]*)">End of the game', pages.html("/players"))[1]
    assert re.findall(r'value="(\d)" checked', pages.html(page)) == ["6"]


def test_a_scorecard_with_a_wrong_digit_opens_or_is_called_damaged(pages):
    pages.send(table_of("gold key chest", "gold red_gem"))
    pages.post("/players/0/rolls", {"player-0-roll-0": 4})
    with Database.at_home() as database:
        with database.reading() as sql:
            (body,) = sql.execute("SELECT body FROM scorecards").fetchone()
        called_damaged = 0
        for number in re.finditer(r"(?<=[\[:,])\d(?=[,\]}])", body):
            with database.writing() as sql:
                spoilt = f"{body[: number.start()]}9{body[number.end() :]}"
                sql.execute("UPDATE scorecards SET body = ?", (spoilt,))
            called_damaged += "is damaged" in pages.html()
            pages.html("/winner")
    assert called_damaged >= 5  # one for each cube's id, at the least


def test_a_name_stays_text(pages):
    pages.send(table_of(ANN, BOB))
    pages.post("/players/0", {"name": "<b>'\"%(x)s{{1}}"})
    for page in ("", "/players", "/round", "/chests", "/winner"):
        assert "&lt;b&gt;&#39;&#34;%(x)s{{1}}" in pages.html(page)
        assert "<b>" not in pages.html(page)


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("/players/0", {"name": "x" * 25}, "at most 24"),
        ("/players/0", {"pays-red_gem": "many"}, "red gem"),
        ("/players/0", {"bonus": 1000}, "-999 to 999"),
        ("/players/3", {}, "no longer at the table"),
        ("/players/0/rolls", {"player-0-roll-0": 7}, "1 to 6"),
        ("/players/0/initiative/winner", {"initiative": -1}, "0 to 999"),
        ("/1-0/give", {"to": 9}, "no longer at the table"),
        ("/7-7/split", {}, "have changed"),
        ("/photos/1/answer", {"answer": "nothing"}, "has changed"),
        ("/photos/1/take-back", {}, "has changed"),
        ("/photos", {"photo": (BytesIO(b"words"), "a.jpg")}, ""),
    ],
)
def test_bad_input_is_refused_and_loses_nothing(pages, path, fields, cause):
    pages.send(table_of(ANN, BOB))
    before = pages.html("/players")
    refusal = pages.post(path, fields)
    assert (refusal.status_code, cause in refusal.json["error"]) == (400, True)
    assert pages.html("/players") == before


def test_each_phone_has_its_own_scorecard_until_it_starts_afresh(app, pages, monkeypatch):
    pages.send(table_of(ANN, BOB))
    other = app.test_client()
    other.environ_base = pages.client.environ_base
    assert other.get("/dungeon/stashes/photos/1/board").status_code == 404
    pages.tap("Score another game")
    assert "Take one photo of everyone’s stashes" in pages.words("/winner")


@pytest.fixture
def in_game(client, monkeypatch):
    """Ann has a troll on her hearts and a goblin beside her card."""
    made = client.post("/dungeon/new", data={"player-0": "Ann", "player-1": "Bob", "first": 0})
    game_id = made.location.split("/")[2]
    with Database.at_home() as database:
        games = Games(database)
        game = games.load_any(game_id)
        ann = HeroAmended(0, pieces("gold red_gem"), (Wound(Kind.TROLL, 2),), (Kind.GOBLIN,))
        bob = HeroAmended(1, pieces("key key"))
        games.add(game, ann, bob, after=game.revision, device=game.host)
        pages = Pages(client, monkeypatch, f"/dungeon/{game_id}/stashes")
        pages.hero = lambda seat: games.load_any(game_id).state.players[seat].hero
        yield pages


def test_accepting_a_photo_mends_the_treasure_and_keeps_the_monsters(in_game):
    in_game.send(table_of("key key", "gold gold red_gem:large goblin"))
    said = in_game.words("/record")
    assert re.search("Ann .* Only in the photo 1 gold .* Bob .* agrees with the record", said)
    assert "Large in the photo, small in the record: 1 red gem" in said
    in_game.tap("Accept the photo", "/record")
    ann = in_game.hero(0)
    assert Counter(ann.pieces) == Counter(pieces("gold gold red_gem:large troll goblin"))
    assert ann.wounds == (Wound(Kind.TROLL, 2),)


def test_a_player_recounts_for_another_and_an_onlooker_cannot(app, in_game, monkeypatch):
    game = in_game.base.replace("dungeon", "games").removesuffix("/stashes")
    bob = Pages(app.test_client(), monkeypatch, in_game.base)
    bob.client.environ_base = in_game.client.environ_base
    assert bob.client.get(bob.base).status_code == 403
    bob.client.post(f"{game}/seats/1/take")
    bob.send(table_of("gold gold red_gem"))
    bob.tap("Accept the photo", "/record")
    assert "Bob recounted for Ann" in bob.client.get(f"{game}/history").text


def test_a_stash_that_is_not_found_is_said_and_can_follow(in_game):
    in_game.send(table_of("gold red_gem"))
    assert "Bob’s stash was not found" in in_game.words("/record")
    in_game.send(table_of("key key"))
    in_game.tap("Bob’s stash")
    assert in_game.words("/record").count("agrees with the record") == 2


def test_a_photo_that_was_fixed_since_is_not_accepted_unseen(in_game):
    in_game.send(table_of("gold gold red_gem"))
    accept = in_game.press("Accept the photo", "/record")
    in_game.fix(500 + 500j, type="name", kind="dragon")
    assert accept().status_code == 409
    assert in_game.hero(0).weight == 2


@pytest.mark.parametrize(
    ("monsters", "warning"),
    [("goblin goblin", "changes the hearts left"), ("dragon", "too few hearts")],
)
def test_a_recount_says_what_it_does_to_the_hearts(in_game, monsters, warning):
    in_game.send(table_of(f"gold red_gem {monsters}"))
    assert warning in in_game.words("/record")
