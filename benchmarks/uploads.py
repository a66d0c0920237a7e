"""From choosing a 12 MP photo to seeing rooms, on slow Wi-Fi: `python -m benchmarks.uploads`.

Chromium sends each sample twice: whole, and shrunk by the page. A trial's time is the processor
time of the browser and the server, plus that of the photo's bytes on a 10 Mbit/s link. The samples
are renders, enlarged and given a camera's noise.
"""

import io
import math
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np
import psutil
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.served import HOST, TOKEN, served
from lootlens import samples

BYTES_A_SECOND = 10e6 / 8
SIZE = (4032, 3024)
NOISE = 4  # Of 255. With it a file has some 3 MB, as a phone's has.
SAME_PLACE = 0.005  # Of the photo's width: about a quarter of a cube.


@dataclass(frozen=True, slots=True)
class Seen:
    kind: str
    place: tuple[float, float]
    unsure: bool


@dataclass(frozen=True, slots=True)
class Trial:
    seconds: float
    cubes: Sequence[Seen]


def camera_jpeg(name: str) -> bytes:
    picture = np.asarray(Image.open(io.BytesIO(samples.photo(name))).resize(SIZE))
    noise = NOISE * np.random.default_rng(0).standard_normal((*SIZE[::-1], 1), np.float32)
    file = io.BytesIO()
    Image.fromarray((picture + noise).clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=92)
    return file.getvalue()


def processor_seconds() -> float:
    """Of the server and the browser, but not of the program that drives the browser."""
    workers = [each for each in psutil.Process().children(recursive=True) if each.name() != "node"]
    return sum(sum(each.cpu_times()[:2]) for each in workers)


def trial(page: Page, path: Path) -> Trial:
    page.request.delete("/scan/photo")
    page.goto("/scan")
    page.get_by_text("Choose a photo").wait_for()
    start = processor_seconds()
    with page.expect_response("**/photos") as answer:
        page.get_by_label("Choose a photo").set_input_files(path)
    page.locator(".verdict").wait_for()
    seconds = processor_seconds() - start
    seconds += int(answer.value.request.all_headers()["content-length"]) / BYTES_A_SECOND
    state: Any = answer.value.json()
    width = state["photo"]["width"]
    cubes = [Seen(c["kind"], (c["x"] / width, c["y"] / width), c["unsure"]) for c in state["cubes"]]
    return Trial(seconds, cubes)


def only_in(these: Sequence[Seen], those: Sequence[Seen]) -> list[Seen]:
    def is_same(one: Seen, other: Seen) -> bool:
        return one.kind == other.kind and math.dist(one.place, other.place) < SAME_PLACE

    return [one for one in these if not any(is_same(one, other) for other in those)]


@click.command()
@click.option("--photos", default=6, type=click.IntRange(1), show_default=True)
def main(photos: int) -> None:
    with TemporaryDirectory() as folder, served(Path(folder)) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        page = browser.new_page(base_url=f"http://{HOST}:{server.port}", locale="en")
        page.set_default_timeout(120_000)
        page.goto(f"/?token={TOKEN}")
        trial(page, samples.FOLDER / "oak-table.jpg")  # The first reading loads the networks.
        for name in samples.dungeons()[:photos]:
            jpeg = camera_jpeg(name)
            # The page sends a file of unknown type as it is.
            paths = Path(folder, "photo.bin"), Path(folder, "photo.jpg")
            for path in paths:
                path.write_bytes(jpeg)
            whole, shrunk = (trial(page, path) for path in paths)
            lost, gained = only_in(whole.cubes, shrunk.cubes), only_in(shrunk.cubes, whole.cubes)
            click.echo(
                f"{name}, {len(jpeg) / 1e6:.1f} MB: {whole.seconds:.2f} s whole,"
                f" {shrunk.seconds / whole.seconds:.2f} of that shrunk; of {len(whole.cubes)}"
                f" cubes, {len(lost)} lost and {len(gained)} gained,"
                f" {sum(not cube.unsure for cube in lost + gained)} of them sure"
            )


if __name__ == "__main__":
    main()
