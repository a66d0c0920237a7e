"""`lootlens calibrate`."""

import sys

import click

from calibration.lineup import ORDER
from lootlens_cli.files import warning_lines
from scoring.dungeon_drop.kinds import tally


@click.command(epilog=f"The line-up is read like a page, in one or more rows: {', '.join(ORDER)}.")
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option(
    "--labels",
    metavar="FILE",
    multiple=True,
    help="The kind, x and y of some cubes, as JSON. The nth belongs to the nth photo.",
)
@click.option(
    "--kinds",
    metavar="pillar,gold,...",
    default=",".join(ORDER),
    help="The kinds in the line-up, in the order laid out.  [default: all twelve]",
)
@click.option("--name", metavar="NAME", help="Keep the profile under this name.")
@click.option("--out", metavar="FILE", help="Write the profile to this file.")
@click.option("--only", is_flag=True, help="You own no other cubes than those you teach.")
def calibrate(
    photos: tuple[str, ...],
    labels: tuple[str, ...],
    kinds: str,
    name: str | None,
    out: str | None,
    only: bool,
) -> None:
    """Learn your cubes and light from each PHOTO: a line-up, or any photo with labels.

    A profile that already has that name or file is replaced, unless anything goes wrong.
    """
    from lootlens.calibrating import keep, prepare

    if (name is None) == (out is None):
        raise click.UsageError("Give either --name NAME or --out FILE for the profile.")
    calibration = prepare(photos, labels, kinds, name, out, only)
    verdict = calibration.verdict
    # A script cannot answer, so it gets the warning with the others.
    if verdict.swapped and sys.stdin.isatty():
        click.confirm(f"{verdict.warnings[0].message} Save it as it is?", abort=True, err=True)
    keep(calibration.profile, name, out)
    lines = [
        f"Saved the profile “{click.format_filename(name or out or '')}”. Use it with --profile.",
        f"  Samples: {tally(sample.kind for sample in calibration.profile.samples)}",
        f"  Before: {verdict.right_before} of {verdict.named} named right",
        f"  After: {verdict.right_after} of {verdict.named} named right",
        *(f"  {remark}" for remark in verdict.remarks),
        *warning_lines(verdict.warnings),
    ]
    click.echo("\n".join(lines))
