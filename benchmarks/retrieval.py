"""Questions whose answer a local index misses, after a whole run against a site on loopback.

    python -m benchmarks.retrieval DATA_FOLDER [CORPUS...] [--keep FOLDER] [--set YAML] [--misses]

The data folder holds `retrieval/questions.jsonl` and `retrieval/company.jsonl` (`corpus`, `question`, `page`,
`evidence`), `retrieval/zh-pages.json` (`title` and `paragraphs` by page) and `extraction/pages.jsonl.xz`.
The manuals are Debian's python3.11-doc and postgresql-doc-15.
"""

import argparse
import asyncio
import json
import lzma
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

import ingest
from ingest.app.search import open_searcher
from ingest.config.load import load_site
from ingest.core.records import Hit
from tests.servers.website import Website

MANUALS = {
    "python": ("python3.11/html", r"library/[a-h]"),
    "postgresql": (
        "postgresql-doc-15/html",
        r"runtime-config|functions-|datatype-|app-|sql-create|sql-alter|monitoring",
    ),
}
CORPORA = ("company", *MANUALS, "zh")
COMPANY_PAGES = ("product", "service", "collection", "listing")


@dataclass(frozen=True)
class Corpus:
    name: str
    characters_read: int
    """A budget in characters, not in hits, so that larger chunks gain nothing."""
    pages: dict[str, str]


def manual(name: str, manuals: Path) -> Corpus:
    folder, pattern = MANUALS[name]
    files = {
        file.relative_to(manuals / folder).as_posix(): file for file in (manuals / folder).rglob("*.html")
    }
    if not files:
        raise SystemExit(
            f"No pages in {manuals / folder}. Run: apt-get install python3.11-doc postgresql-doc-15"
        )
    pages = {page: files[page].read_text("utf-8") for page in sorted(files) if re.match(pattern, page)}
    return Corpus(name, 5000, pages)


def chinese_articles(data: Path) -> Corpus:
    pages = {}
    for page, article in json.loads((data / "zh-pages.json").read_text("utf-8")).items():
        title, body = escape(article["title"]), "".join(f"<p>{escape(p)}</p>" for p in article["paragraphs"])
        pages[page] = f'<html lang="zh"><title>{title}</title><main><h1>{title}</h1>{body}</main></html>'
    return Corpus("zh", 2000, pages)


def company_pages(data: Path) -> Corpus:
    with lzma.open(data / "extraction/pages.jsonl.xz", "rt", encoding="utf-8") as lines:
        pages = [page for page in map(json.loads, lines) if page["page_type"] in COMPANY_PAGES]
    return Corpus("company", 2000, {f"{page['id']}.html": page["html"] for page in pages})


def indexed(corpus: Corpus, folder: Path, settings: dict[str, object]) -> Path:
    """The site file. An index that is in the folder already is searched as it is."""
    file = folder / f"{corpus.name}.yaml"
    if file.exists():
        file.write_text(json.dumps({"start": json.loads(file.read_text())["start"]} | settings))
        return file
    with Website() as site:
        for page, html in corpus.pages.items():
            site.publish(f"/{page}", html)
        file.write_text(json.dumps({"start": f"{site.url}/sitemap.xml", "fetch": {"delay": 0}} | settings))
        ingest.run(file)
    return file


def is_answered(question: dict[str, str], hits: Sequence[Hit]) -> bool:
    page, evidence = f"/{question['page']}", _letters(question["evidence"])
    return any(hit.url.partition("#")[0].endswith(page) and evidence in _letters(hit.text) for hit in hits)


def _letters(markdown: str) -> str:
    return re.sub(r"\]\([^)\n]*\)|[\W_]", "", markdown.lower())


async def ask(
    corpus: Corpus, file: Path, questions: list[dict[str, str]], options: argparse.Namespace
) -> None:
    async with open_searcher(load_site(file)) as searcher:
        for mode in [options.mode] if options.mode else searcher.store.modes:
            missed: Counter[str] = Counter()
            for question in questions:
                hits = await searcher.search(question["question"], 40, mode)
                spent = accumulate(len(hit.text) for hit in hits)
                read = hits[: sum(total <= corpus.characters_read for total in spent)]
                for name, some in {"budget": read, "4": hits[:4], "8": hits[:8]}.items():
                    missed[name] += not is_answered(question, some)
                if options.misses and not is_answered(question, read):
                    print(f"{mode:7}{question['page']}: {question['question']}")
            print(
                f"{corpus.name}, {mode}: of {len(questions)}, {missed['budget']} missed",
                f"within {corpus.characters_read:,} characters,",
                f"{missed['4']} in the top 4, {missed['8']} in the top 8",
                flush=True,
            )


def main(options: argparse.Namespace, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["INGEST_HOME"] = str(folder / "home")
    data = options.data / "retrieval"
    files = (data / "questions.jsonl", data / "company.jsonl")
    questions = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    for name in options.corpora or CORPORA:
        if name in MANUALS:
            corpus = manual(name, options.manuals)
        else:
            corpus = chinese_articles(data) if name == "zh" else company_pages(options.data)
        file = indexed(corpus, folder, YAML(typ="safe").load(options.set))
        asyncio.run(ask(corpus, file, [q for q in questions if q["corpus"] == name], options))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpora", nargs="*", metavar="CORPUS", help=f"any of {', '.join(CORPORA)}")
    parser.add_argument("--manuals", type=Path, default=Path("/usr/share/doc"))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the indexes")
    parser.add_argument(
        "--set", default="{}", help="more of the site file, such as 'search: {rerank: local}'"
    )
    parser.add_argument("--mode", help="by default each")
    parser.add_argument("--misses", action="store_true", help="list the missed questions")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        main(arguments, (arguments.keep or Path(scratch)).absolute())
