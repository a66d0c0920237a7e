import re
from io import BytesIO

import pytest
from PIL import Image

from lootlens import samples
from tests.support.boards import DUNGEON, NORTH_ROOM, posed
from webui.scan import SETTINGS_COOKIE


@pytest.fixture
def photographed(client, monkeypatch):
    photo = BytesIO(posed(monkeypatch, DUNGEON)), "table.jpg"
    return client.post("/scan/board/photos", data={"photo": photo}).json["photo"]


def north_room(client, photo):
    choice = {"photo": photo["id"], "revision": 0, "corners": NORTH_ROOM}
    return client.post("/scan/board/verdict", json=choice).json


def test_the_first_screen_offers_the_sample_dungeons(client):
    thumbnails = re.findall(r'<img src="(/samples/[^"]+)"', client.get("/").text)
    assert len(thumbnails) == len(samples.dungeons()) >= 6
    thumbnail = Image.open(BytesIO(client.get(thumbnails[0]).data))
    assert max(thumbnail.size) == samples.THUMBNAIL_PIXELS


@pytest.mark.parametrize("name", ["nothing", "..", "..%5Cpyproject"])
def test_only_a_sample_can_be_asked_for(client, name):
    assert client.get(f"/samples/{name}").status_code == 404
    assert client.post(f"/samples/{name}").status_code == 404


def test_settings_change_the_verdict_and_bad_ones_change_nothing(client, photographed):
    assert client.put("/scan/settings", json={"hearts": " 3 ", "red": "5,0"}).status_code == 204
    assert "whole number" in client.put("/scan/settings", json={"hearts": "2,5"}).json["error"]
    room = north_room(client, photographed)
    assert (room["points"], room["hearts_left"]) == (6, 2)


def test_a_blank_setting_is_asked_about(client):
    assert "missing" in client.put("/scan/settings", json={"hearts": " "}).json["error"]


def test_a_sample_leaves_the_player_s_own_photo_alone(client, photographed):
    page = client.post(f"/samples/{samples.dungeons()[0]}").json["page"]
    assert "Back to my last photo" in client.get(page).text
    assert client.get("/sample/board").json["photo"]["id"] > photographed["id"]
    assert client.get("/scan/board").json["photo"] == photographed


def test_a_spoilt_cookie_gives_the_usual_hero(client, photographed):
    client.set_cookie(SETTINGS_COOKIE, "hearts=0&hints=perhaps")
    assert north_room(client, photographed)["hearts_left"] == 7


def test_each_browser_has_its_own_photo_and_can_delete_it(app, client, photographed):
    other = app.test_client()
    other.environ_base = client.environ_base
    assert other.get("/scan/board").json["photo"] is None
    assert other.get(photographed["url"]).status_code == 404

    assert "Back to my last photo" in client.get("/").text
    client.delete("/scan/photo")
    assert client.get(photographed["url"]).status_code == 404
    assert "Back to my last photo" not in client.get("/").text
