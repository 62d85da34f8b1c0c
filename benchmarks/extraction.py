"""Word F1 and CPU time of the automatic choice of a page's body, beside trafilatura's.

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
from pathlib import Path
from statistics import mean
from urllib.parse import urlsplit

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


def report(name: str, extract: Callable[[Page], str], pages: list[Page], worst: int) -> None:
    started = time.process_time()
    texts = [extract(page) for page in pages]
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


def _site(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def main() -> None:
    import trafilatura

    import ingest

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--worst", type=int, default=0, help="list the N worst pages of the tuning half")
    arguments = parser.parse_args()
    pages = load_pages(arguments.folder)
    report("ingest", lambda page: ingest.extract_page(page.html, page.url).markdown, pages, arguments.worst)
    report(
        f"trafilatura {trafilatura.__version__}",
        lambda page: trafilatura.extract(page.html, url=page.url, output_format="markdown") or "",
        pages,
        worst=0,
    )


if __name__ == "__main__":
    main()
