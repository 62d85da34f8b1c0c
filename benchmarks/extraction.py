"""Word F1 and CPU time of each `extract.method`.

    python -m benchmarks.extraction DATA_FOLDER [--worst N]

The folder holds `pages.jsonl.xz`, with `url`, `page_type`, `html` and `main_content` on each line.
"""

import argparse
import json
import lzma
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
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
    held_out: bool

    @property
    def site(self) -> str:
        return _site(self.url)


def load_pages(folder: Path) -> list[Page]:
    """Every other site of each kind is held out, so that no site's markup is in both halves."""
    with lzma.open(folder / "pages.jsonl.xz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    rows.sort(key=lambda row: (row["page_type"], _site(row["url"])))
    held_out = set(list(dict.fromkeys(_site(row["url"]) for row in rows))[1::2])
    return [
        Page(row["url"], row["page_type"], row["html"], row["main_content"], _site(row["url"]) in held_out)
        for row in rows
    ]


def words(markdown: str) -> list[str]:
    """Without images and the targets of links, which the labels leave out."""
    text = re.sub(rf"\]{_TARGET}", "]", re.sub(rf"!\[[^\]\n]*\]{_TARGET}", " ", markdown))
    return re.findall(r"\w+", text.lower())


def score(markdown: str, wanted: str) -> tuple[float, float, float]:
    """F1, precision and recall."""
    got, label = Counter(words(markdown)), Counter(words(wanted))
    shared = (got & label).total()
    return 2 * shared / (got.total() + label.total()), shared / (got.total() or 1), shared / label.total()


def report(name: str, read: Callable[[Page], str], pages: list[Page], worst: int) -> None:
    started = time.process_time()
    texts = [read(page) for page in pages]
    print(f"\n{name}: {1000 * (time.process_time() - started) / len(pages):.1f} ms of CPU a page")
    scores = {page: score(text, page.wanted) for page, text in zip(pages, texts, strict=True)}
    kinds = sorted({page.kind for page in pages})
    print(" " * 9, *(f"{column[:9]:>9}" for column in ("pages", "F1", "precision", "recall", *kinds)))
    tuning = [page for page in pages if not page.held_out]
    for half, part in (("tuning", tuning), ("held out", [p for p in pages if p.held_out]), ("all", pages)):
        figures = [mean(scores[page][measure] for page in part) for measure in range(3)]
        figures += [mean(scores[page][0] for page in part if page.kind == kind) for kind in kinds]
        print(f"{half:9} {len(part):9}", *(f"{figure:9.3f}" for figure in figures))
    for page in sorted(tuning, key=scores.__getitem__)[:worst]:
        print(*(f"{figure:.2f}" for figure in scores[page]), page.kind, page.url)


def _markdown(options: ExtractOptions, page: Page) -> str:
    return extract(page.html.encode(), "text/html; charset=utf-8", page.url, options).markdown


def _site(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--worst", type=int, default=0, help="list the N worst pages of the tuning half")
    arguments = parser.parse_args()
    pages = load_pages(arguments.folder)
    for method, worst in (("auto", arguments.worst), ("trafilatura", 0)):
        options = ExtractOptions(ExtractConfig(method=method))
        _markdown(options, pages[0])  # so that imports are not timed
        report(method, partial(_markdown, options), pages, worst)


if __name__ == "__main__":
    main()
