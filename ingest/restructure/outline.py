"""The headings of a Markdown text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_FENCE = re.compile(r"[ \t>]*(`{3,}|~{3,})([^`]*)")
_NOT_A_LETTER = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    start: int
    level: int = 0
    """Of a heading; otherwise 0."""
    in_code: bool = False
    is_fence: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def name(self) -> str:
        """Equal for two spellings of one heading or term."""
        return name_of(self.text)


def name_of(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).casefold()


def lines_of(markdown: str) -> Iterator[Line]:
    start, open_fence = 0, ""
    for text in markdown.split("\n"):
        fence = _FENCE.fullmatch(text)
        if fence and (not open_fence or (fence[1].startswith(open_fence) and not fence[2].strip())):
            open_fence = "" if open_fence else fence[1]
            yield Line(text, start, is_fence=True)
        elif open_fence:
            yield Line(text, start, in_code=True)
        else:
            heading = _HEADING.match(text)
            yield Line(text, start, len(heading[1]) if heading else 0)
        start += len(text) + 1


def headings_of(markdown: str) -> list[Line]:
    return [line for line in lines_of(markdown) if line.level]
