"""`lootlens download`."""

import click

from vision.networks import pretrained


@click.command()
def download() -> None:
    """Fetch DINOv2-small (88 MB), which gives a second opinion on spots that may be cubes.

    This is the only command that uses the internet. LOOTLENS_MODEL sets the folder.
    """
    if pretrained.kept() is None:
        pretrained.download()
    click.echo(f"The model is in {click.format_filename(pretrained.folder())}.")
