import numpy as np
import pytest

pytest.importorskip("torch", reason="install the training extra")

import torch

from training.dataset import LABEL
from training.learn import loop
from training.learn.augment import Conditions, augment
from training.learn.candidates import labelled
from training.learn.dinov2 import FEATURES
from training.learn.export import as_onnx, restore
from training.learn.layers import Detector, Verifier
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
        lesson = HeadLesson({})
        steps, losses = iter(range(stop_after or 99)), lesson.losses
        lesson.losses = lambda *batch: [lesson.learner.training and next(steps), losses(*batch)][1]
        loop.teach(lesson, rows, rows, loop.Course(6), 0, tmp_path / checkpoint)
        return lesson.learner.hidden.weight

    with pytest.raises(StopIteration):
        taught("stopped.pt", stop_after=3)
    assert torch.equal(taught("stopped.pt", stop_after=4), taught("whole.pt"))


@pytest.mark.parametrize("misleading", [False, True])
def test_what_is_learnt_is_kept_only_if_it_holds_on_the_validation_set(tmp_path, misleading):
    rows = np.ones((4, FEATURES + 1), np.float32)
    validation = rows.copy()
    validation[:, -1] = not misleading
    lesson = HeadLesson({})
    before = lesson.learner.hidden.weight.clone()
    loop.teach(lesson, rows, validation, loop.Course(5), 0, tmp_path / "head.pt")
    assert torch.equal(lesson.learner.hidden.weight, before) is misleading


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # PyTorch's own, about its exporter
@pytest.mark.parametrize(("kind", "side"), [(Verifier, CROP_SIDE), (Detector, 48)])
def test_an_exported_network_answers_as_it_did_and_can_be_taught_further(kind, side):
    network, again = kind(), kind().eval()
    crops = np.random.default_rng(0).integers(0, 256, (20, side, side, 3), np.uint8)
    loop.answers(network, crops).mean().backward()
    torch.optim.SGD(network.parameters(), 0.01).step()
    before = loop.answers(network.eval(), crops).detach().numpy()
    network.compile()  # as a long course leaves it
    exported = as_onnx(network, side)
    assert Network(exported)(crops) == pytest.approx(before, abs=1e-4)
    restore(again, exported)
    assert loop.answers(again, crops).detach().numpy() == pytest.approx(before, abs=1e-6)
