"""The HTTP API that other programs use."""

from functools import partial

from flask import Blueprint, Response, request

from lootlens.api import scan_result
from lootlens.forms.options import ScanOptions
from webui.language import translations
from webui.services import readers
from webui.uploads import uploaded

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/scan")
def scan() -> Response:
    name, data = uploaded("photo")
    hero_file = uploaded("hero")[1] if "hero" in request.files else None
    options = ScanOptions.parse(request.form, hero_file)
    result = readers().run(partial(scan_result, name, data, options, None, translations()))
    return Response(result.model_dump_json(), mimetype="application/json")
