"""Keeps the networks' answers on disk, since they are most of what a benchmark costs."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from vision.networks.runtime import Network
from vision.photo import Pixels
from vision.pose import Numbers


@contextmanager
def remembered_answers(folder: Path) -> Iterator[None]:
    """Enter before any network is loaded.

    An answer is filed under its network and its pictures, so no change can leave one stale.
    """
    load, run = Network.__init__, Network.__call__
    graphs: dict[Network, bytes] = {}

    def noting_graph(network: Network, onnx: bytes, *more: Any) -> None:
        graphs[network] = hashlib.sha256(onnx).digest()
        load(network, onnx, *more)

    def remembering(network: Network, pictures: Pixels | Numbers) -> Numbers:
        question = hashlib.sha256(graphs[network] + f"{pictures.shape} {pictures.dtype}".encode())
        question.update(pictures.tobytes())
        file = folder / f"{question.hexdigest()}.npy"
        if not file.exists():
            draft = file.with_suffix(".draft.npy")  # so that Ctrl-C leaves no half answer
            np.save(draft, run(network, pictures))
            draft.replace(file)
        return np.asarray(np.load(file))

    folder.mkdir(parents=True, exist_ok=True)
    with patch.multiple(Network, __init__=noting_graph, __call__=remembering):
        yield
