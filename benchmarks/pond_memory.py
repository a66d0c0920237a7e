"""The server's memory with the richest legal pond: `python -m benchmarks.pond_memory [GAME]`.

A game is imported and its page loaded again and again. Without an exported GAME, it is the longest
that six frogs can play on 200 pads of 999 flies, with stealing. Linux only.
"""

import re
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.served import Phone, served
from lootlens.games.exchange import export_game
from lootlens.games.log import MAX_EVENTS, Games
from lootlens.store.database import Database
from scoring.splash_down.bots import greedy
from scoring.splash_down.game import HouseRules
from scoring.splash_down.moves import Hop, Move
from scoring.splash_down.pond import HOME, HOME_ID, MAX_FLIES, MAX_PADS, Colour, Pad
from scoring.splash_down.race import SPLASH_DOWN, Player, PondPlan, Setup

RELOADS = 20


def richest_game(folder: Path) -> bytes:
    pads = tuple(Pad(str(number), Colour.DARK_GREEN, MAX_FLIES) for number in range(MAX_PADS))
    plan = PondPlan("Rich", pads, tuple(pairwise([HOME_ID, *(pad.id for pad in pads)])))
    frogs = tuple(Player(f"Frog {number}") for number in range(6))
    setup = Setup(plan, frogs, HouseRules(stealing=True, rounds=200))
    game, moves, dice = SPLASH_DOWN.start(setup).game, list[Move](), Random(0)
    while not game.over and len(moves) < MAX_EVENTS:
        move: Move = greedy(game, dice) if game.choices else dice.choice(game.legal_moves)
        if move == Hop(HOME):  # Going home would cut the game short.
            move = dice.choice([each for each in game.choices if each != move])
        moves.append(move)
        game = game.after(move)
    click.echo(f"A game of {len(moves)} moves")
    with Database(folder / "games.sqlite3") as database:
        kept = Games(database).create(SPLASH_DOWN, setup, host="host", events=moves)
        return export_game(kept, "host").encode()


def peak_megabytes(home: Path, game: bytes | None) -> float:
    with served(home) as server:
        phone = Phone(server.port)
        page = phone.import_game(game) if game else "/"
        for _ in range(RELOADS):
            phone.get(page)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024 / 1e6


@click.command()
@click.argument("game", required=False, type=click.Path(exists=True, path_type=Path))
def main(game: Path | None) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        idle = peak_megabytes(folder / "idle", None)
        export = game.read_bytes() if game else richest_game(folder)
        peak = peak_megabytes(folder / "playing", export)
    click.echo(f"{peak:.0f} MB at the peak, {peak / idle:.2f} times a server with no game")


if __name__ == "__main__":
    main()
