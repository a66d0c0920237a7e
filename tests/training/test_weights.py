import numpy as np
import pytest

from vision.networks.runtime import Network, shipped
from vision.photo.crops import CROP_SIDE

pytest.importorskip("torch", reason="install the training extra")

import torch

from training.learn.layers import Namer
from training.learn.weights import export, restore
from training.rebuild import SHIPPED


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # PyTorch's own, about its exporter
def test_the_shipped_namer_answers_the_same_once_restored_and_exported(tmp_path):
    namer, again = Namer(), tmp_path / "classifier.onnx"
    restore(namer, SHIPPED / "classifier.onnx")
    export(namer, torch.zeros(2, 3, CROP_SIDE, CROP_SIDE), again)
    crops = np.random.default_rng(0).integers(0, 256, (4, CROP_SIDE, CROP_SIDE, 3), np.uint8)
    assert Network(again.read_bytes())(crops) == pytest.approx(
        shipped("classifier")(crops), abs=1e-3
    )
