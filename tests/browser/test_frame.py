import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_the_phone_is_as_limited_as_a_real_one_and_stays_joined_over_a_restart(phone, server):
    assert phone.evaluate("isSecureContext") is False
    assert phone.url == f"{server.url}/"
    server.restart()
    assert phone.reload().ok


def test_the_language_and_the_theme_can_be_switched(new_phone):
    phone = new_phone(locale="fr-FR")
    phone.goto("/join")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ajouter un téléphone")
    script = "import('/static/js/words.js').then(words => words.kindName('red_gem'))"
    assert phone.evaluate(script) == "Gemme rouge"

    phone.locator(".site-menu summary").tap()
    phone.locator("#switch-theme").tap()
    phone.get_by_role("link", name="English").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Add a phone")
    expect(phone.locator("html")).to_have_css("color-scheme", "dark")


def test_the_french_pages_fit_a_phone(new_phone):
    phone = new_phone(locale="fr-FR")
    for path in ("/", "/dungeon/new", "/splash/new", "/games", "/calibrate", "/profiles"):
        assert phone.goto(path).ok
        assert phone.evaluate("document.documentElement.scrollWidth") == 390, path


def test_a_notch_covers_nothing_on_a_phone_on_its_side(new_phone):
    phone, notch = new_phone(viewport={"width": 844, "height": 390}), 47
    insets = {"insets": {"left": notch, "right": notch}}
    phone.context.new_cdp_session(phone).send("Emulation.setSafeAreaInsetsOverride", insets)
    phone.goto("/splash/new")
    for part in ("header", "main"):
        box = phone.locator(part).bounding_box()
        assert notch <= box["x"] < box["x"] + box["width"] <= 844 - notch


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_frame_is_accessible(new_phone, scheme):
    phone = new_phone(color_scheme=scheme)
    phone.goto("/join")
    assert_accessible(phone)
    phone.goto("/nowhere")
    phone.locator(".site-menu summary").tap()
    assert_accessible(phone)
    phone.context.clear_cookies()
    phone.goto("/")
    expect(phone.get_by_text("needs the joining link")).to_be_visible()
    assert_accessible(phone)
