"""Path-traces tables with their true labels: `python -m training.samples`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
from PIL import Image
from tqdm import tqdm

from scoring.cubes import Kind
from training.chance import Floats, Rng, cast, pick
from training.dataset import true_poses
from training.render.path_traced import path_trace
from training.scenes import surfaces, tables
from training.scenes.litter import with_card
from training.scenes.scene import Scene
from vision.crops import GAMMA

SAMPLE_IMAGES = Path(__file__).parent.parent / "sample_images"
TOP_SIDE, TOP_WIDTH = 2000, 110  # pixels and edges: wider than a tilted camera sees


@dataclass(frozen=True)
class Shot:
    scene: Callable[[Rng], Scene]
    surface: surfaces.Painter
    seed: int
    cards: int = 0


def _dungeon(tilt: float, cluttered: bool = False) -> Callable[[Rng], Scene]:
    return partial(tables.dungeon, tilt=tilt, cluttered=cluttered)


SAMPLES = {
    "oak-table": Shot(_dungeon(8), surfaces.wood, seed=29),
    "black-mat": Shot(_dungeon(3), surfaces.mat, seed=2),
    "white-table": Shot(_dungeon(15), surfaces.paper, seed=22),
    "green-felt": Shot(_dungeon(22, cluttered=True), surfaces.mat, seed=3, cards=3),
    "checked-cloth": Shot(_dungeon(10), surfaces.checks, seed=4),
    "walnut-clutter": Shot(_dungeon(33, cluttered=True), surfaces.wood, seed=19, cards=4),
    "stash": Shot(tables.stash, surfaces.wood, seed=17),
    "line-up": Shot(tables.line_up, surfaces.mat, seed=8),
}


def shoot(shot: Shot, photo: Path) -> None:
    """Write the photo, and its labels beside it."""
    rng = np.random.default_rng(shot.seed)
    top = shot.surface(np.random.default_rng(shot.seed), TOP_SIDE // 2)
    top = np.pad(top, [(TOP_SIDE // 4,) * 2] * 2 + [(0, 0)], "reflect")
    for _ in range(shot.cards):
        middle = top[TOP_SIDE // 4 : -TOP_SIDE // 4, TOP_SIDE // 4 : -TOP_SIDE // 4]
        middle[:] = with_card(rng, middle, 7 * TOP_SIDE / TOP_WIDTH)
    scene = shot.scene(rng)
    _developed(path_trace(scene, top, TOP_WIDTH) * np.exp(cast(rng, 0.12))).save(photo, quality=88)
    cubes = ",\n".join(f"  {json.dumps(cube)}" for cube in _labels(scene))
    frame = f'"width": {scene.camera.width}, "height": {scene.camera.height}'
    photo.with_suffix(".json").write_text(f'{{"version": 1, {frame}, "cubes": [\n{cubes}\n]}}\n')


def _developed(light: Floats) -> Image.Image:
    pixels = (np.tanh(np.maximum(light, 0) * 1.15) ** (1 / GAMMA) * 255 + 0.5).astype(np.uint8)
    return Image.fromarray(cv2.bilateralFilter(pixels, 5, 25, 1.5))


def _labels(scene: Scene) -> list[dict[str, object]]:
    centres = true_poses(scene).centre
    return [
        {
            "kind": piece.kind,
            "size": piece.size,
            "x": round(centre.real, 1),
            "y": round(centre.imag, 1),
            "footprint": scene.camera.project(piece.solid.base).round(1).tolist(),
        }
        | ({"face": piece.solid.top_face} if piece.kind is Kind.CHEST else {})
        for piece, centre in zip(scene.pieces, centres, strict=True)
    ]


def _test_shot(number: int) -> Shot:
    rng = np.random.default_rng(number)
    surface = pick(rng, [surfaces.wood, surfaces.paper, surfaces.mat])
    return Shot(_dungeon(rng.uniform(0, 35), cluttered=True), surface, 1000 + number, cards=3)


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=SAMPLE_IMAGES)
@click.option("--tests", type=int, help="Render this many cluttered tables, not the samples.")
def main(out: Path, tests: int | None) -> None:
    """Render the tables that the folder lacks."""
    shots = {f"table-{n:02}": _test_shot(n) for n in range(tests)} if tests else SAMPLES
    out.mkdir(parents=True, exist_ok=True)
    for name, shot in tqdm(shots.items(), "tables"):
        if not (out / f"{name}.json").exists():
            shoot(shot, out / f"{name}.jpg")


if __name__ == "__main__":
    main()
