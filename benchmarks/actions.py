"""What a tap costs beside a scan, over HTTP: `python -m benchmarks.actions`.

Each figure is a median of elapsed time. A move includes the page that it leads to.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks.cards import quest, race
from benchmarks.limits import sample_jpeg
from benchmarks.served import Phone, best_choice, served

PLAYERS = 4
SCAN = "Scan a 12 MP JPEG"
TARGET_SCANS = 0.2


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def __call__(self, action: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[action].append(time.perf_counter() - start)


def one_of_each(phone: Phone, game_id: str, jpeg: bytes, timing: Stopwatch) -> None:
    """Every action on the first player's turn, leaving the game as it was."""
    game, shared = f"/dungeon/{game_id}", f"/games/{game_id}"

    def move(action: str, path: str, fields: dict[str, object]) -> None:
        after = phone.revision(game_id)
        with timing(action):
            phone.get(phone.post(path, fields | {"after": after}))

    with timing(SCAN):
        phone.upload("/api/scan", jpeg)
    move("Lift the cover", f"{shared}/seats/0/uncover", {})
    phone.upload(f"{game}/board/photos", jpeg)
    phone.upload(f"{game}/stashes/photos", jpeg)
    for action, path in (
        ("Poll", f"{shared}/changes"),
        ("Open the history", f"{shared}/history"),
        ("Compare stashes with the record", f"{game}/stashes/record"),
    ):
        with timing(action):
            phone.get(path)
    with timing("Show the hints again"):
        board = phone.json(f"{game}/board")
    with timing("Correct a cube, and get the new rooms"):
        cube = next(each for each in board["cubes"] if each["kind"] != "pillar")
        correction = {"type": "name", "cube": cube["id"], "kind": cube["kind"]}
        board = phone.json(
            f"{game}/board/corrections", best_choice(board) | {"correction": correction}
        )
    with timing("Check a room"):
        phone.json(f"{game}/board/verdict", best_choice(board))
    move("Take a room", f"{game}/0/room", {"choice": json.dumps(best_choice(board))})
    move("Undo", f"{shared}/undo", {})
    move("Enter a haul by hand", f"{game}/0/by-hand", {"haul-gold": 2})
    move("Undo", f"{shared}/undo", {})


@click.command()
@click.option("--runs", default=9, type=click.IntRange(1), show_default=True)
def main(runs: int) -> None:
    jpeg, timing = sample_jpeg(4032, 3024), Stopwatch()
    with TemporaryDirectory() as folder, served(Path(folder)) as server:
        phone = Phone(server.port)
        game_id = phone.new_game(PLAYERS)
        for seat in range(PLAYERS):
            for form, fields in (("races", race(seat)), ("quests", quest(seat))):
                phone.post(
                    f"/dungeon/{game_id}/{form}", fields | {"after": phone.revision(game_id)}
                )
        one_of_each(phone, game_id, jpeg, Stopwatch())  # to warm the server
        for _ in range(runs):
            one_of_each(phone, game_id, jpeg, timing)
    medians = {action: median(seconds) for action, seconds in timing.seconds.items()}
    scan = medians.pop(SCAN)
    click.echo(f"{SCAN}: {scan * 1000:.0f} ms")
    for action, seconds in medians.items():
        click.echo(f"{action}: {seconds * 1000:.0f} ms, {seconds / scan:.3f} scans")
    if max(medians.values()) >= TARGET_SCANS * scan:
        raise click.ClickException("An action took a fifth of a scan or more.")


if __name__ == "__main__":
    main()
