import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from http.client import HTTPConnection
from threading import Event

import ifaddr
import pytest

from tests.support.server import LoopbackServer
from webui import services
from webui.network import home_addresses
from webui.readers import PLACES, READ_AT_ONCE
from webui.server import MAX_STORED_BYTES


@pytest.fixture
def server(home):
    server = LoopbackServer(home)
    server.start()
    yield server
    server.stop()


def ask(server, method, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    try:
        connection.request(
            method, path, None, {"Authorization": f"Bearer {server.token}"} | headers
        )
        answer = connection.getresponse()
        return answer.status, json.load(answer)
    finally:
        connection.close()


def test_polls_are_answered_while_photos_crowd_the_readers(server):
    begun, finish = [], Event()

    def slow_read():
        begun.append(True)
        return {"read": finish.wait(60)}

    server.app.add_url_rule("/read", "read", lambda: services.readers().run(slow_read))
    with ThreadPoolExecutor(PLACES + 1) as phones:
        answers = [phones.submit(ask, server, "GET", "/read") for _ in range(PLACES + 1)]
        try:
            status, turned_away = next(as_completed(answers)).result()
            assert (status, "again" in turned_away["error"]) == (429, True)
            assert ask(server, "GET", "/healthz")[0] == 200
            assert len(begun) <= READ_AT_ONCE
        finally:
            finish.set()
    assert sorted(answer.result()[0] for answer in answers) == [200] * PLACES + [429]


def test_a_huge_body_is_refused_in_words_before_it_is_sent(server):
    status, answer = ask(server, "POST", "/api/scan", **{"Content-Length": MAX_STORED_BYTES + 1})
    assert status == 413
    assert "100 MB" in answer["error"]


def test_the_wifi_comes_before_virtual_networks():
    def adapter(name, *addresses):
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in addresses])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", ("fe80::1", 0, 2), "10.0.0.7"),
    ]
    assert home_addresses(adapters) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]
