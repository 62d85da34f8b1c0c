"""Fits the trees that choose a page's body. Needs the `bench` extra.

    python -m benchmarks.extraction_fit DATA_FOLDER [--cross-validate [--worst N]]

Fits on all the pages and writes the trees. The same pages and code give the same trees.

With `--cross-validate` it writes nothing, and prints the F1 when no page is read by a model that saw its
site. That is the figure to tune by and to quote.
"""

import argparse
import json
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import lightgbm
import numpy as np

from benchmarks.extraction import Page, load_pages, markdown_of, report, words
from ingest.extract.body import choose
from ingest.extract.body.model import MOST_LEAVES, SCORE_UNIT, Model, Tree
from ingest.extract.body.roles import FRAME, SECONDARY
from ingest.extract.body.signals import Signals, signals_of

TREES = Path(__file__).parent.parent / "ingest/extract/body/trees.json"
CREDIT = "Fitted on a sample of WCXB v1.0, (c) 2026 Murrough Foley, CC BY 4.0"
SEED = 0
FOLDS = 10
SHINGLE = 4
BLUR = 0.3
"""Each measure is off by about this share in the fit. Exact numbers would let a tree recognise one page."""
LEAST_WEIGHT = 2.5
"""A lighter block takes part by lot, at this weight. The mean weight is 1."""
BOOSTING = {
    "objective": "cross_entropy",
    "num_iterations": 200,
    "num_leaves": MOST_LEAVES,
    "learning_rate": 0.13,
    "extra_trees": True,
    "feature_fraction": 0.3,
    "min_data_in_leaf": 30,
    "lambda_l2": 50,
    "max_bin": 31,
    "monotone_constraints_method": "intermediate",
    "seed": SEED,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}

# The direction of these is known. Left free, they would learn the accidents of a few pages, such as an FAQ
# that a label left out.
NEVER_AGAINST = {
    *("faq", "named faq", "tab", "table", "code", "term", "price", "named price", "named details"),
    *("inner", "main", "named main", "named content", "named body", "sentence", "prose near"),
    *("under details", "under questions"),
}
NEVER_FOR = {
    *(*FRAME, *SECONDARY, "frame", "secondary", "header", "form", "hidden", "named header", "named hidden"),
    *("named byline", "named button", "named widget", "named slider", "site talk", "call to act", "teaser"),
    *("outside wrapper main", "outside wrapper article", "outside wrapper named body"),
    *("linked", "said before", "under afterword", "under reviews"),
}


@dataclass(frozen=True, eq=False)
class Example:
    page: Page
    signals: Signals
    labels: list[float]
    weights: np.ndarray


def example_of(page: Page) -> Example | None:
    """Watches a whole extraction, so that the fit sees the very blocks that the product does."""
    with patch.object(choose, "signals_of", wraps=signals_of) as watched:
        read_with(Model([0]), page)
    if not watched.called:
        return None
    [outline] = watched.call_args.args
    block_words = [words(block.text) for block in outline.blocks]
    counts = np.array([len(found) for found in block_words])
    # A page weighs about as much as its blocks can move its F1. The root lets short blocks count too.
    page_weight = counts.sum() / (len(words(page.wanted)) + 0.15 * counts.sum() + 50)
    weights = page_weight * np.sqrt(counts) / max(np.sqrt(counts).sum(), 1)
    return Example(page, signals_of(outline), label(block_words, page.wanted), weights)


def read_with(model: Model, page: Page) -> str:
    with patch.object(choose, "shipped_model", lambda: model):
        return markdown_of(page)


def label(blocks: list[list[str]], wanted: str) -> list[float]:
    """The share of each block that is in the wanted text. Of copies, those with wanted neighbours count."""
    wanted_words, page_words = words(wanted), [word for block in blocks for word in block]
    shingles = {tuple(wanted_words[at : at + SHINGLE]) for at in range(len(wanted_words))}
    lines = {tuple(words(line)) for line in wanted.splitlines()}
    covered = np.zeros(len(page_words))
    for at in range(len(page_words)):
        if tuple(page_words[at : at + SHINGLE]) in shingles:
            covered[at : at + SHINGLE] = 1
    labels, context, copies, end = [], [], defaultdict(list), 0
    for index, block in enumerate(blocks):
        start, end = end, end + len(block)
        labels.append(1.0 if not block or tuple(block) in lines else covered[start:end].mean())
        context.append(covered[max(0, start - 10) : end + 10].sum())
        copies["".join(f"<{word}>" for word in block)].append(index)
    wanted_text = "".join(f"<{word}>" for word in wanted_words)
    for text, indexes in copies.items():
        for index in sorted(indexes, key=lambda index: -context[index])[max(1, wanted_text.count(text)) :]:
            labels[index] = 0.0
    return labels


def fit(examples: list[Example]) -> list[Tree]:
    random = np.random.default_rng(SEED)
    measures = [*examples[0].signals.page, *examples[0].signals.measures]
    marks = sorted({mark for example in examples for row in example.signals.marks for mark in row})
    names = [*measures, *marks]
    weights = np.concatenate([example.weights for example in examples])
    weights /= weights.mean()
    drawn = random.random(len(weights)) * LEAST_WEIGHT < weights
    x = np.vstack([matrix(example.signals, marks) for example in examples])[drawn]
    x[:, : len(measures)] *= random.lognormal(0, BLUR, (len(x), len(measures)))
    y = np.concatenate([example.labels for example in examples])[drawn]
    signs = [(name in NEVER_AGAINST) - (name in NEVER_FOR) for name in names]
    data = lightgbm.Dataset(x, y, weight=np.maximum(weights[drawn], LEAST_WEIGHT))
    booster = lightgbm.train({**BOOSTING, "monotone_constraints": signs}, data)
    return [tree_of(tree["tree_structure"], names) for tree in booster.dump_model()["tree_info"]]


def matrix(signals: Signals, marks: list[str]) -> np.ndarray:
    marked = {row: np.array([mark in row for mark in marks]) for row in set(signals.marks)}
    of_page = np.tile(list(signals.page.values()), (len(signals.marks), 1))
    columns = [of_page, *signals.measures.values(), [marked[row] for row in signals.marks]]
    return np.column_stack(columns).astype(np.float32)


def tree_of(node: dict, names: list[str]) -> Tree:
    if "leaf_value" in node:
        return round(node["leaf_value"] / SCORE_UNIT)
    lower, higher = tree_of(node["left_child"], names), tree_of(node["right_child"], names)
    # LightGBM writes a threshold of zero as 1e-35.
    return names[node["split_feature"]], float(f"{round(node['threshold'], 9):.3g}"), lower, higher


def cross_validate(pages: list[Page], examples: list[Example]) -> dict[Page, str]:
    """The Markdown of each page, by a model that was fitted without the page's site."""
    folds = {page: zlib.crc32(page.site.encode()) % FOLDS for page in pages}
    texts = {}
    for fold in range(FOLDS):
        model = Model(fit([example for example in examples if folds[example.page] != fold]))
        texts |= {page: read_with(model, page) for page in pages if folds[page] == fold}
    return texts


def examples_of(pages: list[Page]) -> list[Example]:
    return [example for page in pages if (example := example_of(page))]


def write_trees(trees: list[Tree]) -> None:
    lines = ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in trees)
    TREES.write_text(f'{{"credit": "{CREDIT}", "trees": [\n{lines}\n]}}\n')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cross-validate", action="store_true", help=f"score in {FOLDS} folds by site")
    parser.add_argument("--worst", type=int, default=0, help="list the N worst pages")
    arguments = parser.parse_args()
    pages = load_pages(arguments.folder)
    if arguments.cross_validate:
        report(cross_validate(pages, examples_of(pages)), arguments.worst)
    else:
        write_trees(fit(examples_of(pages)))


if __name__ == "__main__":
    main()
