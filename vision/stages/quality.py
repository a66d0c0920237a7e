"""Says when a photo is too blurred, dark, far, steep or drab to trust, and how to retake it."""

import math

import cv2
import numpy as np

from scoring.cubes import Notice
from scoring.text import text
from vision.detections import Detections
from vision.photo import Photo, Pixels
from vision.photo.crops import Pyramid

SMALLEST_EDGE = 14  # decoded pixels; below this a chest's pips and a rim's colour are gone
STEEPEST_TILT = 42  # degrees from straight down; beyond this cubes hide one another
DARKEST_HIGHLIGHTS = 60  # of 255
SOFTEST = 0.36  # see `sharpness`

TOO_DARK = Notice("too_dark", text("The photo is dark. Turn on a lamp and take it again."))
TOO_FAR = Notice("too_far", text("The cubes are tiny. Move closer, so that they fill the frame."))
TOO_STEEP = Notice(
    "too_steep", text("The photo is taken from the side. Hold the phone flat above the table.")
)
BLURRED = Notice(
    "blurred",
    text("The photo is blurred. Hold the phone still, tap a cube to focus, and retake it."),
)
FEW_COLOURS = Notice(
    "few_colours",
    text("This copy has lost most of its colours. Use the photo as the camera saved it."),
)


def flaws(photo: Photo, cubes: Detections) -> tuple[Notice, ...]:
    if not len(cubes):
        thumbnail = Pyramid(photo.pixels).resized(256 / max(photo.pixels.shape))
        return (TOO_DARK,) if thumbnail.max() < DARKEST_HIGHLIGHTS else ()
    far = np.median(cubes.poses.edge) < SMALLEST_EDGE
    found = {
        TOO_DARK: np.percentile(cubes.crops.max(axis=(1, 2, 3)), 75) < DARKEST_HIGHLIGHTS,
        TOO_FAR: far,
        TOO_STEEP: tilt(cubes) > STEEPEST_TILT,
        # Tiny cubes are soft once enlarged, however steady the hand.
        BLURRED: not far and sharpness(cubes.crops) < SOFTEST,
        FEW_COLOURS: photo.few_colours,
    }
    return tuple(notice for notice, present in found.items() if present)


def tilt(cubes: Detections) -> float:
    """Degrees from straight down, from how much the cubes' bases are foreshortened."""
    squash = min(float(abs(cubes.poses.squash.mean())), 1)
    return math.degrees(math.acos((1 - squash) / (1 + squash)))


def sharpness(crops: Pixels) -> float:
    """The share of their steepest slope that the cubes' outlines lose to a little more blur."""
    losses = []
    for crop in crops:
        grey = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY).astype(np.float32)
        before, after = (
            np.hypot(*np.gradient(each)).max()
            for each in (grey, cv2.GaussianBlur(grey, (0, 0), 1.5))
        )
        losses.append(1 - after / max(before, 1))
    return float(np.median(losses))
