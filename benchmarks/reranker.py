"""Converts a cross-encoder from Hugging Face to a folder that `search.rerank.model` can name.

    python benchmarks/reranker.py OUT_FOLDER [--model NAME]

It needs `torch`, `transformers` and `onnx`, which `ingest` does not: install them in an environment of
their own.
"""

import argparse
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer


def convert(name: str, folder: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, attn_implementation="eager").eval()
    # Of two lengths, so that the traced graph keeps the branch that masks padding.
    sample = tokenizer(
        ["How long?"] * 2, ["A year.", "It lasts two years."], padding=True, return_tensors="pt"
    )
    inputs = [key for key in ("input_ids", "attention_mask", "token_type_ids") if key in sample]
    folder.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        model,
        kwargs=dict(sample),
        f=folder / "model.onnx",
        input_names=inputs,
        output_names=["logits"],
        dynamic_axes={key: {0: "pair", 1: "token"} for key in inputs} | {"logits": {0: "pair"}},
        dynamo=False,
    )
    tokenizer.save_pretrained(folder)
    model.config.save_pretrained(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="OUT_FOLDER")
    parser.add_argument("--model", default="cross-encoder/ms-marco-MiniLM-L6-v2", metavar="NAME")
    arguments = parser.parse_args()
    convert(arguments.model, arguments.folder)
