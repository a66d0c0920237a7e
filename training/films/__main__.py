"""Writes a rendered game as a video, with its hauls: `python -m training.films SEED OUT.mp4`."""

from pathlib import Path

import click

from scoring.dungeon_drop.kinds import listed
from training.films.games import rendered_game


@click.command()
@click.argument("seed", type=click.IntRange(0))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--rate", default=30, type=click.IntRange(5), show_default=True)
def main(seed: int, out: Path, rate: int) -> None:
    story, footage = rendered_game(seed, rate)
    footage.save(out)
    for turn in story.turns:
        click.echo(f"By {turn.ends:.1f} s: {listed(turn.loot.haul)}")


main()
