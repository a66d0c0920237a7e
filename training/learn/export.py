"""Networks to ONNX files, and back."""

import copy
import io

import onnx
import torch
from torch import nn

from training.learn.layers import Block


def as_onnx(network: nn.Module, side: int) -> bytes:
    """`side` is that of a picture which the network can take."""
    file = io.BytesIO()
    torch.onnx.export(
        copy.deepcopy(network).eval(),  # a copy is not compiled, so it can be traced
        (torch.zeros(2, 3, side, side),),
        file,  # type: ignore[arg-type]
        input_names=["pixels"],
        dynamic_axes={"pixels": {0: "count", 2: "rows", 3: "columns"}},
        opset_version=17,
        dynamo=False,
    )
    return file.getvalue()


def restore(network: nn.Module, exported: bytes) -> None:
    """Give a network the weights that it had when it was exported."""
    graph = onnx.load_from_string(exported).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each))
        for each in graph.initializer
        if each.data_location != onnx.TensorProto.EXTERNAL
    }
    # Exporting reshapes the kernels, and so loses their names but not their order.
    kernels = (
        stored[node.input[1]].permute((0, 2, 3, 1) if node.op_type == "Conv" else (1, 0)).flatten(1)
        for node in graph.node
        if node.op_type in ("Conv", "MatMul")
    )
    for name, layer in network.named_modules():
        if isinstance(layer, Block):
            stored[f"{name}.kernel"] = next(kernels)
    named = {name.replace(".", "_"): weights for name, weights in stored.items()}
    for name, weights in network.state_dict().items():
        if not name.endswith("num_batches_tracked"):
            weights.copy_(named[name.replace(".", "_")])
