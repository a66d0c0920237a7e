"""The link and QR code by which a phone joins."""

from urllib.parse import urlencode

import segno
from flask import Blueprint, current_app, render_template, request
from markupsafe import Markup

blueprint = Blueprint("joining", __name__)


def link(address: str, token: str, path: str = "/") -> str:
    return f"{address}{path}{'&' if '?' in path else '?'}{urlencode({'token': token})}"


@blueprint.app_template_global()
def join_url(path: str = "/") -> str:
    """The link that lets a phone in and takes it to `path`."""
    address = current_app.config["ADDRESS"] or request.host_url.rstrip("/")
    return link(address, current_app.config["TOKEN"], path)


@blueprint.app_template_global()
def qr_code(url: str) -> Markup:
    """Dark on white in either theme, as phone cameras expect."""
    code = segno.make(url, micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff"))


@blueprint.get("/join")
def invite() -> str:
    return render_template("join.html")
