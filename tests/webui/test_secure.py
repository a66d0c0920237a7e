import html
import re

import pytest

HTTP, HTTPS = "http://192.168.1.20:8765", "https://192.168.1.20:9765"


@pytest.fixture
def onward(app, client):
    """The link that a seated phone is shown, over HTTP."""
    app.config["SECURE_PORT"] = 9765
    client.set_cookie("lootlens_device", "ann", domain="192.168.1.20")
    client.set_cookie("another_apps", "secret", domain="192.168.1.20")
    page = client.get(f"{HTTP}/secure?to=/join?seat=2").text
    return html.unescape(re.search(r'href="(https://[^"]+)"', page)[1])


def cookie(browser, name):
    found = browser.get_cookie(name, domain="192.168.1.20")
    return found and found.value


def test_a_browser_with_no_cookies_there_arrives_with_its_token_and_seat(stranger, onward):
    assert onward.startswith(f"{HTTPS}/")
    page = stranger.get(onward, follow_redirects=True)
    assert (page.status_code, page.request.url) == (200, f"{HTTPS}/join?seat=2")
    assert (cookie(stranger, "lootlens_device"), cookie(stranger, "another_apps")) == ("ann", None)


def test_the_link_gives_the_seat_once(app, stranger, onward):
    stranger.get(onward, follow_redirects=True)
    second = app.test_client()
    assert second.get(onward, follow_redirects=True).status_code == 200
    assert cookie(second, "lootlens_device") != "ann"


def test_another_players_link_takes_no_seat_away(stranger, onward):
    stranger.set_cookie("lootlens_device", "bob", domain="192.168.1.20")
    stranger.get(onward, follow_redirects=True)
    assert cookie(stranger, "lootlens_device") == "bob"


@pytest.mark.parametrize("start", [HTTPS, "http://localhost:8765", "http://127.0.0.1:8765"])
def test_where_the_camera_already_works_there_is_nothing_to_explain(client, start):
    assert client.get(f"{start}/secure?to=/join").location == "/join"


@pytest.mark.parametrize("route", ["/secure", "/secure/arrive"])
@pytest.mark.parametrize("to", ["//far.test", "/\\far.test", "/\t/far.test", "http://far.test", ""])
def test_it_leads_to_no_other_site(client, route, to):
    assert client.get(route, query_string={"to": to}).location == "/"


def test_without_https_it_says_so(client):
    assert "did not start" in client.get(f"{HTTP}/secure").json["error"]
