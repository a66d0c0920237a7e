import numpy as np
import pytest

pytest.importorskip("torch", reason="install the training extra")

import torch

from training.dataset import LABEL
from training.learn import loop
from training.learn.augment import Conditions, augment
from training.learn.candidates import labelled
from training.learn.dinov2 import FEATURES
from training.learn.layers import Verifier
from training.learn.second_opinion import HeadLesson
from vision.detections import Detections
from vision.networks.runtime import Network
from vision.networks.verifier import CROP_SIDE


def test_a_spot_is_a_cube_only_if_it_has_its_place_and_size():
    cube = np.zeros(1, LABEL)
    cube["centre"], cube["side"] = 100 + 100j, 20
    spots = {
        "on it": (102 + 101j, 22),
        "too near to call": (108 + 100j, 20),
        "a pip": (100 + 100j, 6),
        "its shadow": (115 + 100j, 20),
    }
    centres, edges = map(np.array, zip(*spots.values(), strict=True))
    rows = labelled(0, Detections.at(centres, edges, np.zeros(4)), cube)
    assert rows[["centre", "is_cube"]].tolist() == [
        (102 + 101j, True),
        (100 + 100j, False),
        (115 + 100j, False),
    ]


def test_a_veil_lifts_black_to_the_level_that_the_classifier_is_taught():
    glare = Conditions(light=np.zeros(3), saturation=0, veil=0.5, shake=0)
    veiled = augment(np.random.default_rng(0), np.zeros((20, 20, 3), np.uint8), glare, edge=10)
    assert veiled.mean() == pytest.approx(127.5, abs=2)


def test_a_run_that_is_stopped_and_resumed_ends_as_one_that_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "SAVE_EVERY", 2)
    rows = np.random.default_rng(0).random((50, FEATURES + 1), np.float32)

    def taught(checkpoint, stop_after=None):
        torch.manual_seed(0)
        lesson = HeadLesson(rows, {})
        steps, losses = iter(range(stop_after or 99)), lesson.losses
        lesson.losses = lambda rng: [next(steps), losses(rng)][1]
        loop.teach(lesson, 6, 0, tmp_path / checkpoint)
        return lesson.learner.hidden.weight

    with pytest.raises(StopIteration):
        taught("stopped.pt", stop_after=3)
    assert torch.equal(taught("stopped.pt", stop_after=4), taught("whole.pt"))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # PyTorch's own, about its exporter
def test_an_exported_network_answers_as_it_did():
    torch.manual_seed(0)
    network = Verifier().eval()
    crops = np.random.default_rng(0).integers(0, 256, (20, CROP_SIDE, CROP_SIDE, 3), np.uint8)
    before = network(loop.as_batch(crops)).detach().numpy()
    assert Network(loop.as_onnx(network, CROP_SIDE))(crops) == pytest.approx(before, abs=1e-4)
