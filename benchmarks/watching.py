"""What watching a rendered 1080p table costs: `python -m benchmarks.watching`.

It needs the training tools. The camera and the screen that follows do as their pages' scripts do,
against a real server on loopback. It fails if a target is missed.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, groupby, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

import click
import cv2
import psutil

from benchmarks.served import Phone, served
from training.films.footage import Footage, Shot
from training.films.games import rendered_game

SEED = 1
FRAME_SECONDS, POLL_SECONDS, SMALL_SIDE = 0.2, 0.8, 800  # as on the page
STILL_SECONDS = 15
LEAK_MEGABYTES = 30  # one 1080p frame kept a minute would be twice this, from third to third


@dataclass(frozen=True, slots=True)
class Move:
    """An arm's shots, and then the table at rest."""

    reach: list[Shot]
    rest: Shot


@dataclass(frozen=True, slots=True)
class Figure:
    words: str
    on_target: bool


class Camera:
    def __init__(self, phone: Phone, path: str, footage: Footage) -> None:
        self._phone, self._path, self._footage = phone, path, footage
        self._wants_full_frame = False
        self.jpeg = lru_cache(8)(self._encoded)

    def send(self, shot: Shot, stamp: float) -> None:
        files = {"small": self.jpeg(shot, SMALL_SIDE)}
        if self._wants_full_frame:
            files["full"] = self.jpeg(shot, None)
        status = self._phone.send_files(self._path, files, camera="camera", time=str(stamp))
        self._wants_full_frame = status["wants_full_frame"]

    def show(self, shot: Shot, seconds: float) -> None:
        """By the clock, and one frame at a time."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            self.send(shot, now)
            time.sleep(max(0, now + FRAME_SECONDS - time.monotonic()))

    def _encoded(self, shot: Shot, side: int | None) -> bytes:
        pixels = cv2.cvtColor(self._footage.frame(shot, side), cv2.COLOR_RGB2BGR)
        quality = 80 if side else 90
        return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


class Screen:
    """Another device at the game. `news` has the times at which it had a changed page."""

    def __init__(self, phone: Phone, game: str) -> None:
        self._phone, self._game = phone, game
        self.news: list[float] = []
        self.waits: list[float] = []

    def follow(self, stop: Event) -> None:
        moving, shown = False, 0
        while not stop.wait(FRAME_SECONDS if moving else POLL_SECONDS):
            asked = time.monotonic()
            moving = self._phone.json(f"/watch/{self._game}/camera")["activity"] == "moving"
            self.waits.append(time.monotonic() - asked)
            if moving:
                continue
            if (changes := self._phone.json(f"/games/{self._game}/changes")["changes"]) != shown:
                self._phone.get(f"/dungeon/{self._game}")
                self.news.append(time.monotonic())
                shown = changes


def moves(footage: Footage) -> list[Move]:
    runs = [list(run) for _, run in groupby(footage.take.shots, lambda shot: shot.arm is None)]
    return [Move(reach, rest[0]) for reach, rest in zip(runs[1::2], runs[2::2], strict=True)]


def live_game(home: Path, footage: Footage, rests: int) -> Iterator[Figure]:
    with served(home) as server, ThreadPoolExecutor(1) as thread:
        phone, stop, rested = Phone(server.port), Event(), []
        game, played = phone.new_game(2), moves(footage)[:rests]
        camera = Camera(phone, f"/watch/{game}/camera", footage)
        scan = median(_scan_seconds(phone, camera.jpeg(move.rest, None)) for move in played)
        screen, patience = Screen(Phone(server.port), game), 2 + 4 * scan
        following = thread.submit(screen.follow, stop)
        try:
            for move in played:
                for shot in move.reach:
                    camera.show(shot, FRAME_SECONDS)
                rested.append(time.monotonic())
                camera.show(move.rest, patience)
            process = psutil.Process(server.process.pid)
            busy = -sum(process.cpu_times()[:2])
            camera.show(played[-1].rest, STILL_SECONDS)
            busy += sum(process.cpu_times()[:2])
        finally:
            stop.set()
        following.result()
    # A rest that is no news, such as a hand's passing by, changes no page.
    after = ([at - rest for at in screen.news if 0 < at - rest < patience] for rest in rested)
    lags = [min(each) for each in after if each]
    yield Figure(
        f"Another screen followed {len(lags)} of {len(rested)} rests, in {median(lags):.2f} s at"
        f" the median and {max(lags):.2f} s at most."
        f" One second and two scans is {1 + 2 * scan:.2f} s.",
        max(lags) <= 1 + 2 * scan,
    )
    yield Figure(
        f"Its {len(screen.waits)} polls took {median(screen.waits) * 1000:.0f} ms at the median and"
        f" {max(screen.waits) * 1000:.0f} ms at most. A scan takes {scan * 1000:.0f} ms.",
        max(screen.waits) < scan,
    )
    share = busy / STILL_SECONDS
    yield Figure(f"A still table costs the server {share:.0%} of one core.", share < 1 / 5)


def _scan_seconds(phone: Phone, jpeg: bytes) -> float:
    start = time.monotonic()
    phone.upload("/api/scan", jpeg)
    return time.monotonic() - start


def film_speed(folder: Path) -> Figure:
    story, footage = rendered_game(SEED, rate=30)
    film = footage.save(folder / "game.mp4")
    command = [sys.executable, "-m", "lootlens_cli", "watch", str(film)]
    start, busy = time.monotonic(), _children_seconds()
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    took, busy = time.monotonic() - start, _children_seconds() - busy
    # On a machine that is busy with other work, processor time is what one free core would take.
    speed = story.take.time / min(took, busy or took)
    return Figure(
        f"`watch` is {speed:.1f} times as fast as a film of {story.take.time:.0f} s with"
        f" {len(lines)} changes, at 30 frames a second: {took:.1f} s by the clock, and {busy:.1f} s"
        " of processor time.",
        speed >= 2,
    )


def _children_seconds() -> float:
    """Processor time of the subprocesses that have ended. Windows always says 0."""
    times = os.times()
    return times.children_user + times.children_system


def long_evening(home: Path, footage: Footage, minutes: int) -> Figure:
    """The game over and over, with a move every fifteen seconds, as fast as the server takes it."""
    held = round(STILL_SECONDS / FRAME_SECONDS)
    shots = (shot for move in cycle(moves(footage)) for shot in move.reach + [move.rest] * held)
    with served(home) as server:
        camera, memory = Camera(Phone(server.port), "/watch/camera", footage), []
        process = psutil.Process(server.process.pid)
        for at, shot in enumerate(islice(shots, round(60 * minutes / FRAME_SECONDS))):
            camera.send(shot, at * FRAME_SECONDS)
            memory.append(process.memory_info().rss / 1e6)
    # The first third is left out: the networks load, and the allocator finds its level.
    third = len(memory) // 3
    middle, last = median(memory[third:-third]), median(memory[-third:])
    return Figure(
        f"Over {minutes} minutes of film the server held {middle:.0f} MB in the middle third and"
        f" {last:.0f} MB in the last.",
        last < middle + LEAK_MEGABYTES,
    )


def figures(rests: int, minutes: int) -> Iterator[Figure]:
    _, footage = rendered_game(SEED)
    with TemporaryDirectory() as folder:
        yield from live_game(Path(folder), footage, rests)
        yield film_speed(Path(folder))
        yield long_evening(Path(folder), footage, minutes)


@click.command()
@click.option("--rests", default=12, type=click.IntRange(3), show_default=True)
@click.option("--minutes", default=30, type=click.IntRange(1), show_default=True)
def main(rests: int, minutes: int) -> None:
    missed = 0
    for figure in figures(rests, minutes):
        click.echo(figure.words if figure.on_target else f"MISSED: {figure.words}")
        missed += not figure.on_target
    if missed:
        raise click.exceptions.Exit(1)


if __name__ == "__main__":
    main()
