"""A small model arranges the demo site: how much of its plans is used, and is any sentence lost?

    python -m benchmarks.small_model BASE_URL [--model NAME] [--keep FOLDER]

BASE_URL is an OpenAI-compatible server, such as llama.cpp's, that runs HuggingFaceTB/SmolLM2-1.7B-Instruct.
Exits with 1 if the exported index lacks a sentence of a page, or holds a number that its page does not.
"""

import argparse
import html
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ingest.app.services import open_state
from ingest.config.load import load_site
from ingest.demo.serve import build_site, demo_settings, serve_demo
from ingest.sync.page_view import PageView, view_page

_LIST_NUMBER = re.compile(r"^[ #*]*\d+[.)] ", re.MULTILINE)
_MARKUP = re.compile(r"<style>.*?</style>|<[^>]*>", re.DOTALL)
_RAISED_CENTS = re.compile(r"(?<=\d)<sup>(?=\d\d<)")
_SENTENCE_END = re.compile(r"\n|(?<=[.!?])\s|(?<=[。！？])")
_PORT = re.compile(r"//127\.0\.0\.1:\d+")


def numbers(text: str) -> set[str]:
    """Read without the grounding check's own scanner, which is on trial here."""
    text = _PORT.sub("", _LIST_NUMBER.sub("", text))
    return set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", text)))


def numbers_by_page(base_url: str) -> dict[str, set[str]]:
    """From the text and JSON-LD of the served HTML, so that extraction is on trial too."""
    pages = {path: _RAISED_CENTS.sub(".", file.text) for path, file in build_site(base_url).items()}
    return {
        (base_url + path).rstrip("/"): numbers(html.unescape(_MARKUP.sub(" ", page)))
        for path, page in pages.items()
    }


def invented(texts: Iterable[tuple[str, str]], given: Mapping[str, set[str]]) -> set[tuple[str, str]]:
    """Of texts with their page's URL, each URL with a number that the page lacks."""
    return {(url, number) for url, text in texts for number in numbers(text) - given[url.rstrip("/")]}


def ingest(command: str, site_file: Path) -> Any:
    done = subprocess.run(
        [sys.executable, "-m", "ingest", command, site_file.name, "--json"],
        cwd=site_file.parent,
        env={**os.environ, "INGEST_HOME": str(site_file.parent / "data")},
        stdout=subprocess.PIPE,
        check=False,
    )
    if done.returncode not in (0, 1):  # 1 only asks for attention
        raise SystemExit(f"`ingest {command}` exited with {done.returncode}:\n{done.stdout.decode()}")
    return json.loads(done.stdout)


def lost_sentences(views: Iterable[PageView], records: list[dict[str, Any]]) -> tuple[int, list[str]]:
    """How many sentences, rows and lines the extracted pages have, and those that no record holds."""
    count, lost = 0, []
    for view in views:
        indexed = [letters(r["text"]) for r in records if r["doc_id"] == view.version.metadata["doc_id"]]
        sentences = [s for s in _SENTENCE_END.split(view.extracted.passage.markdown) if letters(s)]
        count += len(sentences)
        lost += [s for s in sentences if not any(letters(s) in text for text in indexed)]
    return count, lost


def letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def indexed_pages(folder: Path) -> list[PageView]:
    os.environ["INGEST_HOME"] = str(folder / "data")
    with open_state(load_site(folder / "demo.yaml").env) as state:
        pages = state.site(state.sites.every()[0].id).pages.every()
        return [view_page(state.cache, page) for page in pages if page.indexed]


def measure(folder: Path, server: str, model: str) -> int:
    site_file = folder / "demo.yaml"
    restructure = {"provider": "openai", "mode": "arrange", "base_url": server, "model": model}
    restructure |= {"concurrency": 1, "timeout": 1800}
    with serve_demo() as base_url:
        site_file.write_text(json.dumps(demo_settings(base_url) | {"restructure": restructure, "fields": {}}))
        report = ingest("run", site_file)
    pages = report["pages"]
    if pages["failed"] or pages["left"]:
        raise SystemExit(f"The run did not finish every page. Is the server up?\n{report['problems']}")

    records, views = ingest("export", site_file), indexed_pages(folder)
    calls = sum(len(view.version.reply_keys) for view in views)
    refusals = Counter(refusal.reasons[0] for view in views for refusal in view.version.refusals)
    edits = [edit for view in views for edit in view.version.edits]
    sentences, lost = lost_sentences(views, records)
    got_in = invented(((record["url"], record["text"]) for record in records), numbers_by_page(base_url))

    print(f"Pages indexed: {pages['added']}, in {len(records)} chunks")
    print(f"Plans used: {calls - refusals.total()} of {calls}", dict(refusals) or "")
    for kind in ("heading", "question", "layout", "drop"):
        asked = [edit for edit in edits if edit.kind == kind]
        print(f"{kind.capitalize()}s used: {sum(not edit.left_out for edit in asked)} of {len(asked)}")
    print(f"Sentences in the index: {sentences - len(lost)} of {sentences}", *lost, sep="\n  ")
    print(f"Invented numbers in the index: {len(got_in)}", *sorted(got_in), sep="\n  ")
    return 1 if lost or got_in else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("base_url")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder to leave the run's data in")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True)
        return measure(options.keep.resolve(), options.base_url, options.model)
    with tempfile.TemporaryDirectory() as folder:
        return measure(Path(folder), options.base_url, options.model)


if __name__ == "__main__":
    raise SystemExit(main())
