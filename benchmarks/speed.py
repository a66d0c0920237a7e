"""A 12 MP scan's time and memory, stage by stage: `python -m benchmarks.speed`."""

import io
import threading
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil
from PIL import Image

from benchmarks.limits import sample_jpeg
from benchmarks.served import Phone, served
from scoring.dungeon_drop.advice import survey
from scoring.dungeon_drop.hero import Hero
from vision.photo.crops import Pyramid
from vision.photo.decode import decode
from vision.pipeline import name_cubes, read_table
from vision.stages.detect import detect
from vision.stages.locate import locate
from vision.stages.verify import verify

Job = Callable[[], object]


def seconds(job: Job, runs: int) -> float:
    """The median of `runs`, after one to warm up."""
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times[1:])


def array_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def stages(jpeg: bytes) -> dict[str, Job]:
    photo = decode(jpeg)
    picture = Pyramid(photo.pixels)
    spots = detect(picture)
    kept, table = verify(picture, spots), read_table(photo)
    return {
        "Decode": lambda: decode(jpeg),
        "Detect": lambda: detect(Pyramid(photo.pixels)),
        "Verify": lambda: verify(picture, spots),
        "Locate, name and size": lambda: name_cubes(locate(picture, kept)),
        "Rank the rooms": lambda: survey(table, Hero()),
    }


def over_http(jpeg: bytes, runs: int) -> tuple[float, float]:
    """A warm server's time in seconds, and the most memory it held in megabytes."""
    with TemporaryDirectory() as home, served(Path(home)) as server:
        process, done, held = psutil.Process(server.process.pid), threading.Event(), [0]

        def watch() -> None:
            while not done.wait(0.005):
                held.append(process.memory_info().rss)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            taken = seconds(lambda: Phone(server.port).upload("/api/scan", jpeg), runs)
        finally:
            done.set()
            watcher.join()
    return taken, max(held) / 1e6


@click.command()
@click.argument("photo", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--runs", default=9, show_default=True)
def main(photo: Path | None, runs: int) -> None:
    """Time PHOTO, or else a sample enlarged to 12 MP, against Pillow's plain decode of it."""
    jpeg = photo.read_bytes() if photo else sample_jpeg(4000, 3000)
    plain = seconds(lambda: Image.open(io.BytesIO(jpeg)).load(), runs)
    print(f"Pillow decodes these {len(jpeg) / 1e6:.1f} MB in {plain * 1000:.0f} ms.\n")
    print("| Stage | Plain decodes | Memory |\n| --- | --- | --- |")
    for name, job in stages(jpeg).items():
        decodes, memory = seconds(job, runs) / plain, array_megabytes(job)
        print(f"| {name} | {decodes:.2f} | {memory:.0f} MB of arrays |")
    taken, memory = over_http(jpeg, runs)
    print(f"| Upload to ranked rooms | {taken / plain:.2f} | {memory:.0f} MB, whole server |")


if __name__ == "__main__":
    main()
