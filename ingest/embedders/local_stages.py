"""Runs the default model on several texts, a stage at a time. Importing this module imports ONNX.

The model's 11 MB of matrices do not fit a core's cache, so they are read again for each text. Those of one
stage nearly do. A batch would share them too, but a quantized model scales its numbers by the whole batch.
Here each text is computed alone, by the published operators, so its vector depends on no other.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper
from onnx.utils import Extractor
from onnx.version_converter import convert_version
from onnxruntime import InferenceSession, SessionOptions

from ingest.embedders.local_models import DEFAULT_WIDTH

_IDS, _TYPES = "input_ids", "token_type_ids"
_END_OF_STAGE = "/LayerNorm/Add_1_output_0"
"""A normalization follows the embeddings, and each attention and feed-forward block."""
_ADDS_MASK = "/attention/self/Add"
_OPSET, _IR_VERSION = 17, 8
"""The first with `SequenceMap`. ONNX's newest may be too new for the runtime."""


class StagedModel:
    """Safe to call from several threads at once. Each call uses one core."""

    def __init__(self, file: Path) -> None:
        options = SessionOptions()
        options.intra_op_num_threads = 1
        self._session = InferenceSession(_rewritten(file), options, providers=["CPUExecutionProvider"])

    def token_vectors(self, texts: Sequence[np.ndarray]) -> list[np.ndarray]:
        """For the token ids of each text, a row for each token."""
        ids = [text[np.newaxis] for text in texts]
        (outputs,) = self._session.run(None, {_each(_IDS): ids, _each(_TYPES): list(map(np.zeros_like, ids))})
        return [output[0] for output in outputs]


def _rewritten(file: Path) -> bytes:
    """The matrices are set aside meanwhile, since the converter would hold several copies of them."""
    model, matrices = onnx.load(file), {}
    for tensor in model.graph.initializer:
        if tensor.name.endswith("_quantized"):
            matrices[tensor.name], tensor.raw_data = tensor.raw_data, b""
    model = convert_version(model, _OPSET)
    _remove_mask(model.graph)
    model = _in_stages(model)
    for stage in model.graph.node:
        for tensor in helper.get_node_attr_value(stage, "body").initializer:
            if tensor.name in matrices:
                tensor.raw_data = matrices.pop(tensor.name)
    return bytes(model.SerializeToString())


def _remove_mask(graph: onnx.GraphProto) -> None:
    """It hides padding, and a text that is computed alone has none."""
    for node in graph.node:
        if node.name.endswith(_ADDS_MASK):
            node.op_type = "Identity"
            del node.input[1]


def _in_stages(model: onnx.ModelProto) -> onnx.ModelProto:
    """Where the model has a tensor at the start or the end of a stage, this one has a sequence of them."""
    graph, shape = model.graph, ("batch_size", "sequence_length", DEFAULT_WIDTH)
    ends = [name for node in graph.node for name in node.output if name.endswith(_END_OF_STAGE)]
    graph.value_info.extend(helper.make_tensor_value_info(end, TensorProto.FLOAT, shape) for end in ends)
    ends.append(graph.output[0].name)
    extractor = Extractor(model)

    def stage(inputs: list[str], output: str) -> onnx.NodeProto:
        body = extractor.extract_model(inputs, [output]).graph
        return helper.make_node("SequenceMap", list(map(_each, inputs)), [_each(output)], body=body)

    stages = [stage([_IDS, _TYPES], ends[0]), *(stage([start], end) for start, end in pairwise(ends))]
    inputs = [_sequence(name, TensorProto.INT64) for name in (_IDS, _TYPES)]
    staged = helper.make_graph(stages, "stages", inputs, [_sequence(ends[-1], TensorProto.FLOAT)])
    return helper.make_model(staged, opset_imports=[helper.make_opsetid("", _OPSET)], ir_version=_IR_VERSION)


def _sequence(name: str, kind: int) -> onnx.ValueInfoProto:
    return helper.make_tensor_sequence_value_info(_each(name), kind, None)


def _each(name: str) -> str:
    return f"each {name}"
