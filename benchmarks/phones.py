"""Eight phones play two games from photos, on loopback: `python -m benchmarks.phones`."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event

import click
import psutil

from benchmarks.cards import quest, race
from benchmarks.limits import sample_jpeg
from benchmarks.served import Phone, RefusedError, best_choice, revision_in, served

GAMES, PLAYERS = 2, 4
POLL_SECONDS = 0.8  # as on the page
MEGABYTE = 1e6
# Memory swings with the photos in hand. A leak of one decoded photo a minute is well above this.
NOISE_MEGABYTES = 30

Span = tuple[float, float]


@dataclass
class Log:
    polls: list[Span] = field(default_factory=list)
    photos: list[Span] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    games: set[str] = field(default_factory=set)

    def waits_during_photos(self) -> list[float]:
        """How long the polls took that were sent while a photo was being read."""
        return [
            answered - asked
            for asked, answered in self.polls
            if any(sent <= asked <= read for sent, read in self.photos)
        ]


class Player:
    """Follows a game as the page does, and takes the first hint on each turn."""

    def __init__(self, phone: Phone, game_id: str, seat: int, jpeg: bytes, log: Log) -> None:
        self._phone, self._game_id, self._seat = phone, game_id, seat
        self._jpeg, self._log = jpeg, log
        self._changes = -1
        phone.post(f"/games/{game_id}/seats/{seat}/take")

    def play(self, stop: Event) -> None:
        while not stop.wait(POLL_SECONDS):
            try:
                asked = time.perf_counter()
                changes = self._phone.json(f"/games/{self._game_id}/changes")["changes"]
                self._log.polls.append((asked, time.perf_counter()))
                if changes != self._changes:
                    self._changes = changes
                    self._act(self._phone.get(f"/dungeon/{self._game_id}").decode())
            except (RefusedError, OSError, HTTPException) as error:
                self._log.errors.append(repr(error))

    def _act(self, page: str) -> None:
        game = f"/dungeon/{self._game_id}"
        showing, seat = set(re.findall(r'id="([\w-]+)"', page)), self._seat
        after = {"after": revision_in(page)}
        if 'class="secret"' not in page and "rematch" not in showing:
            # With the cards in before the first photo, its answer has the hints.
            self._phone.post(f"{game}/races", race(seat) | after)
            self._phone.post(f"{game}/quests", quest(seat) | after)
        elif "next" in showing:
            self._loot(game, revision_in(page))
        elif "checked" in showing:
            self._phone.get(re.findall(r'<image href="([^"]*)"', page)[0])
        elif "bonuses" in showing:
            self._phone.post(f"{game}/chests", {f"seat-{seat}-bonus": 0, "dice": "app"} | after)
        elif "rematch" in showing:
            self._log.games.add(self._game_id)
            self._game_id = self._phone.post(f"/games/{self._game_id}/rematch").split("/")[-1]
            self._changes = -1

    def _loot(self, game: str, after: int) -> None:
        sent = time.perf_counter()
        board = self._phone.upload(f"{game}/board/photos", self._jpeg)
        self._log.photos.append((sent, time.perf_counter()))
        self._phone.get(board["photo"]["url"])
        if board["best"]:
            choice = json.dumps(best_choice(board))
            self._phone.post(f"{game}/{self._seat}/room", {"after": after, "choice": choice})
        else:
            self._phone.post(f"{game}/{self._seat}/by-hand", {"after": after})


def run(seconds: int, log: Log) -> list[float]:
    """Play, and give the server's memory at each second, in megabytes."""
    jpeg, stop, memory = sample_jpeg(4032, 3024), Event(), []
    with (
        TemporaryDirectory() as folder,
        served(Path(folder)) as server,
        ThreadPoolExecutor(GAMES * PLAYERS) as threads,
    ):
        games = [Phone(server.port).new_game(PLAYERS) for _ in range(GAMES)]
        players = [
            Player(Phone(server.port), game_id, seat, jpeg, log)
            for game_id in games
            for seat in range(PLAYERS)
        ]
        playing = [threads.submit(player.play, stop) for player in players]
        try:
            for _ in range(seconds):
                time.sleep(1)
                memory.append(psutil.Process(server.process.pid).memory_info().rss / MEGABYTE)
        finally:
            stop.set()
        for each in playing:
            each.result()
    return memory


@click.command()
@click.option("--seconds", default=600, type=click.IntRange(20), show_default=True)
def main(seconds: int) -> None:
    log = Log()
    memory = run(seconds, log)
    # The first third is left out: the networks load, and the allocator finds its level.
    third = seconds // 3
    middle, last = median(memory[third:-third]), median(memory[-third:])
    waits = log.waits_during_photos()
    click.echo(
        f"{len(log.photos)} photos, {len(log.polls)} polls and {len(log.games)} whole games"
        f" in {seconds} s: {len(log.errors)} errors\n"
        f"{len(waits)} polls while a photo was read: median {median(waits) * 1000:.0f} ms,"
        f" 99% within {quantiles(waits, n=100, method='inclusive')[-1] * 1000:.0f} ms\n"
        f"Memory: {middle:.0f} MB in the middle third, {last:.0f} MB in the last,"
        f" {max(memory):.0f} MB at most"
    )
    if log.errors:
        raise click.ClickException("\n".join(log.errors[:10]))
    if last > middle + NOISE_MEGABYTES:
        raise click.ClickException("The server's memory grew.")


if __name__ == "__main__":
    main()
