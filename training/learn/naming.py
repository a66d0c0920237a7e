"""The namer's lesson: say what is in the middle of a crop, how it sits and how it is lit."""

import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.functional import cross_entropy

from scoring.cubes import KINDS, Kind
from training.chance import Floats, Rng
from training.dataset import NOTHING, Dataset, Labels
from training.learn.layers import Namer
from training.learn.loop import as_batch
from training.learn.mishaps import burnt_and_restored, mistreated, sparkling
from training.learn.plain_metal import with_less_plain_metal
from training.learn.weights import restore
from training.scenes.looks import STRANGERS
from vision.networks import classifier as namer
from vision.photo.crops import CROP_EDGE, CROP_SIDE, cut
from vision.pose import Points

CUBES, DECOYS = 104, 24  # in a batch
# Every fourth crop is under an odd light, to teach the light. Names are taught under white light,
# where colour can be trusted, because a photo's light is taken off before its cubes are named.
_ODD = torch.arange(CUBES + DECOYS) % 4 == 0
_NAMING_WEIGHTS = torch.where(_ODD, 0.08, 1.25)
BURNT = 0.3  # the share of the others that had a strong light taken off
SPARKLING = 0.12
DARK = 60  # of 255: the most that a dark table shows
LOOK_SHARPNESS = 16  # turns the cosine between two looks into log odds
_POSE = slice(namer.SHIFT.start, namer.LEAN.stop)
_POSE_WEIGHTS = torch.tensor([1.5, 1.5, 4, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5])


class Naming:
    def __init__(self, dataset: Dataset, decoys: Labels) -> None:
        self.network: nn.Module = Namer()
        # One direction for each look in the scenes; crops learn to point towards their own.
        self._looks = nn.Embedding(len(KINDS) + STRANGERS, namer.LOOK.stop - namer.LOOK.start)
        nn.init.normal_(self._looks.weight, std=0.1)
        self.learner: nn.Module = nn.ModuleList([self.network, self._looks])
        self.example = torch.zeros(2, 3, CROP_SIDE, CROP_SIDE)
        self._pictures = dataset.pictures
        is_cube = dataset.labels["kind"] != NOTHING
        dark = np.array([np.median(top[::8, ::8]) < DARK for top in dataset.pictures])
        on_dark = is_cube & dark[dataset.labels["scene"]]
        hard = with_less_plain_metal(dataset.labels[on_dark], dataset.pictures)
        # Dark tables hide the sides of metal and glass, so they get more than their share.
        self._cubes = np.concatenate([dataset.labels[is_cube & ~on_dark], hard, hard[::2]])
        self._decoys = [dataset.labels[~is_cube], decoys, decoys, decoys]

    def start_from(self, weights: Path, rng: Rng) -> None:
        """Take over a trained namer. Its file has no directions for the looks, so find them."""
        restore(self.network, weights)
        directions = torch.zeros_like(self._looks.weight)
        with torch.no_grad():
            for _ in range(100):
                rows = rng.choice(self._cubes, CUBES)
                looks = self.network.eval()(as_batch(self._crops(rng, rows)[0]))[:, namer.LOOK]
                directions.index_add_(0, torch.tensor(rows["look"].tolist()), looks)
        self._looks.weight.data = functional.normalize(directions + self._looks.weight.data)
        self.network.train()

    def losses(self, rng: Rng) -> dict[str, Tensor]:
        rows = np.concatenate(
            [rng.choice(self._cubes, CUBES)]
            + [rng.choice(decoys, DECOYS // len(self._decoys)) for decoys in self._decoys]
        )
        crops, pose, light = self._crops(rng, rows)
        given = self.network(as_batch(crops))
        with torch.autocast("cpu", enabled=False):
            return self._marks(given, rows, torch.from_numpy(pose), torch.from_numpy(light))

    def _marks(self, given: Tensor, rows: Labels, pose: Tensor, light: Tensor) -> dict[str, Tensor]:
        kind, look, face = (torch.tensor(rows[name].tolist()) for name in ("kind", "look", "face"))
        cubes, dice, odd = given[:CUBES], face > 0, _ODD & (kind != NOTHING)
        scores = given[:, namer.KIND]
        nothing = scores[:, -1] - scores[:, :-1].logsumexp(dim=1)
        directions = functional.normalize(self._looks.weight)
        cosines = functional.normalize(cubes[:, namer.LOOK]) @ directions.T
        kinds = cross_entropy(
            cubes[:, :NOTHING], kind[:CUBES], reduction="none", label_smoothing=0.003
        )
        looks = cross_entropy(cosines * LOOK_SHARPNESS, look[:CUBES], reduction="none")
        faces = cross_entropy(given[dice, namer.FACE], face[dice] - 1, reduction="none")
        poses = functional.smooth_l1_loss(
            cubes[:, _POSE], pose[:CUBES], reduction="none", beta=0.02
        )
        return {
            "cube": 3
            * functional.binary_cross_entropy_with_logits(nothing, (kind == NOTHING).float()),
            "kind": 3 * (kinds * _NAMING_WEIGHTS[:CUBES]).mean(),
            "look": 0.25 * (looks * _NAMING_WEIGHTS[:CUBES]).mean(),
            "face": faces @ torch.where(kind[dice] == KINDS.index(Kind.CHEST), 5, 0.7) / CUBES,
            "pose": (poses @ _POSE_WEIGHTS).mean(),
            "light": _light_loss(given[odd], light[odd]),
        }

    def _crops(self, rng: Rng, rows: Labels) -> tuple[Floats, Floats, Floats]:
        """Crops cut a little off, as the finder's are, with the pose and light that each shows."""
        count = len(rows)
        sloppiness = rng.uniform(0.3, 1.6, count)
        edge = abs(rows["side"]) * np.exp(rng.normal(0, 0.1, count) * sloppiness)
        heading = np.exp(1j * rng.uniform(0, math.tau, count))
        shift = (rng.normal(0, 0.08, count) + 1j * rng.normal(0, 0.08, count)) * sloppiness
        centre, step = rows["centre"] - shift * edge * heading, edge * heading / CROP_EDGE
        mirrored = rng.random(count) < 0.5
        crops = np.empty((count, CROP_SIDE, CROP_SIDE, 3), np.float32)
        light = rows["light"].copy()
        for i, scene in enumerate(rows["scene"]):
            crop = cut(self._pictures[scene], complex(centre[i]), complex(step[i]))
            if rng.random() < SPARKLING:
                crop = sparkling(rng, crop)
            odd = bool(_ODD[i])
            if not odd and rng.random() < BURNT:
                crop = burnt_and_restored(rng, crop)
            crop, change = mistreated(rng, crop, odd, softest=1.5)
            crops[i] = crop[::-1] if mirrored[i] else crop
            light[i] += change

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
        return crops, np.array(pose, np.float32).T, light


def _light_loss(given: Tensor, light: Tensor) -> Tensor:
    """A Laplace likelihood, so that the namer also learns which cubes say little of the light."""
    errors = given[:, namer.LIGHT] - light
    exposure = errors.mean(dim=1, keepdim=True)
    tint = (errors - exposure).abs().mean(dim=1)
    doubt = given[:, namer.LIGHT_DOUBT][:, 0] - 2
    return (0.2 * (tint * (-doubt).exp() + doubt) + 0.3 * exposure[:, 0].abs()).mean()
