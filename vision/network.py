"""Runs one of the shipped networks."""

import threading
from functools import cache
from importlib import resources

import cv2
import numpy as np

from vision.photo import Pixels
from vision.pose import Numbers


class Network:
    def __init__(self, onnx: bytes) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(onnx, np.uint8))
        # A Net shared by threads gives wrong answers without an error.
        self._lock = threading.Lock()

    def __call__(self, pictures: Pixels | Numbers) -> Numbers:
        """The answer for a batch of sRGB pictures (count, rows, columns, RGB; 0 to 255)."""
        batch = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
        with self._lock:
            self._net.setInput(batch)
            return np.array(self._net.forward(), np.float32)


@cache
def shipped(name: str) -> Network:
    return Network((resources.files("vision") / "weights" / f"{name}.onnx").read_bytes())
