"""`python -m benchmarks.fit`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from benchmarks.accuracy import FOLDER
from benchmarks.fit import calibration, finding, naming, shapes, sifting, warnings
from benchmarks.fit.search import Problem
from vision.networks import terms

# In the order of the stages, since each reads photos with the terms of those before it.
PROBLEMS: dict[str, Callable[[Path], Problem[Any]]] = {
    "searching": sifting.searching,
    "finding": finding.finding,
    "keeping": sifting.keeping,
    "parting": sifting.parting,
    "lighting": naming.lighting,
    "sizing": shapes.sizing,
    "naming": naming.naming,
    "steadying": shapes.steadying,
    "warnings": warnings.warnings,
    "calibration": calibration.calibration,
}


@click.command()
@click.argument("stages", nargs=-1, type=click.Choice(list(PROBLEMS)))
@click.option("--photos", type=FOLDER, envvar="LOOTLENS_PHOTOS", required=True)
@click.option("--worth", is_flag=True, help="Cross-validate without each term in turn.")
def main(stages: tuple[str, ...], photos: Path, worth: bool) -> None:
    """Fit the terms of STAGES, or of all, and store them beside the networks."""
    for stage in stages or PROBLEMS:
        problem = PROBLEMS[stage](photos)
        best = problem.solved(problem.sources)
        print(f"\n{stage}: a cross-validated loss of {problem.cross_validated(best):.1f}")
        for place, (name, value) in enumerate(best._asdict().items()):
            without = f"; without it {problem.cross_validated(best, place):.1f}" if worth else ""
            print(f"  {name} = {value:.3g}{without}", flush=True)
        rounded = {name: round(value, 3) for name, value in best._asdict().items()}
        terms.stored()[type(best).__name__] = rounded
        Path(str(terms.FILE)).write_text(json.dumps(terms.stored(), indent=2) + "\n", "utf-8")


main()
