"""Serving the app with cheroot, over HTTP and HTTPS."""

import json
import logging
import socket
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from http import HTTPStatus
from threading import Event, Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import wsgi
from cheroot.errors import MaxSizeExceeded
from cheroot.server import ChunkedRFile, HTTPConnection
from flask import Flask
from werkzeug import Response

from vision.photo.decode import MAX_PHOTO_BYTES
from webui import services
from webui.network import Listeners
from webui.readers import PLACES
from webui.uploads import TooLargeError

# A request holds its thread while it arrives, so there are many beyond those that read photos.
THREADS = PLACES + 38
MAX_CONNECTIONS = 200  # kept open between requests; a browser opens six
MAX_HEADER_BYTES = 256 * 1024
# A refused body is read to its end up to this size, or its sender would miss the reason.
MAX_BODY_BYTES = 2 * MAX_PHOTO_BYTES
SILENCE_SECONDS = 60  # after which a connection is dropped

logger = logging.getLogger(__name__)


class Server:
    """`app`, answering on sockets that are already bound."""

    def __init__(self, app: Flask, listeners: Listeners) -> None:
        self._app = app
        self._stopping = Event()
        self._servers = [_Cheroot(listeners.http, _Bodies(app, "http"))]
        if listeners.https:
            self._servers.append(_Cheroot(listeners.https, _Bodies(app, "https")))
            app.config["SECURE_PORT"] = listeners.https.getsockname()[1]

    def run(self) -> None:
        """Answer requests until Ctrl+C or `stop`."""
        with ExitStack() as running:
            running.callback(services.close, self._app)
            for server in self._servers:
                running.callback(server.stop)
                server.prepare()
                Thread(target=server.serve).start()
            # In short waits, because on Windows Ctrl+C does not end one.
            while not self._stopping.wait(0.5):
                pass

    def stop(self) -> None:
        """Make `run` return, from another thread."""
        self._stopping.set()


class _Cheroot(wsgi.Server):
    keep_alive_conn_limit = MAX_CONNECTIONS
    max_request_header_size = MAX_HEADER_BYTES
    expiration_interval = 0.2  # seconds; also the longest that it takes to notice `stop`

    def __init__(self, listener: socket.socket, app: WSGIApplication) -> None:
        super().__init__(
            listener.getsockname()[:2],
            app,
            numthreads=THREADS,
            server_name="lootlens",
            request_queue_size=MAX_CONNECTIONS,
            timeout=SILENCE_SECONDS,
            shutdown_timeout=1,
        )
        self._listener = listener

    def bind(self, *_: Any, **__: Any) -> None:
        self.socket = self._listener

    def process_conn(self, conn: HTTPConnection) -> None:
        # Browsers open spare connections. Those get no thread until they say something.
        if conn.last_used is None:
            self.put_conn(conn)
        else:
            super().process_conn(conn)

    def error_log(self, msg: str = "", level: int = 0, traceback: bool = False) -> None:
        # Lost phones and certificate warnings mean nothing to a player. Flask logs real faults.
        logger.debug(msg, exc_info=traceback)


@dataclass(frozen=True, slots=True)
class _Bodies:
    """Limits a request's body, and discards in small pieces what the app leaves unread."""

    app: WSGIApplication
    scheme: str

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if not 0 <= int(environ.get("CONTENT_LENGTH", 0)) <= MAX_BODY_BYTES:
            refusal = json.dumps({"error": str(TooLargeError(MAX_PHOTO_BYTES))})
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            return Response(refusal, status, mimetype="application/json")(environ, start)
        environ["wsgi.url_scheme"] = self.scheme
        body = environ["wsgi.input"]
        if isinstance(body, ChunkedRFile):
            body.maxlen = MAX_BODY_BYTES
        else:
            # Werkzeug would take this key, though false, to mean that a cut body is whole.
            del environ["wsgi.input_terminated"]
        answer = self.app(environ, start)
        with suppress(OSError, ValueError, MaxSizeExceeded):
            while body.read(64 * 1024):
                pass
        return answer
