from concurrent.futures import ThreadPoolExecutor

from lootlens.games.log import Games
from lootlens.store.database import Database

FROGS = {"player-0": "person", "player-1": "person"}


def start(client, key, fields=FROGS):
    """As a new browser would, with no cookie yet."""
    browser = client.application.test_client()
    browser.environ_base.update(client.environ_base)
    return browser.post("/splash/new", data=fields, headers={"Idempotency-Key": key})


def test_a_form_sent_many_times_acts_once_and_each_gets_the_whole_answer(client):
    with ThreadPoolExecutor(4) as tries:
        answers = list(tries.map(start, [client] * 4, ["one"] * 4))
    assert len({(answer.location, answer.headers["Set-Cookie"]) for answer in answers}) == 1
    assert start(client, "two").location != answers[0].location
    with Database.at_home() as database:
        assert len(Games(database).recent(9)) == 2


def test_a_refused_form_is_judged_afresh(client):
    assert [start(client, "one", fields).status_code for fields in ({}, FROGS)] == [400, 303]
