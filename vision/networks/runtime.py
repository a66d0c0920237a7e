"""Runs networks with onnxruntime."""

from functools import cache
from importlib import resources

import numpy as np
import onnxruntime

from vision.photo import Pixels
from vision.pose import Numbers

onnxruntime.disable_telemetry_events()  # for Windows builds that ignore the environment


class Network:
    """Safe to call from several threads."""

    def __init__(self, onnx: bytes) -> None:
        options = onnxruntime.SessionOptions()
        # A waiting thread would otherwise spin, on a core that the next stage needs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])

    def __call__(self, pictures: Pixels | Numbers) -> Numbers:
        """The answer for a batch of sRGB pictures (count, rows, columns, RGB; 0 to 255)."""
        batch = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
        return np.asarray(self._session.run(None, {"pixels": batch})[0])


@cache
def shipped(name: str) -> Network:
    return Network((resources.files(__package__) / "weights" / f"{name}.onnx").read_bytes())
