"""Moves a network's weights to and from the ONNX file that is shipped."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from training.learn.layers import Block


def export(network: nn.Module, example: Tensor, weights: Path) -> None:
    plain = type(network)()  # a compiled network cannot be traced
    plain.load_state_dict(network.state_dict())
    unfinished = weights.with_suffix(".part")
    torch.onnx.export(
        plain.eval(),
        (example,),
        unfinished,
        input_names=["pixels"],
        dynamic_axes={"pixels": {0: "count", 2: "rows", 3: "columns"}},
        opset_version=17,
        dynamo=False,
    )
    unfinished.replace(weights)


def restore(network: nn.Module, weights: Path) -> None:
    """Undo `export`."""
    graph = onnx.load(weights).graph
    found = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    # The exporter rearranges these and drops their names, but keeps their order.
    nameless = iter([found.pop(name) for name in list(found) if name.startswith("onnx::")])
    for name, layer in network.named_modules():
        if isinstance(layer, Block):
            found[f"{name}.kernel"] = next(nameless).permute(0, 2, 3, 1).flatten(1)
        elif isinstance(layer, nn.Linear) and layer.bias is None:
            found[f"{name}.weight"] = next(nameless).T
    network.load_state_dict(found)
