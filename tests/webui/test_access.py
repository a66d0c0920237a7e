import re

import ifaddr
import pytest

from scoring.text import LootlensError
from webui.access import from_this_computer
from webui.token import checked_token, kept_token


def every_route(app):
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods):
            yield method, re.sub(r"<[^>]+>", "1", rule.rule)


@pytest.mark.parametrize(
    "headers", [{}, {"Authorization": "Bearer wrong"}, {"Cookie": "lootlens_token=sésame"}]
)
def test_every_route_but_healthz_needs_the_token(app, headers):
    stranger = app.test_client(use_cookies=False)
    let_in = {
        path
        for method, path in every_route(app)
        if stranger.open(path, method=method, headers=headers).status_code != 401
    }
    assert let_in == {"/healthz"}


def test_a_stranger_is_told_how_to_join_and_learns_nothing(app, stranger):
    page = stranger.get("/join?token=wrong", headers={"Accept": "text/html"})
    assert page.status_code == 401
    assert "QR code" in page.text
    assert app.config["TOKEN"] not in page.text
    assert "joining link" in stranger.get("/no-such-page").json["error"]


def test_the_joining_link_swaps_the_token_for_a_cookie(app, stranger):
    answer = stranger.get(f"/join?seat=2&token={app.config['TOKEN']}")
    assert answer.location == "/join?seat=2"
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    assert "SameSite=Lax" in answer.headers["Set-Cookie"]
    assert stranger.get("/join").status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 204),
        ({"Origin": "http://localhost"}, 204),
        ({"Sec-Fetch-Site": "same-origin"}, 204),
        ({"Origin": "http://localhost:9000"}, 403),
        ({"Origin": "http://elsewhere.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_our_own_pages_and_programs_may_write(app, client, headers, status):
    app.add_url_rule("/write", "write", lambda: ("", 204), methods=["POST"])
    assert client.post("/write", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("sender", "ours"),
    [
        ("127.0.0.1", True),
        ("192.168.1.20", True),
        ("fe80::20%wlan0", True),
        ("192.168.1.31", False),
        ("", False),
    ],
)
def test_this_computer_is_told_by_the_connection_alone(app, monkeypatch, sender, ours):
    wifi = [ifaddr.IP(ip, 24, "wlan0") for ip in ("192.168.1.20", ("fe80::20", 0, 2))]
    adapters = [*ifaddr.get_adapters(), ifaddr.Adapter("wlan0", "wlan0", wifi)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    claims = {"Host": "192.168.1.31", "X-Forwarded-For": "127.0.0.1"}
    with app.test_request_context(headers=claims, environ_base={"REMOTE_ADDR": sender}):
        assert from_this_computer() == ours


def test_pages_may_load_nothing_inline_or_from_elsewhere_and_are_not_cached(client):
    headers = client.get("/").headers
    sources = set(re.findall(r" ([^ ;]+)", headers["Content-Security-Policy"].replace("; ", ";")))
    assert sources == {"'none'", "'self'", "data:", "blob:"}
    assert headers["Cache-Control"] == "no-store"


def test_the_token_is_random_and_kept(tmp_path):
    token = kept_token(tmp_path / "a")
    assert len(token) >= 20
    assert kept_token(tmp_path / "a") == token != kept_token(tmp_path / "b")


def test_an_emptied_token_file_does_not_open_the_door(tmp_path):
    (tmp_path / "token").write_text("\n")
    assert len(kept_token(tmp_path)) >= 20


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LootlensError, match="LOOTLENS_HOME"):
        kept_token(tmp_path / "file")


@pytest.mark.parametrize("token", ["", "two words", "clé"])
def test_a_token_that_cannot_travel_is_refused(token):
    with pytest.raises(LootlensError, match="token"):
        checked_token(token)
