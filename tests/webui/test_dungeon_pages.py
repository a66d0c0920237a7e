"""A game of Dungeon Drop over HTTP, as several phones play it."""

import json
import re
from io import BytesIO

import pytest

from lootlens.games.log import Games
from lootlens.store.database import Database
from scoring.cubes import Kind, Size, Table
from scoring.dungeon_drop.game.events import Ability, Setup
from scoring.dungeon_drop.hero import Wound
from scoring.dungeon_drop.house_rules import HouseRules, Walls
from scoring.dungeon_drop.quest import Quest, Reward, SetBonus
from tests.support.boards import DUNGEON, NORTH_ROOM, SPOILT_ROOM, posed
from tests.support.dungeon_games import pieces
from tests.support.tables import cube


class Phone:
    """One browser at one game."""

    def __init__(self, app, game_id=None):
        self.app, self.game_id = app, game_id
        self.client = app.test_client()
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {app.config['TOKEN']}"

    @classmethod
    def hosting(cls, app, **fields):
        phone = cls(app)
        names = {"player-0": "Ann", "player-1": "Bob"}
        made = phone.client.post("/dungeon/new", data=names | fields)
        phone.game_id = made.location.split("/")[2]
        return phone

    def another(self, seat=None):
        phone = Phone(self.app, self.game_id)
        if seat is not None:
            assert phone.post(f"/games/*/seats/{seat}/take").status_code == 303
        return phone

    @property
    def game(self):
        with Database.at_home() as database:
            return Games(database).load_any(self.game_id)

    def hero(self, seat):
        return self.game.state.players[seat].hero

    def get(self, path):
        return self.client.get(path.replace("*", self.game_id))

    def post(self, path, fields=(), **options):
        if not options:
            options = {"data": {"after": self.game.revision} | dict(fields)}
        return self.client.post(path.replace("*", self.game_id), **options)

    def enter_cards(self, seat, fields=()):
        cards = {"initiative": seat + 1, "health": 8, "pays-red_gem": 1} | dict(fields)
        return self.post(f"/dungeon/*/{seat}/cards", cards)

    def loot(self, seat, **counts):
        haul = {f"haul-{name}": count for name, count in counts.items()}
        return self.post(f"/dungeon/*/{seat}/by-hand", haul)

    def send_photo(self, board, jpeg):
        return self.post(f"{board}/photos", data={"photo": (BytesIO(jpeg), "table.jpg")})

    def take_room(self, seat, photo, corners, **fields):
        choice = {"photo": photo["id"], "revision": photo["revision"], "corners": corners}
        return self.post(f"/dungeon/*/{seat}/room", {"choice": json.dumps(choice)} | fields)


def seated(app, anns_quest=(), **setup):
    """The host's screen, and Ann's and Bob's phones, ready for Ann's first turn."""
    host = Phone.hosting(app, **setup)
    ann, bob = host.another(0), host.another(1)
    ann.enter_cards(0, anns_quest)
    bob.enter_cards(1)
    return host, ann, bob


@pytest.fixture
def table(app):
    return seated(app)


def words(response):
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


def test_the_set_up_takes_what_people_type(app):
    typed = {"player-0": "  Zoë ", "player-3": "Di", "walls": "Centres", "advanced": "on"}
    host = Phone.hosting(app, **typed, track="1, 3  6;10")
    rules = HouseRules(Walls.CENTRES)
    assert host.game.setup == Setup(("Zoë", "Bob", "Di"), rules, True, (1, 3, 6, 10))


def test_a_whole_quest_is_entered_kept_and_offered_next_time(app):
    quest = {"pays-red_gem": " 2,0", "pays-red_gem-large": 5, "pays-goblin": 1}
    sets = {"set-0-points": "", "set-1-key": 2, "set-1-gold": 1, "set-1-points": 4}
    host = Phone.hosting(app)
    host.enter_cards(0, quest | sets | {"keep-quest": "Rubies", "keep-race": "Elf"})
    rewards = (Reward(Kind.RED_GEM, 2), Reward(Kind.RED_GEM, 5, Size.LARGE), Reward(Kind.GOBLIN, 1))
    assert host.hero(0).quest == Quest(rewards, (SetBonus((Kind.GOLD, Kind.KEY, Kind.KEY), 4),))

    host.post("/games/*/seats/1/uncover")
    assert "Rubies" not in host.get("/dungeon/*").text + host.get("/dungeon/cards").text
    again = host.client.post("/dungeon/new", data={"player-0": "Ann", "player-1": "Bob"})
    host.game_id = again.location.split("/")[2]
    host.post("/games/*/seats/0/uncover")
    offered = re.search(r"data-fill='([^']*)'>Rubies", host.get("/dungeon/*").text)
    host.enter_cards(0, {"set-1-points": ""} | json.loads(offered[1]))
    assert host.hero(0).quest == Quest(rewards, (SetBonus((Kind.GOLD, Kind.KEY, Kind.KEY), 4),))


def test_a_room_from_a_photo_is_looted_once(app, monkeypatch):
    _, ann, bob = seated(app, advanced="on")
    photo = ann.send_photo("/dungeon/*/board", posed(monkeypatch, DUNGEON)).json["photo"]
    assert "pillar" in ann.take_room(0, photo, SPOILT_ROOM).json["error"]
    assert bob.take_room(0, photo, NORTH_ROOM).status_code == 403

    turn = {"after": ann.game.revision, "ability": "race", "pawn-1": "on"}
    assert [ann.take_room(0, photo, NORTH_ROOM, **turn).status_code for _ in "12"] == [303, 409]
    (played,) = ann.game.state.turns
    assert played.loot.haul == pieces("red_gem gold goblin")
    assert (played.loot.ability, played.loot.pawns) == (Ability.RACE, (1,))

    assert bob.get("/dungeon/*/board").json["photo"] is None
    bob.post("/games/*/undo")
    assert ann.get("/dungeon/*/board").json["photo"] == photo


def test_a_referee_only_player_is_sent_no_rooms(table, monkeypatch):
    _, ann, _ = table
    assert ann.send_photo("/dungeon/*/board", posed(monkeypatch, DUNGEON)).json["best"]
    ann.post("/dungeon/*/0/help", {"help": "referee"})
    board = ann.get("/dungeon/*/board").json
    assert board["judged"]
    assert board["best"] == ann.get("/dungeon/*/board/rooms").json == []


def test_nothing_sent_to_others_depends_on_a_players_quest(app, monkeypatch):
    jpeg = posed(monkeypatch, DUNGEON)
    paths = [
        re.sub(r"<int:\w+>", "0", rule.rule).replace("<game_id>", "*")
        for rule in app.url_map.iter_rules()
        if "<game_id>" in rule.rule and "GET" in rule.methods and "export" not in rule.rule
    ]

    def seen(quest, bonus):
        host, ann, bob = seated(app, quest)
        screens = {"ann": ann, "bob": bob, "host": host, "stranger": host.another()}
        answers = {name: [] for name in screens}

        def look():
            for name, phone in screens.items():
                for answer in (phone.get(path).text.replace(host.game_id, "") for path in paths):
                    # The game's id is in its QR code, and photos are numbered across games.
                    answers[name].append(re.sub(photo_ids, "", answer))

        photo = ann.send_photo("/dungeon/*/board", jpeg).json["photo"]
        photo_ids = rf'<figure[\s\S]*</figure>|(photo="|photos/|"photo":{{"id":){photo["id"]}'
        look()
        ann.take_room(0, photo, NORTH_ROOM)
        for _ in range(5):
            seat = host.game.to_move
            (ann, bob)[seat].loot(seat)
        ann.post("/dungeon/*/0/finish", {"bonus": bonus})
        assert host.game.state.waiting_for == (1,)
        look()
        return answers

    rubies = seen({"pays-red_gem": 9, "keep-quest": "Rubies"}, bonus=3)
    sapphires = seen({"pays-blue_gem": 7, "set-0-key": 1, "set-0-points": 5}, bonus=0)
    assert rubies.pop("ann") != sapphires.pop("ann")
    assert rubies == sapphires


def test_a_passed_phone_shows_a_quest_only_while_it_is_uncovered(app):
    host = Phone.hosting(app)
    host.enter_cards(0, {"pays-red_gem": 77})
    host.enter_cards(1)

    def shown():
        pages = ("/dungeon/*", "/games/*/history", "/dungeon/*/0/amend-cards")
        return [
            bool(re.search(r'77 per red gem|value="77"', host.get(page).text)) for page in pages
        ]

    assert "Over to Ann" in words(host.get("/dungeon/*"))
    assert not any(shown())
    host.post("/games/*/seats/0/uncover")
    assert all(shown())
    host.loot(0)
    assert not any(shown())


def test_only_the_host_exports_a_running_game_and_it_can_be_imported(table):
    host, ann, _ = table
    assert ann.get("/games/*/export").status_code == 403
    upload = {"game": (BytesIO(host.get("/games/*/export").data), "game.json")}
    copy = Phone(host.app, ann.post("/games/import", data=upload).location.split("/")[2])
    assert copy.game.state == host.game.state
    assert copy.game_id != host.game_id


def test_only_the_servers_own_browser_can_take_over_as_host(table):
    _, ann, _ = table
    from_phone = {"base_url": "http://localhost", "environ_base": {"REMOTE_ADDR": "192.0.2.7"}}
    assert ann.post("/games/*/host", **from_phone).status_code == 403
    assert ann.post("/games/*/host").status_code == 303
    assert ann.get("/games/*/export").status_code == 200


def test_deleting_a_game_deletes_its_photos(table, monkeypatch):
    host, ann, _ = table
    for board in ("board", "stashes/board", "0/chests"):
        assert ann.send_photo(f"/dungeon/*/{board}", posed(monkeypatch, DUNGEON)).json["photo"]
    host.post("/games/*/delete")
    assert "no such game" in ann.get("/games/*/changes").json["error"]
    with Database.at_home() as database, database.reading() as sql:
        assert sql.execute("SELECT count(*) FROM pictures").fetchone()[0] == 0


def test_a_haul_and_a_hero_are_amended(table):
    _, ann, _ = table
    ann.loot(0, gold=2, goblin=1)
    ann.post("/dungeon/*/turns/0", {"haul-blue_gem-large": 1, "haul-troll": 1})
    assert (ann.hero(0).stash, ann.hero(0).hearts) == (pieces("blue_gem:large"), 6)
    held = {"stash-key": 1, "wounds-dragon": 1, "wounds-shielded": 1, "beside-troll": 1}
    ann.post("/dungeon/*/0/hero", held)
    hero = ann.hero(0)
    assert (hero.wounds, hero.weight, hero.open_points) == ((Wound(Kind.DRAGON, 7),), 1, 10)


@pytest.fixture
def ann_with_six_chests(table):
    _, ann, bob = table
    ann.loot(0, key=6, chest=6)
    for _ in range(5):
        seat = ann.game.to_move
        (ann, bob)[seat].loot(seat)
    return ann


def test_a_form_with_more_rolls_than_chests_is_stale(ann_with_six_chests):
    rolls = {f"roll-{chest}": 6 for chest in range(7)}
    assert ann_with_six_chests.post("/dungeon/*/0/finish", rolls).status_code == 409


def test_undo_gives_no_new_chest_roll(ann_with_six_chests):
    ann = ann_with_six_chests
    rolls = set()
    for _ in range(3):
        ann.post("/dungeon/*/0/finish", {"dice": "app"})
        rolls.add(ann.game.state.players[0].rolls)
        ann.post("/games/*/undo")
    assert [len(roll) for roll in rolls] == [6]


@pytest.mark.parametrize(
    ("path", "fields", "status", "reason"),
    [
        ("/dungeon/new", {"player-0": "Solo"}, 400, "2 to 4"),
        ("/dungeon/*/0/by-hand", {"haul-gold": "two"}, 400, "not a whole number"),
        ("/dungeon/*/0/by-hand", {"haul-gold": "999999999"}, 400, "from 0 to 200"),
        ("/dungeon/*/0/by-hand", {"haul-dragon": 1}, 400, "takes a shield"),
        ("/dungeon/*/0/by-hand", {"haul-troll": 1, "shields": 1}, 400, "held before"),
        ("/dungeon/*/0/by-hand", {"ability": "magic"}, 400, "not known"),
        ("/dungeon/*/0/by-hand", {"after": 1}, 409, "moved on"),
        ("/dungeon/*/0/by-hand", {"after": ""}, 400, "not a whole number"),
        ("/dungeon/*/1/by-hand", {}, 403, "Only Bob"),
        ("/dungeon/*/9/by-hand", {}, 400, "no such seat"),
        ("/dungeon/*/0/room", {"choice": '{"photo": 1}'}, 400, "missing"),
        ("/dungeon/*/0/cards", {"initiative": 5, "health": 8}, 400, "already entered"),
        ("/dungeon/*/0/amend-cards", {"health": 8}, 400, "Initiative: enter a number"),
        ("/dungeon/*/0/hero", {"wounds-goblin": 1, "wounds-shielded": 1}, 400, "at least 1 heart"),
        ("/dungeon/*/0/finish", {}, 400, "after the third round"),
        ("/dungeon/*/stashes/0", {"photo": 1, "corrections": 0}, 409, "photo has changed"),
        ("/games/*/seats/1/take", {}, 403, "another phone"),
        ("/games/*/seats/1/uncover", {}, 403, "Only Bob"),
        (f"/games/*/seats/{10**30}/free", {}, 400, "no such seat"),
        ("/games/*/delete", {}, 403, "Only the host"),
        ("/games/import", {}, 400, "No file arrived"),
    ],
)
def test_a_bad_move_is_refused_in_words_and_changes_nothing(table, path, fields, status, reason):
    _, ann, _ = table
    before = ann.game
    refusal = ann.post(path, fields)
    assert refusal.status_code == status
    assert reason in refusal.json["error"]
    assert ann.game == before


def test_names_stay_text(app):
    name = "<b>'\"%(x)s{{1}}"
    host = Phone.hosting(app, **{"player-0": name})
    host.enter_cards(0, {"keep-race": name})
    for page in ("/games", "/games/*/players", "/games/*/history", "/dungeon/*", "/dungeon/cards"):
        html = host.get(page).text
        assert "&lt;b&gt;&#39;&#34;%(x)s{{1}}" in html
        assert "<b>" not in html


def test_a_player_accepts_the_photo_of_anothers_stash(table, monkeypatch):
    _, ann, bob = table
    ann.loot(0, key=2)
    bob.loot(1, gold=1)
    stashes = (cube("gold", 100, 100), cube("gold", 135, 100), cube("key", 700, 100))
    jpeg = posed(monkeypatch, Table((*stashes, cube("key", 735, 100)), 900, 300))
    photo = ann.send_photo("/dungeon/*/stashes/board", jpeg).json["photo"]
    page = words(ann.get("/dungeon/*/stashes"))
    assert re.search("Ann .* agrees with the record.* Bob .* Only in the photo 1 gold", page)

    ann.post("/dungeon/*/stashes/1", {"photo": photo["id"], "corrections": photo["revision"]})
    assert bob.hero(1).stash == pieces("gold gold")
    assert "Ann recounted for Bob" in words(bob.get("/games/*/history"))


@pytest.mark.parametrize(
    ("monster", "warning"), [("goblin", "changes the hearts left"), ("dragon", "too few hearts")]
)
def test_a_recount_says_what_it_does_to_the_hearts(table, monkeypatch, monster, warning):
    _, ann, _ = table
    ann.loot(0, key=1, goblin=2)
    cubes = (cube("key", 100, 100), *(cube(monster, 140 + 50 * n, 100) for n in range(3)))
    ann.send_photo("/dungeon/*/stashes/board", posed(monkeypatch, Table(cubes, 900, 300)))
    assert warning in words(ann.get("/dungeon/*/stashes"))


def test_the_first_screen_leads_back_to_an_unfinished_game(table):
    _, ann, _ = table
    assert "Carry on with the game of Ann, Bob" in words(ann.get("/"))


def test_a_heap_is_to_be_spread_out(client, monkeypatch):
    heap = posed(monkeypatch, Table((cube("gold", 100, 100), cube("key", 108, 104)), 300, 200))
    client.post("/dungeon/stashes/board/photos", data={"photo": (BytesIO(heap), "heap.jpg")})
    assert "Spread the heap out" in client.get("/dungeon/stashes").text


def test_a_pillar_in_a_stash_is_pointed_out(client, monkeypatch):
    stash = posed(monkeypatch, Table((cube("gold", 100, 100), cube("pillar", 150, 100)), 300, 200))
    client.post("/dungeon/stashes/board/photos", data={"photo": (BytesIO(stash), "stash.jpg")})
    assert "1 cube was read as a pillar" in client.get("/dungeon/stashes").text
