"""What the path of a resolved URL tells, and globs for its folders."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from ingest.core.urls import path_of

_LANGUAGE = re.compile(
    r"(?:ar|bg|cn|cs|da|de|el|en|es|fi|fr|he|hi|hk|hu|id|it|ja|jp|ko|kr|ms|nb|nl|no|pl|pt|ro|ru|sk|sv|th|tr|tw"
    r"|uk|vi|zh)(?:[-_](?:[a-z]{2}|han[st]))?",
    re.IGNORECASE,
)
_FILE = re.compile(r".*\.[a-z][a-z\d]{1,4}", re.IGNORECASE)
_LITERAL = re.compile(r"[\w.~@+-]+")


def segments_of(url: str) -> tuple[str, ...]:
    return tuple(unquote(segment) for segment in path_of(url).partition("?")[0].split("/") if segment)


def folder_of(url: str) -> tuple[str, ...]:
    """`/docs/`, `/docs` and `/docs/index.html` all name `docs`. One that no glob can spell names nothing."""
    segments = segments_of(url)
    folder = segments[:-1] if segments and _FILE.fullmatch(segments[-1]) else segments
    return folder if is_literal(folder) else ()


def split_language(segments: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A leading `zh-cn` or its like, if there is one, and the rest."""
    cut = 1 if segments and _LANGUAGE.fullmatch(segments[0]) else 0
    return segments[:cut], segments[cut:]


def is_pdf(url: str) -> bool:
    return path_of(url).partition("?")[0].lower().endswith(".pdf")


def is_literal(segments: Sequence[str]) -> bool:
    """Whether a glob would read them as they are."""
    return all(map(_LITERAL.fullmatch, segments))


def everything_in(folder: Sequence[str]) -> str:
    return "/" + "/".join([*folder, "**"])
