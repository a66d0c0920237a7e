"""`lootlens splash`: Splash Down from the command line."""

import json
import sys

import click


@click.group()
def splash() -> None:
    """Splash Down, the frog race."""


@splash.command()
@click.option(
    "--pond",
    default="forked",
    show_default=True,
    metavar="NAME_OR_FILE",
    help="short, forked, dangerous, or a pond file.",
)
@click.option(
    "--bots",
    default="advisor,greedy",
    show_default=True,
    help="Two to six of advisor, greedy and random, with commas between.",
)
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same games.")
@click.option("--stealing", is_flag=True, help="A successful dunk takes a fly from each victim.")
@click.option("--rounds", default=50, show_default=True, help="Night falls after this many.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    pond: str, bots: str, games: int, seed: int, stealing: bool, rounds: int, as_json: bool
) -> None:
    """Let bots play each other, and count their wins.

    Seats rotate, a tie is split, and a game that nobody wins counts for nobody.
    """
    from lootlens.ponds import find_pond
    from scoring.splash_down import simulation
    from scoring.splash_down.game import HouseRules
    from scoring.splash_down.race import pond_of

    plan = find_pond(pond)
    names = bots.replace(",", " ").lower().split()
    results = simulation.simulate(pond_of(plan), names, games, seed, HouseRules(stealing, rounds))
    with click.progressbar(results, games, "Playing", show_pos=True, file=sys.stderr) as progress:
        wins = simulation.tally(names, progress)

    if as_json:
        counts = {name: int(n) if n.denominator == 1 else float(n) for name, n in wins.items()}
        summary = {"version": 1, "pond": plan.name, "seed": seed, "games": games, "wins": counts}
        click.echo(json.dumps(summary))
        return
    click.echo(f"{plan.name or pond}: {games} played, seed {seed}")
    for name, won in [*wins.items(), ("nobody", games - sum(wins.values()))]:
        low, high = simulation.interval(float(won), games)
        click.echo(
            f"{name:<8}{float(won):>9.1f}{float(won / games):>8.1%}"
            f"  (95% interval {low:.1%} to {high:.1%})"
        )
