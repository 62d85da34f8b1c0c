"""Markdown and plain text, which need little more than a title."""

import re

from ingest.core.markdown import escape_markup, read_lines
from ingest.core.text import Extracted
from ingest.extract.head.title import LONGEST_TITLE, title_from_url, top_heading
from ingest.extract.links import addresses
from ingest.extract.verdicts.rules import Clues, verdict_on

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?=[\w-]+ ?[:=])(.*?)\n\1(?:\n|\Z)", re.DOTALL)
_FRONT_TITLE = re.compile(r"^title ?[:=](.+)", re.MULTILINE)
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))(\w.*)\n(={3,}|-{3,}) *$", re.MULTILINE)
_LINK = re.compile(
    r"(?<!!)\[[^\[\]\n]*\]\(<?([^\s<>()]+)|<(https?://[^\s<>]+)>|^\[[^\[\]\n]+\]: +(\S+)", re.MULTILINE
)
_MARKDOWN_ADDRESS = re.compile(r"[^?#]*\.(?:md|markdown)(?:$|[?#])", re.IGNORECASE)


def read_text(text: str, url: str, *, is_markdown: bool, links: bool) -> Extracted:
    text = re.sub(r"\r\n?|\f", "\n", text).lstrip("\n").rstrip()
    title = ""
    # Many servers know no type for Markdown.
    if is_markdown or _MARKDOWN_ADDRESS.match(url):
        title, text = _split_front_matter(text)
        markdown = _with_hashes(text)
        title = title or top_heading(markdown).rstrip("# ")
        references = ["".join(groups) for groups in _LINK.findall(text)] if links else []
    else:
        markdown, references = escape_markup(text), []
    return Extracted(
        title=title[:LONGEST_TITLE] or title_from_url(url),
        markdown=markdown,
        links=addresses(references, url),
        verdict=verdict_on(title, markdown, Clues()),
    )


def _split_front_matter(text: str) -> tuple[str, str]:
    front = _FRONT_MATTER.match(text)
    if front is None:
        return "", text
    title = _FRONT_TITLE.search(front[2])
    return title[1].strip().strip("\"'>|") if title else "", text[front.end() :].lstrip("\n")


def _with_hashes(text: str) -> str:
    """Rewrites underlined headings with `#`, which is the form that later steps cut at."""
    code = {line.start for line in read_lines(text) if line.kind == "code"}
    return _UNDERLINED.sub(
        lambda m: m[0] if m.start() in code else f"{'#' if m[2][0] == '=' else '##'} {m[1]}", text
    )
