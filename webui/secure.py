"""Taking a browser across to the HTTPS address, the only one on which a phone lends its camera."""

import re
import secrets
from collections import OrderedDict
from typing import cast
from urllib.parse import urlsplit

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scoring.text import LootlensError, text
from webui.access import remember
from webui.joining import link
from webui.network import origin

TRUSTED_HOSTS = frozenset({"localhost", "127.0.0.1", "::1"})  # browsers need no HTTPS for these
MAX_TICKETS = 100
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")

blueprint = Blueprint("secure", __name__, url_prefix="/secure")


@blueprint.get("")
def explain() -> ResponseReturnValue:
    """Show how to pass the certificate's warning on the way to the path `to`, if there is one."""
    host = urlsplit(request.host_url).hostname or ""
    if request.is_secure or host in TRUSTED_HOSTS:
        return redirect(_destination(), 303)
    port = current_app.config.get("SECURE_PORT")
    if port is None:
        raise LootlensError(
            text(
                "The secure address that a phone’s camera needs did not start. The window of "
                "lootlens on the computer says why. Photos still work."
            )
        )
    arrival = url_for(".arrive", ticket=_new_ticket(), to=_destination())
    onward = link(origin(host, port, "https"), current_app.config["TOKEN"], arrival)
    return render_template("secure.html", onward=onward, host=host, port=port)


@blueprint.get("/arrive")
def arrive() -> ResponseReturnValue:
    response = redirect(_destination(), 303)
    cookies = _tickets().pop(request.args.get("ticket", ""), {})
    # Only those that it lacks, so that another player's link cannot take its seat away.
    for name in cookies.keys() - request.cookies.keys():
        remember(response, name, cookies[name])
    return response


def _new_ticket() -> str:
    """It gives this browser's cookies back once, in case HTTP's are kept apart from HTTPS's."""
    ticket, tickets = secrets.token_urlsafe(16), _tickets()
    tickets[ticket] = {
        name: value for name, value in request.cookies.items() if name.startswith("lootlens_")
    }
    if len(tickets) > MAX_TICKETS:
        tickets.popitem(last=False)
    return ticket


def _tickets() -> OrderedDict[str, dict[str, str]]:
    held = current_app.extensions.setdefault("tickets", OrderedDict())
    return cast("OrderedDict[str, dict[str, str]]", held)


def _destination() -> str:
    path = request.args.get("to", "")
    return path if _OWN_PATH.fullmatch(path) else "/"
