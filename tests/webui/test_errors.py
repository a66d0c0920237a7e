from io import BytesIO

import pytest
from flask import request

from scoring.text import LootlensError, text
from webui.uploads import MAX_BODY_BYTES, uploaded

HTML = {"Accept": "text/html,*/*;q=0.8"}


@pytest.fixture(autouse=True)
def routes(app):
    @app.get("/refuse")
    def refuse():
        raise LootlensError(text("No %(name)s here.", name="<b>Zoé</b>"))

    @app.get("/crash")
    def crash():
        raise KeyError("private detail")

    @app.post("/echo")
    def echo():
        return request.get_data()

    @app.post("/file")
    def file():
        return uploaded("file", limit=2 * MAX_BODY_BYTES)[1]


def test_a_refusal_is_json_for_a_program_and_a_page_for_a_person(client):
    answer = client.get("/refuse")
    assert (answer.status_code, answer.json) == (400, {"error": "No <b>Zoé</b> here."})
    assert "No &lt;b&gt;Zoé&lt;/b&gt; here." in client.get("/refuse", headers=HTML).text


@pytest.mark.parametrize("headers", [{}, HTML])
def test_a_crash_is_told_in_words_without_its_details(client, headers):
    answer = client.get("/crash", headers=headers)
    assert answer.status_code == 500
    assert "Something went wrong" in answer.text
    assert "private detail" not in answer.text


def test_a_wrong_method_names_the_right_one(client):
    answer = client.get("/echo")
    assert answer.status_code == 405
    assert "POST" in answer.allow


def test_an_ordinary_body_is_capped(client):
    assert client.post("/echo", data=bytes(MAX_BODY_BYTES)).status_code == 200
    assert "too large" in client.post("/echo", data=bytes(MAX_BODY_BYTES + 1)).json["error"]


@pytest.mark.parametrize("excess", [1, 2 * MAX_BODY_BYTES])
def test_a_file_may_reach_its_limit_but_not_pass_it(client, excess):
    def send(size):
        return client.post("/file", data={"file": (BytesIO(bytes(size)), "a.jpg")})

    assert len(send(2 * MAX_BODY_BYTES).data) == 2 * MAX_BODY_BYTES
    answer = send(2 * MAX_BODY_BYTES + excess)
    assert answer.status_code == 413
    assert "limit of 2 MB" in answer.json["error"]


def test_a_missing_file_names_its_field(client):
    assert "“file”" in client.post("/file", data={"other": "1"}).json["error"]
