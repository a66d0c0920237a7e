"""Makes the shipped weights: `python -m training`. Run it again to resume."""

import multiprocessing
import os
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm

from training.cases import cut_cases
from training.chance import Floats
from training.dataset import SCENES_PER_SHARD, Dataset, Subject, render_shard
from training.learn.candidates import Sampler, find_candidates
from training.learn.classifier import ClassifierLesson, Crops
from training.learn.detector import DetectorLesson, Patches
from training.learn.export import restore
from training.learn.loop import Course, Lesson, teach
from training.learn.quantise import quantised
from training.learn.second_opinion import HeadLesson, describe
from training.learn.verifier import VerifierLesson
from training.sources import fetch
from vision.networks import pretrained
from vision.networks.runtime import Network
from vision.networks.second_opinion import Tensors, bindings

SHIPPED = Path(__file__).parent.parent / "vision" / "networks" / "weights"
EXACT = Path(__file__).parent / "weights"  # the shipped networks before they were quantised
FOLDER = click.Path(file_okay=False, path_type=Path)
FOR_NAMING = Subject.GAME, Subject.LOOKALIKES
FOR_FINDING = Subject.GAME, Subject.HOUSEHOLD, Subject.BARE, Subject.GAME_NIGHT
VALIDATE_ONE_IN = 14  # rendered scenes
REAL_SHARE = 0.1  # of the scenes, when there are cases

Examples = TypeVar("Examples")


@dataclass(frozen=True)
class Plan:
    shards: tuple[int, ...]  # for each Subject
    feature_shards: int
    courses: dict[str, Course]


FROM_NOTHING = Plan(
    (44, 18, 20, 16, 32),
    feature_shards=40,
    courses={
        "detector": Course(20_000),
        "verifier": Course(11_000),
        "second_opinion": Course(4_000),
        "classifier": Course(20_000),
    },
)
FURTHER = Plan(
    (8, 2, 3, 2, 9),
    feature_shards=12,
    courses={
        "detector": Course(1_500, pace=0.35, kept=0.5),
        "verifier": Course(1_000, pace=0.3, kept=0.5),
        "second_opinion": Course(1_000, pace=0.2),
        "classifier": Course(1_000, pace=0.15, kept=0.5),
    },
)


@dataclass(frozen=True)
class Run:
    """Each job leaves its result in `work`, and does nothing if it is there."""

    work: Path
    seed: int
    start: Path | None  # the weights to go on from
    cases: Path | None

    @property
    def plan(self) -> Plan:
        return FURTHER if self.start else FROM_NOTHING

    def shards(self, *subjects: Subject) -> dict[Path, tuple[Subject, int]]:
        return {
            self.work / "scenes" / f"{subject}-{index:03}.npy": (subject, index)
            for subject in subjects
            for index in range(self.plan.shards[list(Subject).index(subject)])
        }

    def render(self, shard: Path) -> None:
        subject, index = self.shards(*Subject)[shard]
        seed = self.seed, list(Subject).index(subject), index
        if not shard.exists():
            render_shard(shard, subject, self.work / "library", seed)

    def cut_cases(self) -> None:
        if self.cases and not self._real_shard.exists():
            count = round(REAL_SHARE * SCENES_PER_SHARD * len(self.shards(*Subject)))
            cut_cases(self.cases, self._real_shard, count, np.random.default_rng(self.seed))

    def teach_naming(self) -> None:
        self._teach(
            "classifier", ClassifierLesson, lambda part: Crops(self._scenes(FOR_NAMING, part))
        )

    def teach_finding(self) -> None:
        self._teach(
            "detector", DetectorLesson, lambda part: Patches(self._scenes(FOR_FINDING, part))
        )
        self._teach("verifier", VerifierLesson, self._sampler)
        bound = bindings((pretrained.folder() / pretrained.FILE_NAME).read_bytes())
        self._teach(
            "second_opinion", lambda: HeadLesson(bound), lambda part: self._features(bound, part)
        )

    def ship(self) -> None:
        rng = np.random.default_rng(self.seed)
        patches, crops = (
            Patches(self._scenes(FOR_FINDING, True)),
            Crops(self._scenes(FOR_NAMING, True)),
        )
        cubes = np.concatenate([crops.usual(rng)[0] for _ in range(8)])
        examples = {
            "detector": np.array([patches.cut(rng)[0] for _ in range(256)]),
            "verifier": self._sampler(True).draw(rng, len(cubes))[0],
            "classifier": cubes,
        }
        for name in self.plan.courses:
            exact = shutil.copyfile(self.work / f"{name}.onnx", EXACT / f"{name}.onnx")
            small = quantised(exact, examples[name]) if name in examples else exact.read_bytes()
            (SHIPPED / exact.name).write_bytes(small)

    @property
    def _real_shard(self) -> Path:
        return self.work / "scenes" / "cases.npy"

    def _scenes(self, subjects: tuple[Subject, ...], validation: bool) -> Dataset:
        shards = list(self.shards(*subjects))
        scenes = Dataset.load(shards + ([self._real_shard] if self.cases else []))
        # Scenes cut from one photo overlap, so none of them can validate the others.
        places = np.arange(len(scenes.pictures))
        held_out = (places % VALIDATE_ONE_IN == 0) & (places < SCENES_PER_SHARD * len(shards))
        return scenes.only(held_out == validation)

    def _sampler(self, validation: bool) -> Sampler:
        file = self.work / f"candidates{'-validation' * validation}.npy"
        scenes = self._scenes(FOR_FINDING, validation)
        if not file.exists():
            find_candidates(scenes, Network((self.work / "detector.onnx").read_bytes()), file)
        return Sampler(scenes, np.load(file))

    def _features(self, bound: Tensors, validation: bool) -> Floats:
        names = ["validation"] if validation else map(str, range(self.plan.feature_shards))
        shards = [self.work / "features" / f"{name}.npy" for name in names]
        return describe(self._sampler(validation), bound, shards, self.seed)

    def _teach(
        self, name: str, begin: Callable[[], Lesson[Examples]], examples: Callable[[bool], Examples]
    ) -> None:
        """`examples` gives those for validation, or else those for training."""
        weights = self.work / f"{name}.onnx"
        if weights.exists():
            return
        seed = self.seed + list(self.plan.courses).index(name)
        torch.manual_seed(seed)
        lesson, training = begin(), examples(False)
        if self.start:
            restore(lesson.network, (self.start / weights.name).read_bytes())
            if isinstance(lesson, ClassifierLesson) and isinstance(training, Crops):
                lesson.recall_looks(training, np.random.default_rng(seed))
        checkpoint = weights.with_suffix(".pt")
        teach(lesson, training, examples(True), self.plan.courses[name], seed, checkpoint)
        unfinished = weights.with_suffix(".part")
        unfinished.write_bytes(lesson.exported())
        unfinished.replace(weights)


@click.command(context_settings={"show_default": True})
@click.option("--work", type=FOLDER, default="build/training", help="Keeps scenes and checkpoints.")
@click.option("--further", is_flag=True, help="Go on briefly from the shipped weights.")
@click.option("--cases", type=FOLDER, help="Real photos with their labels, to mix in.")
@click.option("--seed", default=0)
def main(work: Path, further: bool, cases: Path | None, seed: int) -> None:
    """Fetch pictures, render scenes, train the networks on them, and ship the weights."""
    for folder in (work / "scenes", work / "features"):
        folder.mkdir(parents=True, exist_ok=True)
    run = Run(work, seed, EXACT if further else None, cases)
    try:
        run.cut_cases()
    except (OSError, ValueError) as error:
        raise click.BadParameter(str(error), param_hint="--cases") from error
    if pretrained.kept() is None:
        pretrained.download()
    fetch(work / "library")
    # Small networks gain little from threads, so each job gets one and jobs run side by side.
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(None, spawn, cv2.setNumThreads, (1,)) as pool:
        shards = run.shards(*Subject)
        list(tqdm(pool.map(run.render, shards), "scenes", len(shards)))
        for job in [pool.submit(each) for each in (run.teach_naming, run.teach_finding)]:
            job.result()
    run.ship()
