"""Serving the app with waitress."""

import json
import logging
import socket
from http import HTTPStatus
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer, create_server
from waitress.task import ErrorTask

from vision.photo.decode import MAX_PHOTO_BYTES
from webui import services
from webui.readers import PLACES
from webui.uploads import TooLargeError

SPARE_THREADS = 4  # never held by photos, so that polls and taps are always answered
# waitress stores a whole body before the app sees it. Up to this size the app refuses it; past
# it, waitress hangs up without waiting, and the sender may miss the reason.
MAX_STORED_BYTES = 2 * MAX_PHOTO_BYTES
MAX_CONNECTIONS = 200  # a browser opens six


class Server:
    """`app`, answering on a socket that is already bound."""

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        # Its "task queue depth" warnings mean nothing to a player.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._app = app
        self._sockets: dict[int, Any] = {}
        waitress = create_server(
            app,
            map=self._sockets,
            sockets=[listener],
            threads=PLACES + SPARE_THREADS,
            max_request_body_size=MAX_STORED_BYTES,
            connection_limit=MAX_CONNECTIONS,
            ident="lootlens",
        )
        assert isinstance(waitress, TcpWSGIServer)
        waitress.channel_class = _Channel
        self._waitress = waitress

    def run(self) -> None:
        """Answer requests until Ctrl+C or `stop`."""
        try:
            self._waitress.run()
        finally:
            services.close(self._app)

    def stop(self) -> None:
        """Make `run` return, from another thread."""
        self._waitress.task_dispatcher.shutdown()
        # A trigger runs its function in the server's thread. The type stubs call it an int.
        trigger: Any = self._waitress.trigger
        trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))


class _Refusal(ErrorTask):
    """waitress's own refusal of a huge body, in the form that the app would give it."""

    request: Any  # The type stubs mistake it for its error.

    def execute(self) -> None:
        status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        if self.request.error.code != status:
            super().execute()
            return
        answer = json.dumps({"error": str(TooLargeError(MAX_PHOTO_BYTES))}).encode()
        self.status = f"{status.value} {status.phrase}"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(answer)
        self.write(answer)


class _Channel(HTTPChannel):
    error_task_class = _Refusal
