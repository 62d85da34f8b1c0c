"""A real ONNX cross-encoder, small enough to write by hand: its logit is the sum of its tokens' weights."""

import json
import struct

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

_FLOAT, _INT64, _INT, _INTS = 1, 7, 2, 7


def write_cross_encoder(folder, weights, file="model.onnx"):
    weights = {"[PAD]": 0, "[UNK]": 0, **weights}
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(weights)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    (folder / file).parent.mkdir(parents=True)
    (folder / file).write_bytes(_model(list(weights.values())))
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "tokenizer_config.json").write_text(json.dumps({"model_max_length": 512, "pad_token": "[PAD]"}))


def _model(weights):
    """The numbers are those of the fields in onnx.proto."""
    table = {1: [len(weights), 1], 2: _FLOAT, 8: "weights", 9: struct.pack(f"<{len(weights)}f", *weights)}
    look_up = {1: ["weights", "input_ids"], 2: "each", 4: "Gather"}
    over_tokens = [{1: "axes", 8: 1, 20: _INTS}, {1: "keepdims", 3: 0, 20: _INT}]
    add = {1: "each", 2: "logits", 4: "ReduceSum", 5: over_tokens}
    ids, logits = {1: "input_ids", 2: {1: {1: _INT64}}}, {1: "logits", 2: {1: {1: _FLOAT}}}
    return _protobuf({1: 7, 7: {1: [look_up, add], 2: "sum", 5: table, 11: ids, 12: logits}, 8: {2: 11}})


def _protobuf(message):
    encoded = b""
    for number, values in message.items():
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                encoded += _varint(number << 3) + _varint(value)
                continue
            data = _protobuf(value) if isinstance(value, dict) else value
            data = data.encode() if isinstance(data, str) else data
            encoded += _varint(number << 3 | 2) + _varint(len(data)) + data
    return encoded


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
