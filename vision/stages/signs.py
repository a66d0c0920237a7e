"""Measures how well a photo was taken."""

import math
from functools import cached_property

import numpy as np

from scoring.cubes import SURE_ENOUGH
from vision.detections import Detections
from vision.photo import Photo, Pixels
from vision.photo.crops import CROP_EDGE, CROP_SIDE, Pyramid
from vision.pose import Numbers
from vision.stages.sizes import LOG_EDGES
from vision.trend import fit

FOCAL_LENGTH = 0.78  # of a phone's main camera, in long sides of its photo
LEAST_SQUASH = math.tan(math.radians(18) / 2) ** 2  # a phone that is held flat tilts less
USUAL_EDGES_ACROSS = 50  # a photo of a dungeon
BURNT = 245  # of 255; JPEG leaves white no darker
FINEST_DETAIL = 0.22  # cycles a pixel of a crop: a chest's pips, beyond which is mostly noise


class Signs:
    """Where no cube is likely, the boldest parts of the picture stand in for any that it lost."""

    def __init__(self, photo: Photo, cubes: Detections) -> None:
        self._photo, self._cubes = photo, cubes[cubes.presence > 0.5]
        self.has_cubes = len(self._cubes) > 0
        self._crops = self._cubes.crops if self.has_cubes else _boldest(photo)
        self.doubts = float(np.sum(cubes.presence < SURE_ENOUGH) / max(len(cubes), 1))  # a share

    @cached_property
    def highlights(self) -> float:
        """In levels of 255, as are the next three."""
        brightest = self._crops.max(axis=(1, 2, 3))
        return max(float(np.percentile(brightest, 75 if self.has_cubes else 100)), 1)

    @cached_property
    def contrast(self) -> float:
        return float(_contrasts(self._crops).max())

    @cached_property
    def grain(self) -> float:
        """The usual noise in a pixel."""
        windows = np.lib.stride_tricks.sliding_window_view(self._photo.pixels[..., 1], (3, 3))
        bends = windows[::9, ::9] @ np.array([1, -2, 1], np.int16) @ np.array([1, -2, 1], np.int16)
        return float(np.median(abs(bends))) / 4  # the median of that filter on unit noise

    @cached_property
    def colourfulness(self) -> float:
        """How far some patches are from the usual tint of their brightness.

        In a grey or sepia picture each brightness has one tint, unless a channel has burnt out.
        """
        if self._photo.palette:
            return 0
        some = self._crops[:: 1 + len(self._crops) // 16]
        patches = some.reshape(len(some), 5, CROP_SIDE // 5, 5, CROP_SIDE // 5, 3)
        colours = patches.mean(axis=(2, 4))[patches.max(axis=(2, 4, 5)) < BURNT]
        if not len(colours):
            return math.inf
        terms = np.vander(colours.mean(axis=1) / 255, 4)
        tints = terms @ np.linalg.lstsq(terms, colours)[0]
        return float(np.percentile(np.linalg.norm(colours - tints, axis=1), 95))

    @cached_property
    def smear(self) -> float:
        """In edges. A shaken photo stays sharp across the shake, so the worst direction counts.

        With no cubes it cannot, since a card's straight edge is smooth along itself.
        """
        smears = _smears(self._crops)
        return float(smears.max() if self.has_cubes else np.median(smears))

    @cached_property
    def edge(self) -> float:
        return float(np.median(self._cubes.poses.edge))

    @cached_property
    def glare(self) -> float:
        """How much more veiled the worst few cubes are than the best few, in shares of white."""
        return float(np.ptp(np.percentile(self._cubes.veil, (10, 90))))

    @cached_property
    def tilt(self) -> float:
        """Degrees from straight down, by how the cubes lean or by how they shrink with distance.

        Past 45° a cube's side passes for its top, and then only the shrinking tells.
        """
        cubes, poses = self._cubes, self._cubes.poses
        by_lean = 2 * math.atan(abs(poses.lean.mean()))
        if abs(poses.squash.mean()) < LEAST_SQUASH:
            return math.degrees(by_lean)  # They may still differ in size, as mixed dice do.
        focal_length = FOCAL_LENGTH * max(self._photo.pixels.shape)
        places = (poses.centre - poses.centre.mean()) / focal_length
        terms = np.column_stack([np.ones(len(cubes)), places.real, places.imag])
        widths = np.log(poses.edge * (1 + abs(poses.squash))) - cubes.sizes @ LOG_EDGES
        # Against a slope of 1, which is 45°, any one cube may be a size off.
        slope = math.hypot(*fit(terms, widths, cubes.presence, LOG_EDGES[1] ** 2)[1:])
        return math.degrees(max(by_lean, math.atan(slope)))


def _boldest(photo: Photo) -> Pixels:
    picture = Pyramid(photo.pixels)
    edge = max(picture.width, picture.height) / USUAL_EDGES_ACROSS
    x, y = (np.arange(side / 2 % edge, side, 2 * edge) for side in (picture.width, picture.height))
    centres = (x + 1j * y[:, None]).ravel()
    crops = picture.crops(centres, np.full(len(centres), edge))
    return crops[np.argsort(-_contrasts(crops))[:16]]


def _contrasts(crops: Pixels) -> Numbers:
    return np.asarray(crops.max(axis=3).std(axis=(1, 2)))


def _smears(crops: Pixels) -> Numbers:
    """The wavelength of the crops' outlines, in edges, along each of eight directions."""
    brightness = crops.max(axis=3).astype(np.float32)
    brightness -= brightness.mean(axis=(1, 2), keepdims=True)
    window = np.outer(*[np.hanning(CROP_SIDE)] * 2)
    steps = np.fft.fftfreq(CROP_SIDE)
    frequency = steps + 1j * steps[:, None]
    power = (abs(np.fft.fft2(brightness * window)) ** 2).sum(axis=0)
    power *= np.exp(-((abs(frequency) / FINEST_DETAIL) ** 2))
    along = (frequency.ravel() * np.exp(1j * np.arange(8)[:, None] * math.pi / 8)).real
    slopes, bends = along**2 @ power.ravel(), along**4 @ power.ravel()
    return np.asarray(np.sqrt(slopes / (bends + 1e-9)) / CROP_EDGE)
