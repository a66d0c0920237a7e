"""A picture of each state of a story's table.

Each cube is rendered once, alone in a small window, and laid with its shadow into every state that
has it. That is a hundred times cheaper than rendering each state, and loses only the light that
cubes throw on one another.
"""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from training.chance import Floats, Rng
from training.films.story import ACROSS, HEIGHT, WIDTH, Story
from training.render.quick import render
from training.scenes import surfaces
from training.scenes.light import Light, any_light
from training.scenes.scene import Piece, Scene
from vision.photo import Pixels

_SURFACES = (surfaces.wood, surfaces.mat, surfaces.paper, surfaces.wood, surfaces.checks)
_WINDOW = 2 * round(3.5 * WIDTH / ACROSS)  # pixels; wide enough for most shadows
_TRIES = 5
_LEVELS = 4096  # of linear light from 0 to `_WHITEST`
_WHITEST = 3.0


@dataclass(frozen=True, slots=True, eq=False)
class _Sprite:
    window: tuple[slice, slice]
    picture: Floats
    shade: Floats  # what it leaves of the light on the table
    body: Floats  # how much of each pixel it fills


def stills(story: Story, seed: int, folder: Path) -> list[Pixels]:
    """Read from `folder`, into which they are rendered if they are not there."""
    paths = [folder / f"{state:02}.jpg" for state in range(len(story.states))]
    if not paths[-1].exists():
        folder.mkdir(parents=True, exist_ok=True)
        rng = np.random.default_rng(seed)
        top = _SURFACES[seed % len(_SURFACES)](rng, WIDTH // 2)
        top = np.asarray(cv2.resize(top, (WIDTH + 2 * _WINDOW,) * 2), np.float32)
        top, light = top[: HEIGHT + 2 * _WINDOW], any_light(rng, mixed=0.5)
        pieces = dict.fromkeys(piece for state in story.states for piece in state)
        sprites = {piece: _sprite(rng, story, light, top, piece) for piece in pieces}
        exposure = 0.9 * (float(top.mean()) + 0.1) ** -0.15
        for state, path in zip(story.states, paths, strict=True):
            far_first = sorted(state, key=lambda piece: -piece.solid.centre[1])
            picture = _developed(_laid(top, [sprites[piece] for piece in far_first]), exposure)
            cv2.imwrite(str(path), picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 90])
    return [np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB), np.uint8) for path in paths]


def _sprite(rng: Rng, story: Story, light: Light, top: Floats, piece: Piece) -> _Sprite:
    corner = story.camera.project(piece.solid.centre).round().astype(int) - _WINDOW // 2
    camera = replace(
        story.camera, centre=story.camera.centre - corner, width=_WINDOW, height=_WINDOW
    )
    left, upper = corner + _WINDOW
    window = slice(upper, upper + _WINDOW), slice(left, left + _WINDOW)
    table = np.maximum(top[window], 1e-4)
    # As the renderer resamples it, so that its pattern is not taken for shadow.
    doubled = cv2.resize(table, None, fx=2, fy=2)
    bare = cv2.resize(doubled, (_WINDOW, _WINDOW), interpolation=cv2.INTER_AREA)
    for _ in range(_TRIES):
        picture = render(rng, Scene(camera, light, [piece], []), table)
        shade = picture / bare
        # The renderer sometimes throws a hand's shadow, which would end at the window's rim.
        if np.percentile(shade[::4, ::4], 25) > 0.95:
            break
    body = np.zeros((_WINDOW, _WINDOW), np.uint8)
    outline = cv2.convexHull((16 * (camera.project(piece.solid.corners) - 0.5)).astype(np.int32))
    cv2.fillConvexPoly(body, outline, (255,), cv2.LINE_AA, 4)
    steps = np.arange(_WINDOW)
    inward = np.minimum(steps, steps[::-1]).clip(max=20).astype(np.float32) / 20
    fade, filled = np.outer(inward, inward)[..., None], body[..., None] / np.float32(255)
    return _Sprite(window, picture, 1 + (shade.clip(max=2) - 1) * fade * (filled < 1), filled)


def _laid(top: Floats, sprites: list[_Sprite]) -> Floats:
    light = top.copy()
    for sprite in sprites:
        light[sprite.window] *= sprite.shade
    for sprite in sprites:
        light[sprite.window] += (sprite.picture - light[sprite.window]) * sprite.body
    return light[_WINDOW:-_WINDOW, _WINDOW:-_WINDOW]


def _developed(light: Floats, exposure: float) -> Pixels:
    curve = np.tanh(np.linspace(0, _WHITEST, _LEVELS) * exposure) ** (1 / 2.2) * 255
    levels = cv2.GaussianBlur(light, (0, 0), 0.6) * np.float32((_LEVELS - 1) / _WHITEST)
    return np.asarray(curve.round().astype(np.uint8).take(levels.astype(np.int16), mode="clip"))
