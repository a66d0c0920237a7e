"""The classifier's lesson: say which cube is in a crop, how it sits and how it is lit."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.functional import cross_entropy

from scoring.cubes import KINDS, Kind
from training.chance import Floats, Rng
from training.dataset import UNNAMED, Dataset, Labels
from training.learn.augment import (
    Conditions,
    augment,
    burnt_and_restored,
    in_night_mode,
    marked,
    sparkling,
)
from training.learn.export import as_onnx
from training.learn.layers import Classifier
from training.learn.loop import DEVICE, answers
from training.learn.plain_metal import with_less_plain_metal
from training.scenes.looks import STRANGERS
from vision.networks import classifier
from vision.photo import Pixels
from vision.photo.crops import CROP_EDGE, CROP_SIDE, cut
from vision.pose import Points

BATCH = 128
# Every fourth crop is taken in odd conditions, to teach those. Names are taught under white light,
# where colour can be trusted, because a photo's light is taken off before its cubes are named.
_ODD = torch.arange(BATCH) % 4 == 0
_NAMING_WEIGHTS = torch.where(_ODD, 0.08, 1.25)
BURNT = 0.3  # the share of the others that had a strong light taken off
SPARKLING, NIGHT_MODE, MARKED = 0.1, 0.12, 0.15  # shares of the crops
# Moulded plastic has sink marks and swirls, which must not pass for a reflection in gold.
_PLASTIC = [KINDS.index(kind) for kind in (Kind.PILLAR, Kind.GOBLIN, Kind.TROLL, Kind.KEY)]
DARK = 60  # of 255: the most that a dark table shows
RECALLING_BATCHES = 60  # enough to meet nearly every stranger
LOOK_SHARPNESS = 16  # turns the cosine between two looks into log odds
_POSE = slice(classifier.SHIFT.start, classifier.LEAN.stop)
_POSE_WEIGHTS = torch.tensor([1.5, 1.5, 4, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5])
_FLAWS = [classifier.SATURATION, classifier.VEIL]


class Crops:
    """Cuts batches of crops from the cubes of some scenes."""

    def __init__(self, dataset: Dataset) -> None:
        self._pictures = dataset.pictures
        dark = np.array([np.median(top[::8, ::8]) < DARK for top in dataset.pictures])
        named = dataset.labels[dataset.labels["kind"] != UNNAMED]
        on_dark = dark[named["scene"]]
        hard = with_less_plain_metal(named[on_dark], dataset.pictures)
        # Dark tables hide the sides of metal and glass, so they get more than their share.
        self.cubes = np.concatenate([named[~on_dark], hard, hard[::2]])

    def usual(self, rng: Rng) -> tuple[Pixels, Floats, Labels]:
        """Any batch in usual conditions: its crops, poses and labels."""
        rows = rng.choice(self.cubes, BATCH)
        return *self.cut(rng, rows, [Conditions.usual(rng) for _ in rows]), rows

    def cut(self, rng: Rng, rows: Labels, conditions: list[Conditions]) -> tuple[Pixels, Floats]:
        """Crops cut a little off, as the detector's are, with the pose that each shows."""
        sloppiness = rng.uniform(0.3, 1.6, BATCH)
        edge = abs(rows["side"]) * np.exp(rng.normal(0, 0.1, BATCH) * sloppiness)
        heading = np.exp(1j * rng.uniform(0, math.tau, BATCH))
        shift = (rng.normal(0, 0.08, BATCH) + 1j * rng.normal(0, 0.08, BATCH)) * sloppiness
        centre, step = rows["centre"] - shift * edge * heading, edge * heading / CROP_EDGE
        mirrored = rng.random(BATCH) < 0.5
        crops = np.empty((BATCH, CROP_SIDE, CROP_SIDE, 3), np.uint8)
        for i, odd in enumerate(_ODD.tolist()):
            crop = cut(self._pictures[rows["scene"][i]], complex(centre[i]), complex(step[i]))
            if rng.random() < SPARKLING:
                crop = sparkling(rng, crop)
            if rows["kind"][i] in _PLASTIC and rng.random() < MARKED:
                crop = marked(rng, crop, CROP_EDGE)
            if not odd and rng.random() < BURNT:
                crop = burnt_and_restored(rng, crop)
            crop = augment(rng, crop, conditions[i], CROP_EDGE)
            if not odd and rng.random() < NIGHT_MODE:
                crop = in_night_mode(rng, crop, CROP_EDGE)
            crops[i] = crop[::-1] if mirrored[i] else crop

        def pair(points: Points) -> list[Floats]:
            return [points.real, np.where(mirrored, -points.imag, points.imag)]

        side = rows["side"] / heading
        pose = [
            *pair(shift.astype(complex)),
            np.log(abs(side) / edge),
            *pair((side / abs(side)) ** 4),
            *pair(rows["squash"] / heading**2),
            *pair(rows["lean"] / heading),
        ]
        return crops, np.array(pose, np.float32).T


class ClassifierLesson:
    def __init__(self) -> None:
        self.network: nn.Module = Classifier(answers=classifier.LOOK.stop)
        # One direction for each look in the scenes; crops learn to point towards their own.
        width = classifier.LOOK.stop - classifier.LOOK.start
        self._looks = nn.Embedding(len(KINDS) + STRANGERS, width)
        nn.init.normal_(self._looks.weight, std=0.1)
        self.learner: nn.Module = nn.ModuleList([self.network, self._looks])

    def recall_looks(self, cubes: Crops, rng: Rng) -> None:
        """Point each look as a trained network does: its file does not keep them."""
        sums = torch.zeros_like(self._looks.weight)
        with torch.no_grad():
            for _ in range(RECALLING_BATCHES):
                crops, _, rows = cubes.usual(rng)
                looks = answers(self.network.to(DEVICE).eval(), crops)[:, classifier.LOOK]
                sums.index_add_(0, torch.tensor(rows["look"].tolist()), looks)
            self._looks.weight.copy_(functional.normalize(sums + self._looks.weight))

    def losses(self, cubes: Crops, rng: Rng) -> dict[str, Tensor]:
        rows = rng.choice(cubes.cubes, BATCH)
        conditions = [(Conditions.odd if odd else Conditions.usual)(rng) for odd in _ODD.tolist()]
        crops, pose = cubes.cut(rng, rows, conditions)
        given = answers(self.network, crops)
        with torch.autocast("cpu", enabled=False):
            return {
                **self._naming_losses(given, rows),
                "face": _face_loss(given, rows),
                "pose": _pose_loss(given, pose),
                **_condition_losses(given, rows, conditions),
            }

    def exported(self) -> bytes:
        return as_onnx(self.network, CROP_SIDE)

    def _naming_losses(self, given: Tensor, rows: Labels) -> dict[str, Tensor]:
        kind, look = (torch.tensor(rows[name].tolist()) for name in ("kind", "look"))
        directions = functional.normalize(self._looks.weight.cpu())
        cosines = functional.normalize(given[:, classifier.LOOK]) @ directions.T
        kinds = cross_entropy(
            given[:, classifier.KIND], kind, reduction="none", label_smoothing=0.003
        )
        looks = cross_entropy(cosines * LOOK_SHARPNESS, look, reduction="none")
        return {
            "kind": 3 * (kinds * _NAMING_WEIGHTS).mean(),
            "look": 0.25 * (looks * _NAMING_WEIGHTS).mean(),
        }


def _face_loss(given: Tensor, rows: Labels) -> Tensor:
    kind, face = (torch.tensor(rows[name].tolist()) for name in ("kind", "face"))
    dice = face > 0
    faces = cross_entropy(given[dice, classifier.FACE], face[dice] - 1, reduction="none")
    return faces @ torch.where(kind[dice] == KINDS.index(Kind.CHEST), 5, 0.7) / BATCH


def _pose_loss(given: Tensor, pose: Floats) -> Tensor:
    wanted = torch.from_numpy(pose)
    misses = functional.smooth_l1_loss(given[:, _POSE], wanted, reduction="none", beta=0.02)
    return (misses @ _POSE_WEIGHTS).mean()


def _condition_losses(given: Tensor, rows: Labels, taken: list[Conditions]) -> dict[str, Tensor]:
    """The light's is a Laplace likelihood, which also teaches which cubes say little of it."""
    light = torch.from_numpy(rows["light"] + [each.light for each in taken]).float()
    errors = (given[:, classifier.LIGHT] - light)[_ODD]
    exposure = errors.mean(dim=1, keepdim=True)
    tint = (errors - exposure).abs().mean(dim=1)
    doubt = given[_ODD, classifier.LIGHT_DOUBT] - 2
    flaws = torch.tensor([(each.saturation, each.veil) for each in taken]).float()
    # Squared, because most crops have no veil, and a median would always say none.
    misses = (given[:, _FLAWS] - flaws).square()
    return {
        "light": (0.2 * (tint * (-doubt).exp() + doubt) + 0.3 * exposure[:, 0].abs()).mean(),
        "flaws": 1.5 * misses[_ODD, 0].mean() + 6 * misses[:, 1].mean(),
    }
