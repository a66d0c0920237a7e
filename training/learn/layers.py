"""The networks."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.networks import detector, verifier
from vision.photo.crops import CROP_SIDE


class Block(nn.Module):
    """A convolution, batch norm and ReLU. The kernel is kept as a matrix, which Muon needs."""

    def __init__(self, given: int, made: int, stride: int = 1, size: int = 3) -> None:
        super().__init__()
        self.stride, self.size = stride, size
        self.kernel = nn.Parameter(nn.init.orthogonal_(torch.empty(made, size * size * given)))
        self.norm = nn.BatchNorm2d(made)

    def forward(self, x: Tensor) -> Tensor:
        kernel = self.kernel.view(self.kernel.shape[0], self.size, self.size, -1).permute(
            0, 3, 1, 2
        )
        x = functional.conv2d(x, kernel, stride=self.stride, padding=self.size // 2)
        return functional.relu(self.norm(x))


class Residual(Block):
    def __init__(self, width: int) -> None:
        super().__init__(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


def _centred(pixels: Tensor) -> Tensor:
    return pixels * (1 / 64) - 1.5


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(Block(3, 16, 2), Block(16, 32, 2), Residual(32))
        self.middle = nn.Sequential(Block(32, 48, 2), Residual(48), Residual(48))
        # Wide context is what tells a cube from one of many tiles, stitches or pebbles.
        self.wide = nn.Sequential(Block(48, 64, 2), Residual(64), Block(64, 48))
        self.down = Block(48, 32)
        self.head = nn.Sequential(Block(32, 16), last := nn.Conv2d(16, 4, 1))
        assert last.bias is not None
        last.bias.data[detector.HEAT] = -4

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(_centred(pixels))
        middle = self.middle(fine)
        middle = middle + functional.interpolate(self.wide(middle), scale_factor=2)
        fine = fine + functional.interpolate(self.down(middle), scale_factor=2)
        maps: Tensor = self.head(fine)
        return maps


class Dense(Block):
    """A fully connected layer over a whole map, `side` cells square."""

    def __init__(self, given: int, side: int, made: int) -> None:
        super().__init__(given * side * side, made, size=1)

    def forward(self, x: Tensor) -> Tensor:
        mixed = functional.linear(x.flatten(1), self.kernel)
        return functional.relu(self.norm(mixed[..., None, None])).flatten(1)


class Verifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Block(3, 16, 2, size=5),
            Block(16, 48, 2),
            Residual(48),
            Block(48, 80, 2),
            Residual(80),
            Residual(80),
            Block(80, 96, 2),
            Residual(96),
            Block(96, 32, size=1),
            Dense(32, -(-verifier.CROP_SIDE // 16), 96),
        )
        self.head = nn.Linear(96, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        log_odds: Tensor = self.head(self.body(_centred(pixels))).float()[:, 0]
        return log_odds


class Classifier(nn.Module):
    def __init__(self, answers: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Block(3, 32, 2, size=5),
            Residual(32),
            Block(32, 96, 2),
            Residual(96),
            Residual(96),
            Block(96, 160, 2),
            Residual(160),
            Residual(160),
            Block(160, 48, size=1),
            Dense(48, CROP_SIDE // 8, 256),
        )
        self.head = nn.Linear(256, answers)

    def forward(self, pixels: Tensor) -> Tensor:
        features = self.body(_centred(pixels))
        # Footprints need more digits than bfloat16 has.
        with torch.autocast("cpu", enabled=False):
            answers: Tensor = self.head(features.float())
        return answers
