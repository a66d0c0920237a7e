"""The first screen."""

from flask import Blueprint, render_template

blueprint = Blueprint("scan", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("scan/index.html")
