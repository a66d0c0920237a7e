"""A seeded training loop that picks up where it was stopped."""

import shutil
from collections import defaultdict
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from training.chance import Floats, Rng
from training.learn.muon import Muon
from training.learn.weights import export

SAVE_EVERY = 250  # steps
WARM_UP = 100  # steps
_HIDDEN = ("kernel", "body.9.weight")  # the matrices inside a network, which Muon suits


class Lesson(Protocol):
    network: nn.Module  # what is shipped
    learner: nn.Module  # that, and whatever else learns beside it
    example: Tensor

    def losses(self, rng: Rng) -> dict[str, Tensor]: ...


def as_batch(pictures: Floats) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2)


def teach(
    lesson: Lesson, steps: int, seed: int, weights: Path, share: float = 1, top_pace: float = 1
) -> None:
    """Train until `share` of `steps` are done and write `weights`, with a checkpoint beside it."""
    optimisers = _optimisers(lesson.learner)
    checkpoint = weights.with_suffix(".pt")
    parts: list[nn.Module | torch.optim.Optimizer] = [lesson.learner, *optimisers]
    done, last = 0, round(share * steps)
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    if shutil.which("g++"):
        lesson.network.compile()  # half as fast again, where there is a compiler
    recent: dict[str, list[float]] = defaultdict(list)
    bar = tqdm(range(done, last), weights.stem, steps, initial=done, mininterval=2)
    for step in bar:
        pace = top_pace * min((step + 1) / WARM_UP, 1, (1 - step / steps) / 0.7)
        losses = _step(lesson, optimisers, np.random.default_rng((seed, step)), pace)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if (step + 1) % SAVE_EVERY == 0 or step + 1 == last:
            bar.set_postfix({name: np.mean(values) for name, values in recent.items()})
            recent.clear()
            unfinished = checkpoint.with_suffix(".part")
            torch.save((step + 1, [part.state_dict() for part in parts]), unfinished)
            unfinished.replace(checkpoint)
    export(lesson.network, lesson.example, weights)


def _optimisers(learner: nn.Module) -> list[torch.optim.Optimizer]:
    named = dict(learner.named_parameters())
    hidden = {n for n, p in named.items() if p.ndim == 2 and n.endswith(_HIDDEN)}
    optimisers: list[torch.optim.Optimizer] = [
        Muon([named[n] for n in sorted(hidden)], lr=0.012, weight_decay=0.03),
        torch.optim.AdamW(
            [p for n, p in named.items() if n not in hidden], 0.002, weight_decay=0.01
        ),
    ]
    for optimiser in optimisers:
        optimiser.param_groups[0]["top_lr"] = optimiser.param_groups[0]["lr"]
    return optimisers


def _step(
    lesson: Lesson, optimisers: list[torch.optim.Optimizer], rng: Rng, pace: float
) -> dict[str, Tensor]:
    # Without hardware for it, bfloat16 is far slower than float32.
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        losses = lesson.losses(rng)
    torch.autograd.backward(torch.stack(list(losses.values())).sum())
    for optimiser in optimisers:
        optimiser.param_groups[0]["lr"] = optimiser.param_groups[0]["top_lr"] * pace
        optimiser.step()
        optimiser.zero_grad()
    return losses
