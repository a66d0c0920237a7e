"""Safari's engine, as Debian builds it: `apt-get install webkit2gtk-driver xvfb`."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from tests.support.server import LoopbackServer


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("install webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture(scope="module")
def webkit(display):
    settings = {"DISPLAY": display, "LANGUAGE": "en", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = Service(shutil.which("WebKitWebDriver"), env=os.environ | settings)
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
        browser.set_window_size(420, 900)
        yield browser


@pytest.fixture
def joined(webkit, home):
    """WebKit on the first screen. It cannot map a made-up host name, so it uses the address."""
    server = LoopbackServer(home)
    server.start()
    webkit.get(f"http://127.0.0.1:{server.port}/?token={server.token}")
    yield webkit
    webkit.get("about:blank")
    server.stop()
