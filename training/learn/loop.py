"""A seeded training loop that picks up where it was stopped."""

import io
from collections import defaultdict
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from training.chance import Rng
from training.learn.muon import Muon
from vision.photo import Pixels

SAVE_EVERY = 250  # steps
WARM_UP = 100  # steps


class Lesson(Protocol):
    learner: nn.Module  # what is shipped, and whatever else learns beside it

    def losses(self, rng: Rng) -> dict[str, Tensor]: ...

    def exported(self) -> bytes:
        """The ONNX file."""


def as_batch(pictures: Pixels) -> Tensor:
    return torch.from_numpy(pictures).float().permute(0, 3, 1, 2)


def teach(lesson: Lesson, steps: int, seed: int, checkpoint: Path) -> None:
    optimisers = _optimisers(lesson.learner)
    parts: list[nn.Module | torch.optim.Optimizer] = [lesson.learner, *optimisers]
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    recent: dict[str, list[float]] = defaultdict(list)
    bar = tqdm(range(done, steps), checkpoint.stem, steps, initial=done, mininterval=5)
    for step in bar:
        pace = min((step + 1) / WARM_UP, 1, (1 - step / steps) / 0.7)
        losses = _step(lesson, optimisers, np.random.default_rng((seed, step)), pace)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == steps:
            bar.set_postfix({name: np.mean(values) for name, values in recent.items()})
            recent.clear()
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step + 1, [part.state_dict() for part in parts]), unfinished)
            unfinished.replace(checkpoint)


def as_onnx(network: nn.Module, side: int) -> bytes:
    """`side` is that of a picture which the network can take."""
    file = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (torch.zeros(2, 3, side, side),),
        file,  # type: ignore[arg-type]
        input_names=["pixels"],
        dynamic_axes={"pixels": {0: "count", 2: "rows", 3: "columns"}},
        opset_version=17,
        dynamo=False,
    )
    return file.getvalue()


def _optimisers(learner: nn.Module) -> list[torch.optim.Optimizer]:
    named = dict(learner.named_parameters())
    hidden = {name for name in named if name.endswith("kernel")}  # the matrices that Muon suits
    optimisers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(
            [p for n, p in named.items() if n not in hidden], 0.002, weight_decay=0.01
        ),
    ]
    if hidden:
        optimisers.insert(0, Muon([named[n] for n in sorted(hidden)], lr=0.012, weight_decay=0.03))
    for optimiser in optimisers:
        optimiser.param_groups[0]["top_lr"] = optimiser.param_groups[0]["lr"]
    return optimisers


def _step(
    lesson: Lesson, optimisers: list[torch.optim.Optimizer], rng: Rng, pace: float
) -> dict[str, Tensor]:
    # Without hardware for it, bfloat16 is far slower than float32.
    quick = torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
    with quick:
        losses = lesson.losses(rng)
    torch.autograd.backward(torch.stack(list(losses.values())).sum())
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = optimiser.param_groups[0]["top_lr"] * pace
        with quick:
            optimiser.step()
        optimiser.zero_grad()
    return losses
