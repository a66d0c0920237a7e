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
from training.chance import Floats, Rng, cast
from training.dataset import true_poses
from training.render.path_traced import path_trace
from training.scenes import surfaces, tables
from training.scenes.litter import with_card
from training.scenes.scene import Scene
from vision.photo.crops import GAMMA

SAMPLE_IMAGES = Path(__file__).parent.parent / "sample_images"
TOP_SIDE, TOP_WIDTH = 2000, 110  # pixels and edges: wider than a tilted camera sees


@dataclass(frozen=True)
class Shot:
    scene: Callable[[Rng], Scene]
    surface: surfaces.Painter
    seed: int
    cards: int = 0
    drop: int = 0  # another number gives another drop and light on the same table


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
    rng = np.random.default_rng(shot.seed + 1000 * shot.drop)
    top = shot.surface(np.random.default_rng(shot.seed), TOP_SIDE // 2)
    top = np.pad(top, [(TOP_SIDE // 4,) * 2] * 2 + [(0, 0)], "reflect")
    for _ in range(shot.cards):
        middle = top[TOP_SIDE // 4 : -TOP_SIDE // 4, TOP_SIDE // 4 : -TOP_SIDE // 4]
        middle[:] = with_card(rng, middle, 7 * TOP_SIDE / TOP_WIDTH)
    scene = shot.scene(rng)
    developed(path_trace(scene, top, TOP_WIDTH) * np.exp(cast(rng, 0.12))).save(photo, quality=88)
    cubes = ",\n".join(f"  {json.dumps(cube)}" for cube in _labels(scene))
    frame = f'"width": {scene.camera.width}, "height": {scene.camera.height}'
    photo.with_suffix(".json").write_text(f'{{"version": 1, {frame}, "cubes": [\n{cubes}\n]}}\n')


def developed(light: Floats) -> Image.Image:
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


def _cluttered_tables() -> dict[str, Shot]:
    tops = [surfaces.wood, surfaces.paper, surfaces.mat] * 2
    return {
        f"table-{number}": Shot(_dungeon(7 * number, cluttered=True), top, 100 + number, cards=3)
        for number, top in enumerate(tops)
    }


def _dice_tables() -> dict[str, Shot]:
    """For each box of dice: a light table, a dark one, and three more."""
    tops = [
        (surfaces.paper, 1),
        (surfaces.mat, 8),
        (surfaces.wood, 5),
        (surfaces.paper, 26),
        (surfaces.mat, 12),
    ]
    shots = {}
    for box in range(2):
        scene = partial(tables.dice, looks=tables.marbled_dice(np.random.default_rng(box)))
        for number, (top, seed) in enumerate(tops):
            shots[f"box{box}-{number}"] = Shot(scene, top, seed, drop=box)
    return shots


SETS = {"samples": lambda: SAMPLES, "cluttered": _cluttered_tables, "dice": _dice_tables}


@click.command()
@click.argument("name", type=click.Choice(list(SETS)), default="samples")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="A folder.")
def main(name: str, out: Path | None) -> None:
    """Render what is missing of a set, into sample_images/ or build/NAME/."""
    shots = SETS[name]()
    out = out or (SAMPLE_IMAGES if name == "samples" else Path("build", name))
    out.mkdir(parents=True, exist_ok=True)
    for table, shot in tqdm(shots.items(), "tables"):
        if not (out / f"{table}.json").exists():
            shoot(shot, out / f"{table}.jpg")


if __name__ == "__main__":
    main()
