"""Rebuilds the shipped weights from nothing: `python -m training`. Run it again to resume."""

import multiprocessing
import os
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm

from training.dataset import Dataset, Subject, render_shard
from training.learn.candidates import Sampler, find_candidates
from training.learn.classifier import ClassifierLesson
from training.learn.cross_check import CrossCheckLesson
from training.learn.detector import DetectorLesson
from training.learn.loop import Lesson, teach
from training.learn.second_opinion import HeadLesson, describe
from training.learn.verifier import VerifierLesson
from training.sources import fetch
from vision.networks import pretrained
from vision.networks.runtime import Network
from vision.networks.second_opinion import bindings

SHIPPED = Path(__file__).parent.parent / "vision" / "networks" / "weights"
FOLDER = click.Path(file_okay=False, path_type=Path)
SHARDS = {Subject.GAME: 32, Subject.HOUSEHOLD: 20, Subject.BARE: 20, Subject.LOOKALIKES: 6}
FOR_NAMING = Subject.GAME, Subject.LOOKALIKES
FOR_FINDING = Subject.GAME, Subject.HOUSEHOLD, Subject.BARE
STEPS = {
    "detector": 10_000,
    "verifier": 5_000,
    "second_opinion": 4_000,
    "classifier": 11_000,
    "cross_check": 9_000,
}
FEATURE_SHARDS = 20


@dataclass(frozen=True)
class Run:
    """Each job leaves its result in `work`, and does nothing if it is there."""

    work: Path
    seed: int

    def shards(self, *subjects: Subject) -> dict[Path, tuple[Subject, int]]:
        return {
            self.work / "scenes" / f"{subject}-{index:03}.npy": (subject, index)
            for subject in subjects
            for index in range(SHARDS[subject])
        }

    def render(self, shard: Path) -> None:
        subject, index = self.shards(*Subject)[shard]
        seed = self.seed, list(Subject).index(subject), index
        if not shard.exists():
            render_shard(shard, subject, self.work / "library", seed)

    def teach_naming(self) -> None:
        self._teach("classifier", lambda: ClassifierLesson(self._scenes(*FOR_NAMING)))
        # With the classifier's seed it would start from the same weights, and share its mistakes.
        other = replace(self, seed=self.seed + 1)
        other._teach("cross_check", lambda: CrossCheckLesson(self._scenes(*FOR_NAMING)))

    def teach_finding(self) -> None:
        self._teach("detector", lambda: DetectorLesson(self._scenes(*FOR_FINDING)))
        self._teach("verifier", lambda: VerifierLesson(self._sampler()))
        self._teach("second_opinion", self._head_lesson)

    def _head_lesson(self) -> Lesson:
        bound = bindings((pretrained.folder() / pretrained.FILE_NAME).read_bytes())
        shards = [self.work / "features" / f"{index:03}.npy" for index in range(FEATURE_SHARDS)]
        return HeadLesson(describe(self._sampler(), bound, shards, self.seed), bound)

    def _scenes(self, *subjects: Subject) -> Dataset:
        return Dataset.load(list(self.shards(*subjects)))

    def _sampler(self) -> Sampler:
        file, scenes = self.work / "candidates.npy", self._scenes(*FOR_FINDING)
        if not file.exists():
            find_candidates(scenes, Network((self.work / "detector.onnx").read_bytes()), file)
        return Sampler(scenes, np.load(file))

    def _teach(self, name: str, plan: Callable[[], Lesson]) -> None:
        weights = self.work / f"{name}.onnx"
        if weights.exists():
            return
        torch.manual_seed(self.seed)
        lesson = plan()
        teach(lesson, STEPS[name], self.seed, weights.with_suffix(".pt"))
        unfinished = weights.with_suffix(".part")
        unfinished.write_bytes(lesson.exported())
        unfinished.replace(weights)


@click.command(context_settings={"show_default": True})
@click.option("--work", type=FOLDER, default="build/training", help="Keeps scenes and checkpoints.")
@click.option("--out", type=FOLDER, default=SHIPPED, show_default="vision/networks/weights")
@click.option("--seed", default=0)
def main(work: Path, out: Path, seed: int) -> None:
    """Fetch pictures, render scenes, train the networks on them, and ship the weights."""
    for folder in (work / "scenes", work / "features", out):
        folder.mkdir(parents=True, exist_ok=True)
    if pretrained.kept() is None:
        pretrained.download()
    fetch(work / "library")
    # Small networks gain little from threads, so each job gets one and jobs run side by side.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    run, spawn = Run(work, seed), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(None, spawn, cv2.setNumThreads, (1,)) as pool:
        shards = run.shards(*Subject)
        list(tqdm(pool.map(run.render, shards), "scenes", len(shards)))
        for job in [pool.submit(each) for each in (run.teach_naming, run.teach_finding)]:
            job.result()
    for name in STEPS:
        shutil.copyfile(work / f"{name}.onnx", out / f"{name}.onnx")
