"""Tables put together from the cubes of a sample image, for films that cost no rendering."""

import json
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scoring.cubes import Kind
from training.films.footage import Arm
from vision.photo import Photo
from vision.pipeline import read_table
from vision.video.watcher import Frame

SAMPLE = Path(__file__).parents[2] / "sample_images" / "black-mat.jpg"
WIDTH, HEIGHT = 800, 600
EDGE = 27  # pixels along a small cube in the sample
_REACH = 34  # pixels round a cube's middle that are copied with it

# Six rooms side by side, and three places well inside each.
PILLARS = [("pillar", x, y) for x in (70, 290, 510, 730) for y in (60, 540)]
ROOMS = [
    [
        (left + x, y) if upper else (left + 220 - x, 600 - y)
        for x, y in ((62, 125), (130, 125), (62, 200))
    ]
    for left in (70, 290, 510)
    for upper in (True, False)
]


@cache
def _cutouts():
    """The bare mat, and of each kind the clearest cube that lies apart from the others."""
    pixels = cv2.imread(str(SAMPLE), cv2.IMREAD_COLOR_RGB)
    labels = json.loads(SAMPLE.with_suffix(".json").read_text())["cubes"]
    places = np.array([complex(label["x"], label["y"]) for label in labels])
    cutouts = {}
    reading = read_table(Photo(pixels, *pixels.shape[1::-1]))
    for cube in sorted(reading.cubes, key=lambda cube: cube.confidence):
        gaps = abs(places - complex(cube.x, cube.y))
        if labels[gaps.argmin()]["kind"] == cube.kind and np.sort(gaps)[1] > _REACH + 0.7 * EDGE:
            middle = round(cube.x), round(cube.y)  # Between pixels, the copy would be blurred.
            cutouts[cube.kind] = cv2.getRectSubPix(pixels, (2 * _REACH + 1,) * 2, middle)
    return np.median(pixels, axis=(0, 1)), cutouts


def laid(cubes):
    """A picture of `cubes`, each a kind, x and y."""
    mat, cutouts = _cutouts()
    picture = np.full((HEIGHT, WIDTH, 3), mat)
    steps = np.arange(-_REACH, _REACH + 1)
    share = np.clip((_REACH - np.hypot(steps, steps[:, None])) / 6, 0, 1)[..., None]
    for kind, x, y in cubes:
        window = picture[y - _REACH : y + _REACH + 1, x - _REACH : x + _REACH + 1]
        window += (cutouts[Kind(kind)] - window) * share
    return picture.astype(np.uint8)


def jpeg(pixels):
    return cv2.imencode(".jpg", pixels[..., ::-1])[1].tobytes()


def in_room(room, *kinds):
    return [(kind, *place) for kind, place in zip(kinds, ROOMS[room], strict=False)]


def arm(x, y, **looks):
    """Its palm is over this place, and it reaches in from below."""
    return Arm((x, y), 1.4, 0.6 * EDGE, **looks)


def frames(footage):
    for time, shot in footage:
        pixels = footage.frame(shot)
        yield Frame(time, pixels, Photo(pixels, footage.width, footage.height))
