"""Questions whose answer the local index misses.

    python -m benchmarks.retrieval DATA_FOLDER [--manuals /usr/share/doc] [--misses]
        [--extract trafilatura] [--chunk recursive]

The folder holds `questions.jsonl` (`corpus`, `question`, `page`, `evidence`) and `zh-pages.json`
(`title` and `paragraphs` by page). The manuals are Debian's python3.11-doc and postgresql-doc-15.
"""

import argparse
import asyncio
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from ingest.chunk.chunks import chunk_page
from ingest.config.schema import ChunkConfig, EmbedConfig, ExtractConfig
from ingest.core.records import Hit, Query, Record
from ingest.embedders.local import LocalEmbedder
from ingest.extract.page import ExtractOptions, extract
from ingest.stores.local.store import LocalStore

MANUALS = {
    "python": ("python3.11/html", r"library/[a-h]"),
    "postgresql": (
        "postgresql-doc-15/html",
        r"runtime-config|functions-|datatype-|app-|sql-create|sql-alter|monitoring",
    ),
}
CHARACTERS_READ = {"English": 5000, "Chinese": 2000}
"""A budget in characters, not in hits, so that larger chunks gain nothing."""

Cutter = Callable[[str, str], list[str]]


@dataclass(frozen=True)
class Corpus:
    name: str
    language: str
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
    return Corpus(name, "English", pages)


def chinese_articles(data: Path) -> Corpus:
    pages = {}
    for page, article in json.loads((data / "zh-pages.json").read_text("utf-8")).items():
        title, body = escape(article["title"]), "".join(f"<p>{escape(p)}</p>" for p in article["paragraphs"])
        pages[page] = f'<html lang="zh"><title>{title}</title><main><h1>{title}</h1>{body}</main></html>'
    return Corpus("zh", "Chinese", pages)


def chunks_of(page: str, html: str, *, extract_method: str, chunk_method: str) -> list[str]:
    options = ExtractOptions(ExtractConfig(method=extract_method))
    text = extract(html.encode(), "text/html; charset=utf-8", f"https://manual.test/{page}", options)
    return [chunk.text for chunk in chunk_page(text.title, [text.passage], ChunkConfig(method=chunk_method))]


async def fill(store: LocalStore, embedder: LocalEmbedder, corpus: Corpus, cut: Cutter) -> None:
    await store.create(await embedder.width())
    for page, html in corpus.pages.items():
        texts = cut(page, html)
        embedded = zip(texts, (await embedder.embed(texts)).vectors, strict=True)
        records = [
            Record(f"{page}#{n}", v, {"url": page, "text": text}) for n, (text, v) in enumerate(embedded)
        ]
        await store.write(upsert=records)


def within_budget(hits: Sequence[Hit], characters: int) -> Iterator[Hit]:
    for hit in hits:
        characters -= len(hit.text)
        if characters < 0:
            return
        yield hit


def answers(hit: Hit, question: dict[str, str]) -> bool:
    return hit.url == question["page"] and _letters(question["evidence"]) in _letters(hit.text)


def _letters(markdown: str) -> str:
    return re.sub(r"\]\([^)\n]*\)|[\W_]", "", markdown.lower())


async def main(options: argparse.Namespace, scratch: Path) -> None:
    questions = [*map(json.loads, (options.data / "questions.jsonl").read_text("utf-8").splitlines())]
    corpora = [*(manual(name, options.manuals) for name in MANUALS), chinese_articles(options.data)]
    embedder = LocalEmbedder(EmbedConfig())
    asked: Counter[tuple[str, str]] = Counter()
    missed: Counter[tuple[str, str, int]] = Counter()
    cut = partial(chunks_of, extract_method=options.extract, chunk_method=options.chunk)
    for corpus in corpora:
        store = LocalStore(scratch / corpus.name)
        await fill(store, embedder, corpus, cut)
        for number, question in enumerate(q for q in questions if q["corpus"] == corpus.name):
            text = question["question"]
            vector = await embedder.embed_query(text)
            for mode in store.modes:
                asked[corpus.language, mode] += 1
                hits = await store.search(Query(text, vector, 40, mode, english_only=embedder.english_only))
                if not any(
                    answers(hit, question) for hit in within_budget(hits, CHARACTERS_READ[corpus.language])
                ):
                    missed[corpus.language, mode, number % 2] += 1
                    if options.misses:
                        print(f"{mode:7}{question['page']}: {text}")
        await store.close()
    await embedder.close()
    for (language, mode), count in asked.items():
        tuned, other = missed[language, mode, 0], missed[language, mode, 1]
        print(f"{language} {mode}: {tuned + other} of {count} missed, {tuned} of them in the tuning half")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--manuals", type=Path, default=Path("/usr/share/doc"))
    parser.add_argument("--extract", default="auto", help="as `extract.method`")
    parser.add_argument("--chunk", default="structure", help="as `chunk.method`")
    parser.add_argument("--misses", action="store_true", help="list the missed questions")
    with TemporaryDirectory() as folder:
        asyncio.run(main(parser.parse_args(), Path(folder)))
