"""The reader's language, and words in it for templates, JSON and scripts."""

from functools import cache, cached_property
from gettext import NullTranslations
from io import BytesIO
from pathlib import Path

import flask_babel
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Blueprint, Flask, json, make_response, redirect, request
from flask.json.provider import DefaultJSONProvider
from werkzeug import Response

from scoring.text import Text
from webui.access import here, remember

LANGUAGES = {"en": "English", "fr": "Français"}
COOKIE = "lootlens_language"
CATALOGUES = Path(__file__).with_name("translations")

blueprint = Blueprint("language", __name__)


def install(app: Flask) -> None:
    app.json = _JSONProvider(app)
    app.jinja_env.finalize = lambda value: say(value) if isinstance(value, Text) else value
    app.jinja_env.globals.update(language=language, languages=LANGUAGES)
    _Babel(app, locale_selector=language)
    app.jinja_env.policies["ext.i18n.trimmed"] = True


def language() -> str:
    """The language that the player switched to, or else the browser's."""
    chosen = request.cookies.get(COOKIE)
    if chosen in LANGUAGES:
        return chosen
    wanted = (tag.partition("-")[0].lower() for tag in request.accept_languages.values())
    return next((code for code in wanted if code in LANGUAGES), "en")


def translations() -> NullTranslations:
    return _compiled(language())


def say(message: Text) -> str:
    return message.render(translations())


@blueprint.before_app_request
def switch() -> Response | None:
    """`?language=fr` on any page switches to French and stays on that page."""
    chosen = request.args.get("language")
    if request.method != "GET" or chosen not in LANGUAGES:
        return None
    return remember(redirect(here(without="language"), 303), COOKIE, chosen)


@blueprint.get("/catalogue.js")
def catalogue() -> Response:
    """The module from which `words.js` translates."""
    messages = {
        message.id[0] if message.pluralizable else message.id: message.string
        for message in _catalogue(language())
        if message.id and not message.fuzzy
    }
    response = make_response(f"export default {json.dumps(messages)};")
    response.mimetype = "text/javascript"
    response.cache_control.no_cache = True
    response.add_etag()
    return response.make_conditional(request)


@cache
def _catalogue(code: str) -> Catalog:
    if code == "en":
        return Catalog(code)
    with (CATALOGUES / code / "LC_MESSAGES" / "messages.po").open("rb") as file:
        return read_po(file, code, abort_invalid=True)


@cache
def _compiled(code: str) -> Translations:
    """Compiled in memory, so that the project needs no build step and ships no binary."""
    compiled = BytesIO()
    write_mo(compiled, _catalogue(code))
    compiled.seek(0)
    return Translations(compiled)


class _Domain(flask_babel.Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return translations()


class _Babel(flask_babel.Babel):  # type: ignore[misc]
    @cached_property
    def domain_instance(self) -> _Domain:
        return _Domain()


class _JSONProvider(DefaultJSONProvider):
    sort_keys = False

    @staticmethod
    def default(value: object) -> object:
        return say(value) if isinstance(value, Text) else DefaultJSONProvider.default(value)
