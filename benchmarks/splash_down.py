"""The Splash Down advisor's strength and speed: `python -m benchmarks.splash_down [--games N]`.

Times are processor time, in scans of a 12 MP JPEG.
"""

import time
from collections.abc import Sequence
from functools import partial
from itertools import chain
from random import Random

import click

from benchmarks.limits import answer, sample_jpeg, seconds
from benchmarks.splash_ponds import forked_pond
from lootlens.ponds import SHIPPED, shipped_pond
from scoring.splash_down.advisor import hints
from scoring.splash_down.game import Game, HouseRules
from scoring.splash_down.moves import Roll
from scoring.splash_down.pond import MAX_PADS, Pond
from scoring.splash_down.race import pond_of
from scoring.splash_down.simulation import interval, simulate, tally

FIRST_UNSEEN = 5000  # the seed of a pond; none from here on was used in tuning


def report(title: str, ponds: Sequence[Pond], frogs: int, games: int, scan: float) -> None:
    """The advisor against greedy in every other seat, with the games shared among `ponds`."""
    bots = ["advisor"] + ["greedy"] * (frogs - 1)
    each = games // len(ponds)
    played = each * len(ponds)
    start = time.process_time()
    results = chain.from_iterable(simulate(pond, bots, each, n) for n, pond in enumerate(ponds))
    wins = float(tally(bots, results)["advisor"])
    scans = (time.process_time() - start) / played * 200 / scan
    low, high = interval(wins, played)
    click.echo(
        f"| {title} | {frogs} | {played} | {wins / played:.0%} | {low:.0%} to {high:.0%}"
        f" | {scans:.0f} |"
    )


def unseen(count: int) -> list[Pond]:
    return [forked_pond(FIRST_UNSEEN + number) for number in range(count)]


@click.command()
@click.option("--games", type=click.IntRange(min=8), default=100, help="On each shipped pond.")
def main(games: int) -> None:
    scan = seconds(partial(answer, sample_jpeg(4032, 3024)), runs=4)
    click.echo(f"One scan: {scan:.2f} s")
    for size, frogs in ((24, 2), (24, 6), (MAX_PADS, 2), (MAX_PADS, 6)):
        game = Game.start(forked_pond(FIRST_UNSEEN, size), frogs, HouseRules(stealing=True))
        cost = seconds(partial(hints, game.after(Roll(6)), Random(0)), runs=3)
        click.echo(f"A hint, {size} pads, {frogs} frogs: {cost / scan:.2f} scans")

    click.echo("\n| Pond | Frogs | Games | Advisor wins | 95% interval | Scans for 200 games |")
    click.echo("| --- " * 6 + "|")
    for name in SHIPPED:
        report(name, [pond_of(shipped_pond(name))], 2, games, scan)
    report("unseen", unseen(games), 2, 2 * games, scan)
    report("unseen", unseen(games // 5), 4, games // 5 * 4, scan)


if __name__ == "__main__":
    main()
