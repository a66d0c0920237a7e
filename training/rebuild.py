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
from training.learn.decoys import bare_places, false_alarms
from training.learn.finding import Finding
from training.learn.loop import teach
from training.learn.naming import Naming
from vision.networks.runtime import Network

SHIPPED = Path(__file__).parent.parent / "vision" / "networks" / "weights"
FOLDER = click.Path(file_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)
REFINING_PACE = 0.25  # of a fresh run's learning rate


@click.command(context_settings={"show_default": True})
@click.option("--work", type=FOLDER, default="build/training", help="Keeps scenes and checkpoints.")
@click.option("--out", type=FOLDER, default=SHIPPED, show_default="vision/weights")
@click.option("--seed", default=0)
@click.option("--shards", type=COUNT, default=64, help="Of 200 scenes each.")
@click.option("--finder-steps", type=COUNT, default=20_000)
@click.option("--namer-steps", type=COUNT, default=25_000)
@click.option("--refine", is_flag=True, help="Keep the finder, and teach the namer further.")
def main(
    work: Path, out: Path, seed: int, shards: int, finder_steps: int, namer_steps: int, refine: bool
) -> None:
    """Render scenes, train the finder and the namer on them, and ship both."""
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
        if refine:
            pool.submit(_refine_namer, scenes, namer_steps, seed, work).result()
        else:
            finder = pool.submit(_teach_finder, scenes, finder_steps, seed, work)
            pool.submit(_teach_namer, scenes, namer_steps, seed, work, vetoing=False).result()
            finder.result()
            pool.submit(_teach_namer, scenes, namer_steps, seed, work, vetoing=True).result()
    for name in ("detector.onnx", "classifier.onnx"):
        shutil.copyfile(work / name, out / name)


def _teach_finder(scenes: list[Path], steps: int, seed: int, work: Path) -> None:
    torch.manual_seed(seed)
    dataset = Dataset.load(scenes)
    teach(Finding(dataset), steps, seed, work / "detector.onnx")


def _teach_namer(scenes: list[Path], steps: int, seed: int, work: Path, vetoing: bool) -> None:
    """It starts beside the finder, and goes on with the finder's false alarms once they exist."""
    lesson = _naming(scenes, seed, work / "detector.onnx" if vetoing else None)
    teach(lesson, steps, seed, work / "classifier.onnx", 1 if vetoing else 0.3)


def _refine_namer(scenes: list[Path], steps: int, seed: int, work: Path) -> None:
    lesson = _naming(
        scenes, seed, shutil.copyfile(SHIPPED / "detector.onnx", work / "detector.onnx")
    )
    lesson.start_from(SHIPPED / "classifier.onnx", np.random.default_rng(seed))
    teach(lesson, steps, seed, work / "classifier.onnx", top_pace=REFINING_PACE)


def _naming(scenes: list[Path], seed: int, finder: Path | None) -> Naming:
    torch.manual_seed(seed)
    dataset, rng = Dataset.load(scenes), np.random.default_rng(seed)
    decoys = bare_places(rng, dataset)
    if finder:
        alarms = false_alarms(rng, dataset, Network(finder.read_bytes()))
        decoys = np.concatenate([decoys[::3], alarms])
    return Naming(dataset, decoys)
