"""The line that starts a chunk, so that it makes sense away from its page: the title and the heading path."""

from typing import NamedTuple

_SEPARATOR = " > "
_END = "\n\n"
_SHORTEST_NAME = 24


class Breadcrumb(NamedTuple):
    text: str
    """With the blank line that follows it."""
    whole: bool
    """Whether no name had to be shortened or left out."""


def write_breadcrumb(title: str, path: tuple[str, ...], limit: int) -> Breadcrumb:
    """Where `limit` is too tight, outer headings go first, and then the longest names are shortened."""
    names = list(filter(None, (title, *path)))
    if not names:
        return Breadcrumb("", whole=True)
    text = _SEPARATOR.join(names) + _END
    if len(text) <= limit:
        return Breadcrumb(text, whole=True)
    while len(names) > 2 and _length(names, _SHORTEST_NAME) > limit:
        del names[1]
    width = next(width for width in range(limit, 0, -1) if _length(names, width) <= limit)
    shortened = (name if len(name) <= width else name[: width - 1] + "…" for name in names)
    return Breadcrumb(_SEPARATOR.join(shortened) + _END, whole=False)


def _length(names: list[str], width: int) -> int:
    return sum(min(len(name), width) for name in names) + len(_SEPARATOR) * (len(names) - 1) + len(_END)
