"""The verifier: a network that says whether there is a cube in the middle of a crop."""

from vision.networks.runtime import shipped
from vision.photo import Pixels
from vision.pose import Numbers

CROP_SIDE = 56  # pixels
CROP_SPAN = 2.8  # edges: wide enough to show a shadow, or the next letter of a word


def log_odds(crops: Pixels) -> Numbers:
    return shipped("verifier")(crops)
