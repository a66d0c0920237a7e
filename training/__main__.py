"""Rebuilds the shipped weights: `python -m training`. Run it again to resume."""

import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm

from training.dataset import Dataset, render_shard
from training.learn.false_alarms import false_alarms
from training.learn.finding import Finding
from training.learn.loop import teach
from training.learn.naming import Naming
from vision.network import Network

SHIPPED = Path(__file__).parent.parent / "vision" / "weights"
FOLDER = click.Path(file_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.option("--work", type=FOLDER, default="build/training", help="Keeps scenes and checkpoints.")
@click.option("--out", type=FOLDER, default=SHIPPED, show_default="vision/weights")
@click.option("--seed", default=0)
@click.option("--shards", type=COUNT, default=80, help="Of 200 scenes each.")
@click.option("--finder-steps", type=COUNT, default=14_000)
@click.option("--namer-steps", type=COUNT, default=26_000)
def main(
    work: Path, out: Path, seed: int, shards: int, finder_steps: int, namer_steps: int
) -> None:
    """Render scenes, train the finder and then the namer on them, and ship both."""
    scenes = [work / "scenes" / f"{index:03}.npy" for index in range(shards)]
    for folder in (work / "scenes", out):
        folder.mkdir(parents=True, exist_ok=True)
    # Small networks gain little from threads, so each job gets one and jobs run side by side.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(
        mp_context=spawn, initializer=cv2.setNumThreads, initargs=(1,)
    ) as pool:
        jobs = [
            pool.submit(render_shard, shard, (seed, index))
            for index, shard in enumerate(scenes)
            if not shard.exists()
        ]
        for job in tqdm(jobs, "scenes"):
            job.result()
        pool.submit(_teach_finder, scenes, finder_steps, seed, work).result()
        pool.submit(_teach_namer, scenes, namer_steps, seed, work).result()
    for name in ("finder.onnx", "namer.onnx"):
        shutil.copyfile(work / name, out / name)


def _teach_finder(scenes: list[Path], steps: int, seed: int, work: Path) -> None:
    torch.manual_seed(seed)
    teach(Finding(Dataset.load(scenes)), steps, seed, work / "finder.onnx")


def _teach_namer(scenes: list[Path], steps: int, seed: int, work: Path) -> None:
    dataset, alarms = Dataset.load(scenes), work / "false-alarms.npy"
    if not alarms.exists():
        finder = Network((work / "finder.onnx").read_bytes())
        np.save(alarms, false_alarms(np.random.default_rng(seed), dataset, finder))
    torch.manual_seed(seed)
    teach(Naming(dataset, np.load(alarms)), steps, seed, work / "namer.onnx")


if __name__ == "__main__":
    main()
