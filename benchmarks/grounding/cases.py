"""Pairs each rewrite in `rewrites/` with its source, which is read from the page itself and not kept here."""

import json
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ruamel.yaml import YAML

from ingest.config.schema import ExtractConfig
from ingest.extract.body.read import read_body
from ingest.extract.dom import parse_html

_MANUALS = {
    "python": Path("/usr/share/doc/python3.11/html"),
    "postgresql": Path("/usr/share/doc/postgresql-doc-15/html"),
    "debian": Path("/usr/share/debian-reference"),
}


@dataclass(frozen=True)
class Case:
    name: str
    language: str
    title: str
    source: str
    rewrite: str


def load_cases(half: str, data: Path) -> Iterator[Case]:
    entries = YAML(typ="safe").load(Path(__file__).with_name("rewrites") / f"{half}.yaml")
    for entry in entries:
        title, text = _page(entry["corpus"], entry["page"], data)
        start = text.find(entry["from"])
        end = text.find(entry["to"], start)
        if min(start, end) < 0:
            raise SystemExit(
                f"{entry['page']} no longer reads as it did. Update `from` and `to` in {half}.yaml"
            )
        language = "Chinese" if entry["corpus"] in ("debian", "xquad") else "English"
        yield Case(entry["page"], language, title, text[start : end + len(entry["to"])], entry["rewrite"])


def joined(cases: list[Case], count: int) -> Iterator[Case]:
    """Longer parts, where a wrong value is more likely to stand elsewhere on the page."""
    for index, case in enumerate(cases):
        ring = [other for other in (*cases[index:], *cases[:index]) if other.language == case.language][
            :count
        ]
        source = "\n\n".join(f"# {other.title}\n\n{other.source}" for other in ring)
        rewrite = "\n\n".join(f"# {other.title}\n\n{without_faq(other.rewrite)}" for other in ring)
        yield replace(case, source=source, rewrite=rewrite) if count > 1 else case


def without_faq(rewrite: str) -> str:
    """An FAQ only repeats, so nothing is lost with it."""
    return re.split(r"\n## (?:FAQ|常见问题)", rewrite)[0].rstrip()


def _page(corpus: str, name: str, data: Path) -> tuple[str, str]:
    if corpus == "xquad":
        article = json.loads((data / "retrieval/zh-pages.json").read_bytes())[name]
        return article["title"], "\n\n".join(article["paragraphs"])
    root = parse_html(
        _web_pages(data)[name] if corpus == "web" else (_MANUALS[corpus] / name).read_text("utf-8")
    )
    title = " ".join((root.findtext(".//title") or "").split())
    return title, read_body(root, "https://example.com/", ExtractConfig(selector="body")).markdown


@cache
def _web_pages(data: Path) -> dict[str, str]:
    with lzma.open(data / "extraction/pages.jsonl.xz", "rt", encoding="utf-8") as lines:
        return {row["url"]: row["html"] for row in map(json.loads, lines)}
