"""A page's own name. It starts every chunk, so the site's name and slogan are left off."""

import re
from urllib.parse import unquote, urlsplit

from ingest.core.markdown import read_headings
from ingest.extract.head.tags import Head

LONGEST_TITLE = 200
SEPARATOR = re.compile(
    r"(\s+(?:[-–—·•»/]|::|--)\s+|\s*[|｜]\s*|(?<=[\u3400-\u9fff])[-_—]+|[-_—]+(?=[\u3400-\u9fff]))"
)


def choose_title(head: Head, heading: str, url: str) -> str:
    """`heading` is the body's top one."""
    declared = head.title or head.first("og:title", "twitter:title")
    site_names = _site_names(head, url)
    if heading and _key(heading) not in site_names and _starts_with(declared, heading):
        return heading[:LONGEST_TITLE]
    own = _without_site_name(declared, site_names)
    return (own or heading or declared or title_from_url(url))[:LONGEST_TITLE]


def top_heading(markdown: str) -> str:
    return next((line.text.strip()[1:].lstrip() for line in read_headings(markdown) if line.level == 1), "")


def title_from_url(url: str) -> str:
    host, path = _host_and_path(url)
    name = re.sub(r"\.[A-Za-z]{2,8}$", "", unquote(path.rstrip("/").rpartition("/")[2]))
    return " ".join(re.sub(r"[-_]+", " ", name).split())[:LONGEST_TITLE] or host


def _starts_with(title: str, heading: str) -> bool:
    """Whether the title is the heading, perhaps followed by a separator and more."""
    pieces = SEPARATOR.split(title)[:40]
    return any(_key("".join(pieces[:end])) == _key(heading) for end in range(1, len(pieces) + 1, 2))


def _without_site_name(title: str, site_names: set[str]) -> str:
    pieces = SEPARATOR.split(title)
    if _key(pieces[-1]) in site_names:
        return "".join(pieces[:-2])
    return "".join(pieces[2:]) if _key(pieces[0]) in site_names else title


def _site_names(head: Head, url: str) -> set[str]:
    host = _host_and_path(url)[0].removeprefix("www.")
    owner = re.search(r"([^.]+)(?:\.(?:com?|org|net|edu|gov|ac))?\.[a-z]+$", host)
    return {_key(name) for name in (head.first("og:site_name"), host, owner[1] if owner else "")} | {""}


def _host_and_path(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
    except ValueError:
        return "", ""
    return parts.hostname or "", parts.path


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
