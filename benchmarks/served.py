"""A real `lootlens serve` on loopback, and phones that use it as its pages do."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from typing import Any
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

HOST = "127.0.0.1"
TOKEN = token_hex(16)
PATIENCE_SECONDS = 120
NAMES = ("Ann", "Bob", "Cy", "Di")


class RefusedError(Exception):
    """The server answered, but with an error."""


@dataclass(frozen=True, slots=True)
class Served:
    process: subprocess.Popen[str]
    port: int


@contextmanager
def served(home: Path, launcher: Sequence[str] = ()) -> Iterator[Served]:
    """A server that keeps its games in `home`, and is killed at the end if it still runs."""
    options = ["--host", HOST, "--port", "0", "--token", TOKEN, "--no-browser"]
    with subprocess.Popen(
        [*launcher, sys.executable, "-m", "lootlens_cli", "serve", *options],
        env=os.environ | {"LOOTLENS_HOME": str(home)},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert process.stdout is not None
            port = re.search(rf"{HOST}:(\d+)", process.stdout.readline())
            if port is None:
                raise RuntimeError("The server did not start.")
            yield Served(process, int(port[1]))
        finally:
            process.kill()


class Phone:
    """One device. It can go on to another server by a change of `port`."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._headers = {
            "Authorization": f"Bearer {TOKEN}",
            "Cookie": f"lootlens_device={token_hex(8)}",
        }

    def get(self, path: str) -> bytes:
        return self._request("GET", path)

    def json(self, path: str, sent: object = None) -> Any:
        if sent is None:
            return json.loads(self.get(path))
        return json.loads(
            self._request("POST", path, json.dumps(sent).encode(), "application/json")
        )

    def post(self, path: str, fields: Mapping[str, object] | None = None) -> str:
        """Send a form, and give the address that it leads to."""
        form = urlencode(fields or {}).encode()
        return self._request("POST", path, form, "application/x-www-form-urlencoded").decode()

    def upload(self, path: str, jpeg: bytes) -> Any:
        return self.send_files(path, {"photo": jpeg})

    def send_files(self, path: str, files: Mapping[str, bytes], **fields: str) -> Any:
        return json.loads(self._post_files(path, files, fields))

    def import_game(self, export: bytes) -> str:
        """Gives the address of its page."""
        return self._post_files("/games/import", {"game": export}, {}).decode()

    def new_game(self, players: int) -> str:
        names = {f"player-{seat}": name for seat, name in enumerate(NAMES[:players])}
        return self.post("/dungeon/new", names).split("/")[-1]

    def revision(self, game_id: str) -> int:
        return revision_in(self.get(f"/dungeon/{game_id}").decode())

    def _post_files(
        self, path: str, files: Mapping[str, bytes], fields: Mapping[str, str]
    ) -> bytes:
        parts = {name: FileStorage(BytesIO(data), "a.jpg") for name, data in files.items()}
        mark, body = encode_multipart({**fields, **parts})
        return self._request("POST", path, body, f"multipart/form-data; boundary={mark}")

    def _request(self, method: str, path: str, body: bytes | None = None, kind: str = "") -> bytes:
        with closing(HTTPConnection(HOST, self.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, self._headers | {"Content-Type": kind})
            response = connection.getresponse()
            answer = response.read()
        if response.status >= 400:
            raise RefusedError(f"{method} {path}: {response.status} {answer.decode()}")
        return response.getheader("Location", "").encode() or answer


def revision_in(page: str) -> int:
    return int(re.findall(r'data-revision="(\d+)"', page)[0])


def best_choice(board: Any) -> dict[str, object]:
    """The first hint on a board, as its script sends it."""
    photo, corners = board["photo"], board["best"][0]["corners"]
    return {"photo": photo["id"], "revision": photo["revision"], "corners": corners}
