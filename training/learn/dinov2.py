"""Writes DINOv2-small as an ONNX graph whose weights are bound when it is loaded."""

import numpy as np
import onnx
import onnx.parser

from vision.networks.second_opinion import BLOCKS, PATCH, PATCHES, WIDTH, Tensors

HEADS = 6
FEATURES = 2 * WIDTH  # the class token, and the mean of the middle nine patches
_MIDDLE = np.arange(PATCHES**2).reshape(PATCHES, PATCHES)[2:-2, 2:-2].ravel() + 1
_CONSTANTS: Tensors = {
    # ImageNet's mean and spread, on which it was trained.
    "mean": np.array([123.7, 116.3, 103.5], np.float32).reshape(3, 1, 1),
    "spread": np.array([58.4, 57.1, 57.4], np.float32).reshape(3, 1, 1),
    "patches": np.array([0, WIDTH, -1]),
    "room_for_class": np.array([0, 1, 0, 0, 0, 0]),
    "room_for_patches": np.array([0, 0, 0, 0, PATCHES**2, 0]),
    "by_head": np.array([0, 0, HEADS, -1]),
    "by_token": np.array([0, 0, -1]),
    "softness": np.array((WIDTH / HEADS) ** -0.5, np.float32),
    "byte_step": np.array(1 / 127, np.float32),
    "byte_zero": np.array(128, np.uint8),
    "root_two": np.array(2**0.5, np.float32),
    "one": np.array(1, np.float32),
    "half": np.array(0.5, np.float32),
    "first": np.array(0),
    "middle": _MIDDLE,
}
_EMBEDDING = f"""
    centred = Sub(pixels, mean)
    scaled = Div(centred, spread)
    grid = Conv<strides=[{PATCH}, {PATCH}]>(scaled, patch_weight, patch_bias)
    columns = Reshape(grid, patches)
    rows = Transpose<perm=[0, 2, 1]>(columns)
    placed = Add(rows, patch_places)
    patch_tokens = Pad(placed, room_for_class)
    class_tokens = Pad(class_token, room_for_patches)
    tokens0 = Add(patch_tokens, class_tokens)
"""
_POOLING = f"""
    last = LayerNormalization<epsilon=1e-6>(tokens{BLOCKS}, norm_weight, norm_bias)
    whole = Gather<axis=1>(last, first)
    near = Gather<axis=1>(last, middle)
    centre = ReduceMean<axes=[1], keepdims=0>(near)
    features = Concat<axis=1>(whole, centre)
"""
_HEAD = """
    hidden = Gemm<transB=1>(features, hidden_weight, hidden_bias)
    active = Relu(hidden)
    column = Gemm<transB=1>(active, last_weight, last_bias)
    log_odds = Gather<axis=1>(column, first)
"""


def graph(bound: Tensors, head: Tensors | None = None) -> bytes:
    """From pixels to features or, with a `head`, to log odds. Of `bound` it keeps only shapes."""
    side = PATCH * PATCHES
    body = _EMBEDDING + "".join(map(_block, range(BLOCKS))) + _POOLING + (_HEAD if head else "")
    answer = "float[count] log_odds" if head else f"float[count, {FEATURES}] features"
    model = onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["" : 17]>'
        f"dinov2 (float[count, 3, {side}, {side}] pixels) => ({answer}) {{ {body} }}"
    )
    for name, tensor in (_CONSTANTS | (head or {})).items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(tensor, name))
    for name, tensor in bound.items():
        model.graph.initializer.add(
            name=name,
            dims=tensor.shape,
            data_type=onnx.helper.np_dtype_to_tensor_dtype(tensor.dtype),
            data_location=onnx.TensorProto.EXTERNAL,
            external_data=[{"key": "location", "value": "bound"}],
        )
    return bytes(model.SerializeToString())


def _block(number: int) -> str:
    """A transformer block. `$` begins each name that is its own."""
    return f"""
        $normed = LayerNormalization<epsilon=1e-6>(tokens{number}, $norm1_weight, $norm1_bias)
        {_linear("$mix", "$normed")}
        $query, $key, $value = Split<axis=2>($mix)
        {_by_head("$query", [0, 2, 1, 3])}
        {_by_head("$key", [0, 2, 3, 1])}
        {_by_head("$value", [0, 2, 1, 3])}
        $products = MatMul($query_heads, $key_heads)
        $scores = Mul($products, softness)
        $attention = Softmax<axis=-1>($scores)
        $gathered = MatMul($attention, $value_heads)
        $turned = Transpose<perm=[0, 2, 1, 3]>($gathered)
        $joined = Reshape($turned, by_token)
        {_linear("$merge", "$joined")}
        $attended = Add(tokens{number}, $merge)
        $again = LayerNormalization<epsilon=1e-6>($attended, $norm2_weight, $norm2_bias)
        {_linear("$widen", "$again")}
        $standard = Div($widen, root_two)
        $error = Erf($standard)
        $gate = Add($error, one)
        $gated = Mul($widen, $gate)
        $gelu = Mul($gated, half)
        {_linear("$narrow", "$gelu")}
        tokens{number + 1} = Add($attended, $narrow)
    """.replace("$", f"block{number}_")


def _by_head(name: str, order: list[int]) -> str:
    return f"""
        {name}_split = Reshape({name}, by_head)
        {name}_heads = Transpose<perm={order}>({name}_split)
    """


def _linear(name: str, given: str) -> str:
    """In bytes. Each token has its own scale, so no crop's answer depends on the others."""
    return f"""
        {name}_sizes = Abs({given})
        {name}_scale = ReduceMax<axes=[2]>({name}_sizes)
        {name}_unit = Div({given}, {name}_scale)
        {name}_bytes = QuantizeLinear({name}_unit, byte_step, byte_zero)
        {name}_sums = MatMulInteger({name}_bytes, {name}_weight, byte_zero)
        {name}_floats = Cast<to=1>({name}_sums)
        {name}_steps = Mul(byte_step, {name}_step)
        {name}_small = Mul({name}_floats, {name}_steps)
        {name}_full = Mul({name}_small, {name}_scale)
        {name} = Add({name}_full, {name}_bias)
    """
