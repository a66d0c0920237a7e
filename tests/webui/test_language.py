import pytest
from flask import render_template_string

from scoring.text import text


@pytest.mark.parametrize(
    ("accepted", "title"),
    [
        ("", "Add a phone"),
        ("fr-CA,en;q=0.8", "Ajouter un téléphone"),
        ("en-GB,fr;q=0.8", "Add a phone"),
        ("de,fr;q=0.5", "Ajouter un téléphone"),
        ("de", "Add a phone"),
    ],
)
def test_the_browser_chooses_the_language(client, accepted, title):
    assert f"<h1>{title}</h1>" in client.get("/join", headers={"Accept-Language": accepted}).text


def test_a_switch_beats_the_browser_and_stays_on_the_page(client):
    assert client.get("/join?a=1&language=fr").location == "/join?a=1"
    assert '<html lang="fr">' in client.get("/", headers={"Accept-Language": "en"}).text


def test_a_text_is_translated_in_templates_and_json(app):
    message = text("Take a photo")
    with app.test_request_context(headers={"Accept-Language": "fr"}):
        assert render_template_string("{{ it }}", it=message) == "Prendre une photo"
        assert app.json.dumps([message]) == '["Prendre une photo"]'
