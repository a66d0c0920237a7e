"""From the first screen to the score sheet, in WebKit."""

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

PATIENCE_SECONDS = 60
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)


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
        [box] = self.find(f"input[name='{field}']")
        box.clear()
        box.send_keys(words)

    def choose_photo(self, sample):
        chooser = self.find("input[type=file]:not([capture])")[0]
        chooser.send_keys(str(samples.FOLDER / f"{sample}.jpg"))


@pytest.fixture
def phone(joined):
    return Phone(joined)


def test_a_photo_shows_its_cubes_and_rooms(phone):
    phone.choose_photo("oak-table")
    assert len(phone.find(".room")) == 3
    assert len(phone.find(".viewer .cube")) > 40
    assert phone.browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_two_players_pass_a_phone_from_the_set_up_to_the_score_sheet(phone):
    phone.go("/dungeon/new")
    phone.type("player-0", "Ann")
    phone.type("player-1", "Bob")
    phone.tap("Start the game")
    for name, initiative in (("Ann", "12"), ("Bob", "7")):
        phone.tap(f"I am {name}")
        phone.type("initiative", initiative)
        phone.tap("Ready")

    phone.see("Your turn, Bob")
    phone.choose_photo("oak-table")
    phone.tap("Take this room")
    phone.see("Over to Ann")
