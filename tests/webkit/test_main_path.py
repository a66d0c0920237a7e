"""From the first screen to the score sheet, in WebKit."""

from dataclasses import replace
from urllib.parse import urljoin

import pytest
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from lootlens import samples
from tests.support.boards import DUNGEON, posed
from tests.support.tables import cube

PATIENCE_SECONDS = 60
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
FILTERED_SHAPES = """return [...document.querySelectorAll("svg *")]
    .filter((shape) => getComputedStyle(shape).filter.match(/^(?!none|url)/))
    .map((shape) => shape.outerHTML)"""


class Phone:
    def __init__(self, browser):
        self.browser = browser
        self._wait = WebDriverWait(browser, PATIENCE_SECONDS, 0.2, NOT_YET)

    def go(self, path):
        self.browser.get(urljoin(self.browser.current_url, path))

    def find(self, selector, by=By.CSS_SELECTOR):
        return self._wait.until(lambda browser: browser.find_elements(by, selector), selector)

    def see(self, words):
        self._wait.until(lambda _: words in self.find("body")[0].text, words)

    def tap(self, name):
        def tapped(browser):
            path = f"//*[self::button or self::a][normalize-space()='{name}'][not(@disabled)]"
            for button in browser.find_elements(By.XPATH, path):
                if button.is_displayed():
                    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
                    button.click()
                    return True
            return False

        self._wait.until(tapped, name)

    def type(self, field, words):
        def typed(_):
            [box] = self.find(f"input[name='{field}']")
            box.clear()
            box.send_keys(words)
            return True

        self._wait.until(typed, field)

    def choose_photo(self, path):
        self.find("input[type=file]:not([capture])")[0].send_keys(str(path))

    def assert_styled_for_safari(self, picture):
        """A held finger selects nothing in `picture`, and no shape needs a CSS filter."""
        assert self.find(picture)[0].value_of_css_property("-webkit-user-select") == "none"
        assert self.browser.execute_script(FILTERED_SHAPES) == []


@pytest.fixture
def phone(joined):
    return Phone(joined)


def test_a_photo_shows_its_cubes_and_rooms(phone):
    phone.choose_photo(samples.FOLDER / "oak-table.jpg")
    assert len(phone.find(".room")) == 3
    assert len(phone.find(".viewer .cube")) > 40
    assert phone.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    phone.assert_styled_for_safari(".viewer")


def test_two_players_pass_a_phone_from_the_set_up_to_the_score_sheet(phone, monkeypatch, tmp_path):
    loot = cube("key", 520, 320), cube("chest", 700, 230)  # in the room with the red gem
    photo = tmp_path / "table.jpg"
    photo.write_bytes(posed(monkeypatch, replace(DUNGEON, cubes=(*DUNGEON.cubes, *loot))))
    phone.go("/dungeon/new")
    phone.type("player-0", "Ann")
    phone.type("player-1", "Bob")
    phone.tap("Start the game")

    quests = {"Ann": ("seat-0-pays-red_gem", "3"), "Bob": ("seat-1-pays-blue_gem", "30")}
    for name in ("Ann", "Bob", "Bob", "Ann", "Bob", "Ann"):
        phone.find("#first-photo")
        phone.choose_photo(photo)
        phone.tap(f"I am {name}")
        if name in quests:
            phone.type(*quests.pop(name))
            phone.tap("Show my hints")
        phone.tap("Take this room")
        phone.see(f"{name} takes")
    phone.tap("Let the app roll")
    phone.see("Bob wins with 90 points")


def test_a_frog_is_offered_its_pads(phone):
    phone.go("/splash/new")
    phone.tap("Start the game")
    phone.tap("Roll the die")
    phone.see("tap a lit pad")
    phone.assert_styled_for_safari("#shore")
