"""Markdown and plain text, which need little more than a title."""

import re

from ingest.core.text import Extracted
from ingest.extract.head.title import LONGEST_TITLE, title_from_url, top_heading
from ingest.extract.links import addresses
from ingest.extract.verdicts.clues import Clues
from ingest.extract.verdicts.rules import verdict_on

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?=[\w-]+ ?[:=])(.*?)\n\1(?:\n|\Z)", re.DOTALL)
_FRONT_TITLE = re.compile(r"^title ?[:=](.+)", re.MULTILINE)
_CODE_OR_UNDERLINED = re.compile(
    r"^(`{3,}|~{3,})(?s:.*?)(?:^\1|\Z)|(?:\A|(?<=\n\n))(?P<name>\w[^\n]*)\n(?P<line>={3,}|-{3,}) *$",
    re.MULTILINE,
)
_LINK = re.compile(
    r"(?<!!)\[[^\[\]\n]*\]\(<?([^\s<>()]+)|<(https?://[^\s<>]+)>|^\[[^\[\]\n]+\]: +(\S+)", re.MULTILINE
)
_LOOKS_LIKE_MARKUP = re.compile(r"^(?=#{1,6}(?:\s|$)|```|~~~)", re.MULTILINE)
_MARKDOWN_ADDRESS = re.compile(r"[^?#]*\.(?:md|markdown)(?:$|[?#])", re.IGNORECASE)


def read_text(text: str, url: str, *, is_markdown: bool, links: bool) -> Extracted:
    text = re.sub(r"\r\n?|\f", "\n", text).lstrip("\n").rstrip()
    title = ""
    # Many servers know no type for Markdown.
    if is_markdown or _MARKDOWN_ADDRESS.match(url):
        title, text = _split_front_matter(text)
        markdown = _CODE_OR_UNDERLINED.sub(_with_hashes, text)
        title = title or top_heading(markdown).rstrip("# ")
        references = ["".join(groups) for groups in _LINK.findall(text)] if links else []
    else:
        markdown, references = as_markdown(text), []
    return Extracted(
        title=title[:LONGEST_TITLE] or title_from_url(url),
        markdown=markdown,
        links=addresses(references, url),
        verdict=verdict_on(title, markdown, Clues()),
    )


def as_markdown(plain: str) -> str:
    """So that a line which starts with `#` stays a line of text."""
    return _LOOKS_LIKE_MARKUP.sub(r"\\", plain)


def _split_front_matter(text: str) -> tuple[str, str]:
    front = _FRONT_MATTER.match(text)
    if front is None:
        return "", text
    title = _FRONT_TITLE.search(front[2])
    return title[1].strip().strip("\"'>|") if title else "", text[front.end() :].lstrip("\n")


def _with_hashes(match: re.Match[str]) -> str:
    """An underlined heading in the form that later steps cut at."""
    return f"{'#' if match['line'][0] == '=' else '##'} {match['name']}" if match["name"] else match[0]
