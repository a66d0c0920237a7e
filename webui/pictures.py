"""Sending a picture."""

from flask import request
from werkzeug import Response


def jpeg(content: bytes) -> Response:
    """A JPEG that the browser may keep, but must ask about before it shows it again."""
    response = Response(content, mimetype="image/jpeg")
    response.cache_control.private = True
    response.cache_control.no_cache = True
    response.add_etag()
    return response.make_conditional(request)
