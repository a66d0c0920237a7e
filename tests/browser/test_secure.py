import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import assert_accessible
from tests.support.server import go_secure

HAS_CAMERA = "'mediaDevices' in navigator"


def test_a_phone_gains_its_camera_and_keeps_its_cookies(new_phone, server):
    phone = new_phone(ignore_https_errors=True)
    phone.goto("/secure?to=/join")
    before = phone.context.cookies()
    assert not phone.evaluate(HAS_CAMERA)
    assert_accessible(phone)

    phone.context.clear_cookies()  # as if it kept those of each address apart
    go_secure(phone)
    expect(phone).to_have_url(f"{server.secure_url}/join")
    assert phone.evaluate(HAS_CAMERA)
    assert values(phone.context.cookies()) == values(before)

    server.restart()
    assert phone.reload().ok


def values(cookies):
    return {cookie["name"]: cookie["value"] for cookie in cookies}


def test_the_browser_does_warn(phone, server):
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        phone.goto(server.secure_url)
