"""Rendered dungeons seen more and more from the side, for `benchmarks.accuracy`."""

from dataclasses import replace

import cv2
import numpy as np

from benchmarks.changes import Labelled
from benchmarks.grading import Label
from training.dataset import true_poses
from training.render.quick import render
from training.samples import developed
from training.scenes import surfaces, tables
from vision.photo import Photo

_SURFACES = (surfaces.wood, surfaces.mat, surfaces.paper)


def slanting(degrees: int) -> list[Labelled]:
    """One dungeon on each surface, seen that far from straight down."""
    photos = []
    for seed, surface in enumerate(_SURFACES):
        rng = np.random.default_rng((degrees, seed))
        scene = tables.dungeon(rng, degrees, cluttered=False)
        width, height = scene.camera.width, scene.camera.height
        top = np.asarray(cv2.resize(surface(rng, width // 2), (width, width)), np.float32)
        square = replace(scene, camera=replace(scene.camera, height=width))  # as `render` needs
        pixels = np.asarray(developed(render(rng, square, top)[:height]))
        poses = true_poses(scene)
        labels = [
            Label(centre.real, centre.imag, 0.6 * edge, piece.kind)
            for piece, centre, edge in zip(scene.pieces, poses.centre, poses.edge, strict=True)
        ]
        photos.append((Photo(pixels, width, height), labels))
    return photos
