"""Matching on rendered games, read by the networks: `python -m benchmarks.rendered_games`.

It needs the training tools. Between turns some cubes are looted or flicked, and the phone moves.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import click
import numpy as np

from benchmarks.matching import FLICKED, Tally
from scoring.cubes import Table
from training.chance import Rng, pick
from training.dataset import true_poses
from training.render.develop import develop
from training.render.quick import render
from training.scenes import surfaces, tables
from training.scenes.camera import whole_photo
from training.scenes.scene import Piece, Scene
from vision.photo import Photo
from vision.pipeline import read_table

TURNS, LOOTED = 4, 4
SIDE = 1280  # Pixels. The quick renderer makes square pictures.
REACH = 12  # Pixels, about half a cube: from a cube as read to the piece that it is.


def rendered_game(seed: int) -> Iterator[Tally]:
    rng = np.random.default_rng(seed)
    scene = tables.dungeon(rng, tilt=0, cluttered=False)
    top = pick(rng, [surfaces.mat, surfaces.wood, surfaces.paper])(rng, SIDE)
    views = []
    for _ in range(TURNS):
        scene = _seen_from_anywhere(rng, scene)
        pixels = develop(rng, render(rng, scene, top))
        table = read_table(Photo(pixels, SIDE, SIDE))
        views.append((table, _ids(scene, table)))
        scene = replace(scene, pieces=_after_a_turn(rng, scene.pieces))
    for (before, old), (after, new) in pairwise(views):
        unmoved = {(old[piece], new[piece]) for piece in old.keys() & new.keys()}
        yield Tally.of(before, after, unmoved, unmoved)


def _seen_from_anywhere(rng: Rng, scene: Scene) -> Scene:
    camera = whole_photo(SIDE, SIDE, rng.uniform(52, 60), math.radians(rng.uniform(0, 35)))
    turn = rng.uniform(0, math.tau)
    cos, sin = math.cos(turn), math.sin(turn)
    about = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    walked = replace(camera, position=camera.position @ about, axes=camera.axes @ about)
    return replace(scene, camera=walked)


def _after_a_turn(rng: Rng, pieces: list[Piece]) -> list[Piece]:
    """A flicked piece becomes a new one, since it must not be matched. It lands on a free spot."""
    left = [pieces[at] for at in rng.permutation(len(pieces))[LOOTED:]]
    for at in range(FLICKED):
        while True:
            solid = left[at].solid.moved(np.append(rng.normal(0, 5, 2), 0))
            if all(math.dist(solid.centre, other.solid.centre) > 2 for other in left):
                break
        left[at] = replace(left[at], solid=solid)
    return left


def _ids(scene: Scene, table: Table) -> dict[Piece, int]:
    """The id under which each piece was read, if it was."""
    places = np.array([complex(cube.x, cube.y) for cube in table.cubes])
    return {
        piece: int(abs(places - centre).argmin())
        for piece, centre in zip(scene.pieces, true_poses(scene).centre, strict=True)
        if abs(places - centre).min() <= REACH
    }


@click.command()
@click.option("--games", default=6, type=click.IntRange(1), show_default=True)
def main(games: int) -> None:
    tallies = (tally for seed in range(games) for tally in rendered_game(seed))
    click.echo(f"Rendered, {games} games: {sum(tallies, Tally())}")


if __name__ == "__main__":
    main()
