"""Says when a photo is too blurred, dark, far, steep, glaring or drab, and how to retake it."""

from typing import NamedTuple

from scoring.cubes import Notice
from scoring.text import text
from vision.networks.terms import fitted
from vision.stages.signs import Signs

SMALLEST_EDGE = 14  # decoded pixels; a chest's pip is a seventh of that, and needs two
STEEPEST_TILT = 45  # degrees from straight down; beyond this a cube shows more side than top
NOTABLE_TILT = 30  # degrees; beyond this a cube hides over half of one that lies flush behind it

TOO_DARK = Notice("too_dark", text("The photo is dark. Turn on a lamp and take it again."))
TOO_FAR = Notice("too_far", text("The cubes are tiny. Move closer, so that they fill the frame."))
TOO_STEEP = Notice(
    "too_steep", text("The photo is taken from the side. Hold the phone flat above the table.")
)
BLURRED = Notice(
    "blurred",
    text("The photo is blurred. Hold the phone still, tap a cube to focus, and retake it."),
)
GLARE = Notice(
    "glare",
    text("Glare on the table may hide cubes. Turn off the flash, or step to one side."),
)
FEW_COLOURS = Notice(
    "few_colours",
    text("This copy has lost most of its colours. Use the photo as the camera saved it."),
)


class Tolerating(NamedTuple):
    """Limits on the `Signs` of the same names."""

    highlights: float
    highlights_if_grainy: float
    grain: float
    smear: float
    contrast: float
    glare: float
    colourfulness: float
    doubts: float  # where there are more, the leans are in doubt too, and the tilt comes out low


def flaws(signs: Signs) -> tuple[Notice, ...]:
    found = severities(signs, fitted(Tolerating))
    return tuple(notice for notice, severity in found.items() if severity > 1)


def severities(signs: Signs, limits: Tolerating) -> dict[Notice, float]:
    """How many times its limit each flaw is."""
    dark = limits.highlights / signs.highlights
    if not signs.has_cubes:
        bold = signs.contrast / limits.contrast  # a bare table shows no blur
        return {TOO_DARK: dark, BLURRED: min(bold, signs.smear / limits.smear)}
    grainy = min(limits.highlights_if_grainy / signs.highlights, signs.grain / limits.grain)
    doubtful = min(signs.doubts / limits.doubts, signs.tilt / NOTABLE_TILT)
    far = SMALLEST_EDGE / signs.edge
    return {
        TOO_DARK: max(dark, grainy),
        TOO_FAR: far,
        TOO_STEEP: max(signs.tilt / STEEPEST_TILT, doubtful),
        # Tiny cubes are soft once enlarged, however steady the hand.
        BLURRED: signs.smear / limits.smear * (far <= 1),
        GLARE: signs.glare / limits.glare,
        FEW_COLOURS: limits.colourfulness / (signs.colourfulness + 1e-9),
    }
