"""The terms of sizes and footprints."""

from pathlib import Path

import numpy as np

from benchmarks.fit.naming import LEAST_GAIN, classified, log_loss, with_stashes
from benchmarks.fit.readings import Found, game_cubes
from benchmarks.fit.rehearsal import rehearsed
from benchmarks.fit.search import Problem, Thresholds
from vision.stages.footprints import Steadying, fit_footprints
from vision.stages.sizes import SIZES, Sizing, measure_sizes

SIZING = {
    "spread": (0.07, 0.055, 0.04, 0.03, 0.022),
    "mismeasured": (1e-9, 0.003, 0.01, 0.03, 0.1),
    "stiffness": (0.01, 0.15, 0.4, 1, 2.5),
    "mould_freedom": (0, 0.25, 0.5, 1),
}
STEADYING = {"usual_error": (np.inf, 0.16, 0.08, 0.04, 0.02)}
MISLABELLED = 0.002  # added to each chance of a size, which is none at all for some kinds


def sizing(photos: Path) -> Problem[Sizing]:
    def loss(found: Found) -> float:
        cubes, labels = measure_sizes(found.cubes), found.labels.items()
        right = [cubes.sizes[at, SIZES.index(label.size)] for at, label in labels if label.size]
        by_size = -found.worth * float(np.log(np.add(right, MISLABELLED)).sum())
        return log_loss(found, cubes.kinds) + by_size

    examples = ((source, classified(found)) for source, found in with_stashes(photos))
    return Thresholds(Sizing, SIZING, rehearsed(examples, loss), LEAST_GAIN)


def steadying(photos: Path) -> Problem[Steadying]:
    """Only renders have true footprints. The loss is how far off their corners are, in edges."""

    def loss(found: Found) -> float:
        poses, total = fit_footprints(found.cubes).poses, 0.0
        for at, label in found.labels.items():
            corners = np.array(label.footprint) @ (1, 1j)
            total += abs(poses.bases[at, :, None] - corners).min(axis=0).mean() / poses.edge[at]
        return total

    examples = (
        (source, classified(found))
        for source, found in game_cubes(photos)
        if all(label.footprint for label in found.labels.values())
    )
    return Thresholds(Steadying, STEADYING, rehearsed(examples, loss), least_gain=0.05)
