"""`lootlens score`."""

import click

from lootlens_cli.files import (
    answer_each,
    files_argument,
    gems_option,
    hero_option,
    json_option,
    parse_options,
    warning_lines,
)
from scoring.dungeon_drop.kinds import tally


@click.command()
@files_argument
@json_option
@gems_option
@hero_option
def score(files: tuple[str, ...], as_json: bool, hero: str | None, **typed: str | None) -> None:
    """Total every cube in each FILE, a photo or a table as JSON, as one stash."""
    import lootlens
    from lootlens.forms.results import ScoreResult

    quest = parse_options(hero, typed).hero.quest

    def answer(name: str, data: bytes) -> ScoreResult | str:
        table = lootlens.scan(data)
        totals = lootlens.score(table, quest)
        if as_json:
            return ScoreResult.of(name, table, totals)
        lines = [
            name,
            f"  Cubes: {tally(cube.kind for cube in table.cubes)}",
            f"  Weight: {totals.weight}",
            f"  Points: {totals.points}",
            f"  Chests to roll: {totals.chests_to_roll}",
        ]
        return "\n".join(lines + warning_lines(totals.warnings))

    answer_each(files, as_json, answer)
