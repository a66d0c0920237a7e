import pytest

pytest.importorskip("torch", reason="install the training extra")

import torch

from training.learn.muon import Muon


def test_it_steps_as_pytorchs_own_does():
    torch.manual_seed(0)
    start, slopes = torch.randn(8, 24), torch.randn(5, 8, 24)
    moves = []
    for kind in (Muon, torch.optim.Muon):
        matrix = torch.nn.Parameter(start.clone())
        optimiser = kind([matrix], lr=0.1, weight_decay=0.03)
        for matrix.grad in slopes:
            optimiser.step()
        moves.append(matrix.detach() - start)
    assert (moves[0] - moves[1]).norm() < 0.05 * moves[1].norm()
