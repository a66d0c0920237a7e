"""Files that come and go, whatever the state of this computer's disk and registry."""

import mimetypes
from io import BytesIO
from typing import IO, Any

from flask import Flask, Request

# Windows takes these from its registry, where other programs leave wrong ones.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Request(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        """Flask's hook for where an upload goes. A full disk would refuse a temporary file."""
        return BytesIO()


def install(app: Flask) -> None:
    app.request_class = _Request
    for extension, kind in TYPES.items():
        mimetypes.add_type(kind, extension)
