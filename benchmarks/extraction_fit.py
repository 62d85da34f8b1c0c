"""Fits the weights that choose a page's body, on the tuning half of the labelled pages.

    python -m benchmarks.extraction_fit DATA_FOLDER

Prints the F1 by cross-validation within that half, which is the figure to tune by, and writes the weights.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean

import numpy as np

from benchmarks.extraction import Page, load_pages, score, words
from ingest.extract.body.choose import choose_blocks
from ingest.extract.body.model import Model, agreement_of
from ingest.extract.body.outline import Outline
from ingest.extract.body.roles import FRAME, SECONDARY
from ingest.extract.body.signals import Signals, signals_of
from ingest.extract.dom import parse_html
from ingest.extract.markdown.blocks import RenderedBlock, write_markdown
from ingest.extract.markdown.walk import blocks_of

WEIGHTS = Path(__file__).parent.parent / "ingest/extract/body/weights.json"
CREDIT = "Fitted on a sample of WCXB v1.0, (c) 2026 Murrough Foley, CC BY 4.0"
FOLDS = 5
SHINGLE = 4
PENALTY = 0.12
AGREEMENT_PENALTY = 0.012

# The direction of these is known. Left free, they would learn the accidents of a few pages, such as an FAQ
# that a label left out.
NEVER_AGAINST = {
    *("faq", "named faq", "tab", "table", "code", "term", "price", "named price", "named details", "title"),
    *("inner", "main", "named main", "named content", "named body", "secondary share"),
    *("first look", "in core", "in best", "in flow", "liked near", "liked around", "liked wide"),
    *("liked before", "liked after", "previous liked", "next liked"),
}
NEVER_FOR = {
    *(*FRAME, *SECONDARY, "frame", "secondary", "header", "form", "hidden", "named header", "named hidden"),
    *("named byline", "named button", "named widget", "named slider", "site talk", "call to act", "teaser"),
    *("linked", "linked on a wordy page", "no prose around on a wordy page", "said before"),
    *("outside wrapper main", "outside wrapper article", "outside wrapper named body"),
    *("before title", "under afterword", "before flow", "after flow"),
}


@dataclass(frozen=True, eq=False)
class Example:
    page: Page
    blocks: list[RenderedBlock]
    outline: Outline
    signals: list[Signals]
    labels: list[float]
    importance: list[float]
    """About how far each block can move its page's F1."""


def example_of(page: Page) -> Example | None:
    blocks = blocks_of([parse_html(page.html)], page.url)
    texts = [block for block in blocks if block.kind != "image"]
    if not texts:
        return None
    outline, block_words = Outline(texts), [words(block.text) for block in texts]
    scale = len(words(page.wanted)) + 0.15 * sum(map(len, block_words)) + 50
    importance = [len(found) / scale for found in block_words]
    return Example(page, blocks, outline, signals_of(outline), label(block_words, page.wanted), importance)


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


def regress(rows: list[Signals], examples: list[Example], lenient: set[str]) -> dict[str, float]:
    """Logistic regression by Newton's method. Each step is solved a weight at a time, to keep the signs."""
    names = sorted({name for row in rows for name in row})
    x = matrix(rows, names)
    y = np.concatenate([example.labels for example in examples])
    importance = np.concatenate([example.importance for example in examples])
    signs = [(name in NEVER_AGAINST) - (name in NEVER_FOR) for name in names]
    penalty = np.array([AGREEMENT_PENALTY if name in lenient else PENALTY for name in names])
    weights = np.zeros(len(names))
    for _ in range(7):
        chance = 1 / (1 + np.exp(-x @ weights))
        slope = x.T @ (importance * (chance - y)) + penalty * weights
        curve = (x.T * (importance * chance * (1 - chance))) @ x + np.diag(penalty)
        for at in [*range(len(names))] * 100:
            moved = weights[at] - slope[at] / curve[at, at]
            moved = 0 if moved * signs[at] < 0 else moved
            slope += curve[at] * (moved - weights[at])
            weights[at] = moved
    return {name: round(w, 3) for name, w in zip(names, weights.tolist(), strict=True) if round(w, 3)}


def matrix(rows: list[Signals], names: list[str]) -> np.ndarray:
    column = {name: at for at, name in enumerate(names)}
    x = np.zeros((len(rows), len(names)))
    for line, row in zip(x, rows, strict=True):
        known = row.keys() & column
        line[[column[name] for name in known]] = [row[name] for name in known]
    return x


def fit(examples: list[Example]) -> Model:
    signals = [row for example in examples for row in example.signals]
    first = regress(signals, examples, lenient=set())
    agreement = []
    for example in examples:
        log_odds = matrix(example.signals, list(first)) @ list(first.values())
        agreement += agreement_of(example.outline, (1 / (1 + np.exp(-log_odds))).tolist())
    both = [own | around for own, around in zip(signals, agreement, strict=True)]
    return Model(first, regress(both, examples, lenient={name for row in agreement for name in row}))


def cross_validate(examples: list[Example]) -> float:
    sites = list(dict.fromkeys(example.page.site for example in examples))
    scores = []
    for fold in range(FOLDS):
        unseen = sites[fold::FOLDS]
        model = fit([example for example in examples if example.page.site not in unseen])
        for example in examples:
            if example.page.site in unseen:
                markdown, _ = write_markdown(choose_blocks(example.blocks, model))
                scores.append(score(markdown, example.page.wanted)[0])
    return mean(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    pages = [page for page in load_pages(parser.parse_args().folder) if not page.held_out]
    examples = [example for page in pages if (example := example_of(page))]
    print(f"F1 on {len(examples)} pages, by {FOLDS}-fold cross-validation: {cross_validate(examples):.3f}")
    WEIGHTS.write_text(json.dumps({"credit": CREDIT, **asdict(fit(examples))}, indent=1) + "\n")


if __name__ == "__main__":
    main()
