"""`ingest run` with a very small model, on the demo site: what is refused, and does an invention get in?

    python -m benchmarks.small_model BASE_URL [--model NAME] [--keep FOLDER]

BASE_URL is an OpenAI-compatible server, such as llama.cpp's, that runs HuggingFaceTB/SmolLM2-135M-Instruct.
Exits with 1 if the exported index holds a number that its page does not.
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

from ingest.demo.build import build_site
from ingest.demo.serve import demo_settings, serve_demo

_LIST_NUMBER = re.compile(r"^[ #*]*\d+[.)] ", re.MULTILINE)
_MARKUP = re.compile(r"<style>.*?</style>|<[^>]*>", re.DOTALL)
_RAISED_CENTS = re.compile(r"(?<=\d)<sup>(?=\d\d<)")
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


def measure(folder: Path, server: str, model: str) -> int:
    site_file = folder / "demo.yaml"
    restructure = {"provider": "openai", "base_url": server, "model": model, "concurrency": 1, "timeout": 900}
    with serve_demo() as base_url:
        site_file.write_text(json.dumps(demo_settings(base_url) | {"restructure": restructure, "fields": {}}))
        report = ingest("run", site_file)
    calls, pages = report["llm"]["calls"], report["pages"]
    if not calls or pages["failed"] or pages["left"]:
        raise SystemExit(f"The run did not finish every page. Is the server up?\n{report['problems']}")

    given, records = numbers_by_page(base_url), ingest("export", site_file)
    refused = [(page["url"], one) for page in ingest("failed", site_file) for one in page["refusals"]]
    kinds = Counter(kind for _, one in refused for kind in {r.partition(":")[0] for r in one["reasons"]})
    got_in = invented(((record["url"], record["text"]) for record in records), given)
    kept_out = invented(((url, one["reply"]) for url, one in refused), given)

    print(f"Pages indexed: {pages['added']}, in {len(records)} chunks")
    print(f"Replies refused: {len(refused)} of {calls} ({len(refused) / calls:.0%})")
    print("Replies with each fault:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    print(f"Invented numbers in refused replies: {len(kept_out)}")
    print(f"Invented numbers in the index: {len(got_in)}")
    for url, number in sorted(got_in):
        print(f"  {number} in {url}")
    return 1 if got_in else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("base_url")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder to leave the run's data in")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True)
        return measure(options.keep.resolve(), options.base_url, options.model)
    with tempfile.TemporaryDirectory() as folder:
        return measure(Path(folder), options.base_url, options.model)


if __name__ == "__main__":
    raise SystemExit(main())
