"""Rendered scenes and their true labels, kept on disk in shards so that work can resume."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scoring.cubes import KINDS, Kind
from training.chance import Floats, cast, log_uniform
from training.render.develop import develop
from training.render.quick import render
from training.scenes.markings import Marking
from training.scenes.scene import Scene, any_scene
from vision.photo import Pixels
from vision.pose import Poses, as_points

SCENES_PER_SHARD = 200

# A row is a cube, or a decoy: a place where there is none, of kind NOTHING.
NOTHING = len(KINDS)
LABEL = np.dtype(
    [(name, "i4") for name in ("scene", "kind", "look", "face")]
    + [(name, "c8") for name in ("centre", "side", "squash", "lean")]
    + [("light", "f4", 3)]
)
Labels = NDArray[Any]
_READABLE = (Marking.CHEST, Marking.PIPS)  # other cubes have the face 0


@dataclass(frozen=True, eq=False)
class Dataset:
    pictures: list[Pixels]
    labels: Labels  # in order of scene

    @classmethod
    def load(cls, shards: list[Path]) -> "Dataset":
        pictures: list[Pixels] = []
        labels = []
        for shard in shards:
            rows = np.load(shard)
            rows["scene"] += len(pictures)
            labels.append(rows)
            pictures += list(np.load(_pictures_of(shard), mmap_mode="r").view(np.ndarray))
        return cls(pictures, np.concatenate(labels))

    def cubes_by_scene(self) -> list[Labels]:
        cubes = self.labels[self.labels["kind"] != NOTHING]
        return np.split(cubes, np.searchsorted(cubes["scene"], range(1, len(self.pictures))))


def render_shard(shard: Path, seed: tuple[int, int]) -> None:
    rng = np.random.default_rng(seed)
    pictures, labels = [], []
    for index in range(SCENES_PER_SHARD):
        scene, top = any_scene(rng)
        # A camera opens up for a dark table and stops down for a pale one.
        exposure = log_uniform(rng, 0.6, 1.7) * (float(top.mean()) + 0.1) ** -0.15 * 0.75
        light = cast(rng, 0.08) + np.float32(np.log(exposure))
        pictures.append(develop(rng, render(rng, scene, top) * np.exp(light)))
        labels.append(_labels(scene, index, light))
    np.save(_pictures_of(shard), np.array(pictures))
    # The labels appear last and at once, so a shard that has them is whole.
    unfinished = shard.with_suffix(".part.npy")
    np.save(unfinished, np.concatenate(labels))
    unfinished.replace(shard)


def true_poses(scene: Scene) -> Poses:
    solids = [piece.solid for piece in scene.pieces]
    centres = np.array([solid.centre for solid in solids]).reshape(-1, 3)
    bases = np.array([solid.base for solid in solids]).reshape(-1, 4, 3)
    return Poses.of_bases(*(as_points(scene.camera.project(each)) for each in (centres, bases)))


def _labels(scene: Scene, index: int, light: Floats) -> Labels:
    rows = np.zeros(len(scene.solids), LABEL)
    rows["scene"], rows["light"], rows["kind"] = index, light, NOTHING
    cubes, decoys = rows[: len(scene.pieces)], rows[len(scene.pieces) :]
    poses = true_poses(scene)
    for name in ("centre", "side", "squash", "lean"):
        cubes[name] = getattr(poses, name)
    cubes["kind"] = [KINDS.index(piece.kind) for piece in scene.pieces]
    cubes["look"] = cubes["kind"] + [
        piece.stranger * (piece.kind is Kind.UNKNOWN) for piece in scene.pieces
    ]
    cubes["face"] = [
        piece.solid.top_face * (piece.solid.look.marking in _READABLE) for piece in scene.pieces
    ]
    for decoy, part in zip(decoys, scene.clutter, strict=True):
        decoy["centre"] = as_points(scene.camera.project(part.centre))
        decoy["side"] = np.ptp(scene.camera.project(part.base), axis=0).mean().clip(14, 45) * 0.8
    return rows


def _pictures_of(shard: Path) -> Path:
    return shard.with_suffix(".pictures.npy")
