"""The Muon optimiser. PyTorch's own works in bfloat16, which triples a step on many processors."""

from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
# Keller Jordan's odd quintic: five rounds of it take every singular value to about 1.
_LINEAR, _CUBIC, _QUINTIC, _ROUNDS = 3.4445, -4.775, 2.0315, 5


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[torch.nn.Parameter], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    def step(self, closure: Any = None) -> Any:
        [group] = self.param_groups
        with torch.no_grad():
            for matrix in group["params"]:
                drift = self.state[matrix].setdefault("drift", torch.zeros_like(matrix))
                drift.lerp_(matrix.grad, 1 - MOMENTUM)
                matrix *= 1 - group["lr"] * group["weight_decay"]
                matrix -= group["lr"] * evened(matrix.grad.lerp(drift, MOMENTUM))


def evened(matrix: Tensor) -> Tensor:
    """The matrix with its directions kept, and all made about equally strong."""
    even = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(_ROUNDS):
        gram = even @ even.T
        even = _LINEAR * even + (_CUBIC * gram + _QUINTIC * gram @ gram) @ even
    return even
