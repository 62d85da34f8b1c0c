"""What is put around a part on its way to a model, and taken off the reply."""

import re
from collections.abc import Sequence

from ingest.core.markdown import read_lines
from ingest.core.text import Passage
from ingest.restructure.grounding.words import name_of

_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_WHOLE_FENCE = re.compile(r"(`{3,}|~{3,})(?:markdown|md|text)?[ \t]*\n(.*)\n\1", re.DOTALL | re.IGNORECASE)
_PREAMBLE = re.compile(
    r"(?:(?:sure|certainly|of course|okay|ok|absolutely)[,.!]|(?:here|below)(?: is|['’]s| are)\b"
    r"|I(?: have|['’]ve) re|好的|当然|以下是|下面是).{0,200}",
    re.IGNORECASE,
)
_ABOUT_THE_TASK = re.compile(
    r"rewrit|restructur|reorgani|version|markdown|text|content|page|[!！]$|改写|重写|整理|重组|内容",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:let me know|I hope|hope this|would you like me|feel free to ask"
    r"|希望(?:这|以上|对)|如需(?:我|进一步)).{0,200}",
    re.IGNORECASE,
)


def lead_of(part: Passage, title: str) -> list[str]:
    """The title and heading path to put before a part, less a title that the part opens with."""
    first = next(read_lines(part.markdown))
    has_title = not part.path and first.level > 0 and name_of(first.text) == name_of(title)
    path = [heading for heading in part.path if name_of(heading) != name_of(title)]
    return path if has_title or not title.strip() else [title, *path]


def user_turn(part: Passage, lead: Sequence[str]) -> str:
    headings = (f"{'#' * min(level, 6)} {' '.join(text.split())}" for level, text in enumerate(lead, 1))
    return "\n\n".join([*headings, part.markdown])


def unwrap(reply: str, source: str) -> str:
    """The rewrite itself, without a local model's thoughts, remarks to the user or a fence around it all."""
    lines = _THOUGHTS.sub("", reply.replace("\r\n", "\n")).strip().split("\n")
    known = name_of(source)
    if _PREAMBLE.fullmatch(lines[0]) and _ABOUT_THE_TASK.search(lines[0]) and name_of(lines[0]) not in known:
        lines = lines[1:]
    if lines and _SIGN_OFF.fullmatch(lines[-1]) and name_of(lines[-1]) not in known:
        lines = lines[:-1]
    text = "\n".join(lines).strip().removeprefix("---\n").removesuffix("\n---").strip()
    fenced = _WHOLE_FENCE.fullmatch(text)
    return fenced[2].strip() if fenced and not source.startswith(fenced[1]) else text


def without_lead(markdown: str, lead: Sequence[str]) -> str:
    """Takes off the headings that `user_turn` added, since the passage's path already has them."""
    awaited = [name_of(text) for text in lead]
    for line in read_lines(markdown):
        if line.level and name_of(line.text) in awaited:
            del awaited[: awaited.index(name_of(line.text)) + 1]
        elif line.text.strip():
            return markdown[line.start :]
    return markdown
