"""The real server, on loopback, in a thread of the test."""

from threading import Thread

from webui.app import create_app
from webui.network import listen
from webui.server import Server

# Browsers give localhost powers that a phone on plain HTTP lacks, so tests use another name.
HOST_NAME = "laptop.test"


class LoopbackServer:
    token = "open-sesame"

    def __init__(self, home):
        self.home = home
        self.port = 0
        self._running = None

    @property
    def url(self):
        """Where the test's browser finds it. Other clients use 127.0.0.1 and `port`."""
        return f"http://{HOST_NAME}:{self.port}"

    def start(self):
        listener = listen("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.app = create_app(self.home, self.token, self.url)
        server = Server(self.app, listener)
        thread = Thread(target=server.run, daemon=True)
        thread.start()
        self._running = server, thread

    def stop(self):
        if self._running:
            server, thread = self._running
            server.stop()
            thread.join()
            self._running = None

    def restart(self):
        self.stop()
        self.start()
