"""Whether `lootlens score` totals real photos rightly: `python -m benchmarks.scores`."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click
from click.testing import CliRunner

from benchmarks.grading import Label, labels_of
from lootlens_cli import main as lootlens
from scoring.cubes import Kind

GEMS = "red=7,blue=4,clear=2"  # unlike each other and gold, so that no misread gem goes unseen
# Written out apart from the rules' own tables, so that a slip there shows too.
POINTS = {
    Kind.RED_GEM: 7,
    Kind.BLUE_GEM: 4,
    Kind.CLEAR_GEM: 2,
    Kind.GOLD: 1,
    Kind.TROLL: 2,
    Kind.DRAGON: 8,
}
WEIGHTLESS = {Kind.PILLAR, Kind.GOBLIN, Kind.TROLL, Kind.DRAGON}


def right_answers(labels: Iterable[Label]) -> set[tuple[int, int]]:
    """Each weight and points that is right: a cube that the frame cuts may count or not."""
    answers = {(0, 0)}
    for label in labels:
        assert label.kind, "every cube of a game photo is named"
        weight, points = label.kind not in WEIGHTLESS, POINTS.get(label.kind, 0)
        counted = {(so_far + weight, scored + points) for so_far, scored in answers}
        answers = counted | answers if label.cut else counted
    return answers


@click.command()
@click.option(
    "--photos",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="LOOTLENS_PHOTOS",
    required=True,
    help="The real photos.",
)
def main(photos: Path) -> None:
    files = [file for file in sorted((photos / "dungeon").glob("*.jpg")) if labels_of(file)]
    output = CliRunner().invoke(lootlens, ["score", "--json", "--gems", GEMS, *map(str, files)])
    verdicts: Counter[str] = Counter()
    print("| Photo | Weight, points | Right | |\n| --- | --- | --- | --- |")
    for file, line in zip(files, output.stdout.splitlines(), strict=True):
        score, right = json.loads(line), right_answers(labels_of(file))
        given = score["weight"], score["points"]
        doubted = score["warnings"] or any(cube["unsure"] for cube in score["cubes"])
        verdict = "right" if given in right else "wrong, in doubt" if doubted else "wrong"
        verdicts[verdict] += 1
        print(f"| {file.stem} | {given} | {max(right)} | {verdict} |")
    print(f"\n{verdicts['right']} of {len(files)} right; {verdicts['wrong']} wrong with no warning")


if __name__ == "__main__":
    main()
