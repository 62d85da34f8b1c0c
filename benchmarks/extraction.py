"""Word F1 and CPU time of each `extract.method`.

    python -m benchmarks.extraction DATA_FOLDER [--worst N]

Each `*.jsonl.xz` in the folder has `url`, `page_type`, `html` and `main_content` on each line. On pages that
the shipped model was fitted on, the F1 of `auto` is too high.
`benchmarks.extraction_fit --cross-validate` prints the fair one.
"""

import argparse
import json
import lzma
import re
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

from ingest.config.schema import ExtractConfig
from ingest.extract.page import ExtractOptions, extract

_TARGET = r"\((?:[^()\n]|\([^()\n]*\))*\)"


@dataclass(frozen=True)
class Page:
    url: str
    kind: str
    html: str
    wanted: str

    @property
    def site(self) -> str:
        return (urlsplit(self.url).hostname or "").removeprefix("www.")


def load_pages(folder: Path) -> list[Page]:
    rows = []
    for path in sorted(folder.glob("*.jsonl.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            rows += map(json.loads, lines)
    if not rows:
        raise SystemExit(f"{folder} has no labelled pages. Name a folder with *.jsonl.xz files.")
    return [Page(row["url"], row["page_type"], row["html"], row["main_content"]) for row in rows]


def markdown_of(page: Page, method: str = "auto") -> str:
    options = ExtractOptions(ExtractConfig(method=method))
    return extract(page.html.encode(), "text/html; charset=utf-8", page.url, options).markdown


def words(markdown: str) -> list[str]:
    """Without images and the targets of links, which the labels leave out."""
    text = re.sub(rf"\]{_TARGET}", "]", re.sub(r"\[image: [^\]\n]*\]", " ", markdown))
    return re.findall(r"\w+", text.lower())


def score(markdown: str, wanted: str) -> tuple[float, float, float]:
    """F1, precision and recall."""
    got, label = Counter(words(markdown)), Counter(words(wanted))
    shared = (got & label).total()
    return 2 * shared / (got.total() + label.total()), shared / (got.total() or 1), shared / label.total()


def report(texts: dict[Page, str], worst: int = 0) -> None:
    scores = {page: score(text, page.wanted) for page, text in texts.items()}
    print(" " * 13, *(f"{column:>9}" for column in ("pages", "F1", "precision", "recall")))
    for kind in ("all", *sorted({page.kind for page in texts})):
        part = [figures for page, figures in scores.items() if kind in ("all", page.kind)]
        print(f"{kind:13} {len(part):9}", *(f"{mean(column):9.3f}" for column in zip(*part, strict=True)))
    for page in sorted(scores, key=scores.__getitem__)[:worst]:
        print(*(f"{figure:.2f}" for figure in scores[page]), page.kind, page.url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--worst", type=int, default=0, help="list the N worst pages")
    arguments = parser.parse_args()
    pages = load_pages(arguments.folder)
    for method in ("auto", "trafilatura"):
        markdown_of(pages[0], method)  # so that imports are not timed
        started = time.process_time()
        texts = {page: markdown_of(page, method) for page in pages}
        print(f"\n{method}: {1000 * (time.process_time() - started) / len(pages):.1f} ms of CPU a page")
        report(texts, arguments.worst)


if __name__ == "__main__":
    main()
