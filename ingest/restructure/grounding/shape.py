"""The reply is whole: it neither breaks off nor goes round in circles."""

import re
from collections import Counter
from collections.abc import Iterator

from ingest.core.markdown import read_lines
from ingest.restructure.grounding.clauses import Clause
from ingest.restructure.grounding.document import ParsedText
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.words import name_of

_FINISHED = re.compile(r"[.!。…][\"'”’)\]」』]*$")
_OPEN_BRACKET = re.compile(r"[(《“][^()《》“”]*$")
_LAST_WORD = re.compile(r"([A-Za-z0-9]+|\w{1,2})\W*$")
_MOST_REPEATS = 3
_MOST_GROWTH = 6
_ROOM_FOR_AN_FAQ = 100


def truncation(source: ParsedText, reply: ParsedText, *, translated: bool) -> Iterator[Fault]:
    if _has_open_fence(reply) and not _has_open_fence(source):
        yield Fault("truncated", "a code block is never closed")
    elif not reply.statements:
        if source.statements:
            yield Fault("truncated", "the reply has no text")
    elif not translated and _breaks_off(reply.statements[-1], source, reply):
        last = reply.statements[-1].text
        yield Fault("truncated", f"the reply breaks off at {quote(last[-60:])}", last)


def repetition(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    given, said = _sentences(source), _sentences(reply)
    for text, count in said.items():
        if count > given[text] + _MOST_REPEATS:
            yield Fault("bloated", f"{quote(text)} is said {count} times", text)
    if _length(reply) > _MOST_GROWTH * _length(source) + _ROOM_FOR_AN_FAQ:
        yield Fault("bloated", f"the reply is over {_MOST_GROWTH} times as long as the page")


def _has_open_fence(document: ParsedText) -> bool:
    return sum(line.kind == "fence" for line in read_lines(document.markdown)) % 2 == 1


def _breaks_off(last: Statement, source: ParsedText, reply: ParsedText) -> bool:
    """An ending without a full stop is in order where the source has the like, as lists and tables do."""
    if source.statements and name_of(last.text) == name_of(source.statements[-1].text):
        return False
    if last.role in ("heading", "header", "question") or last.text.endswith((":", ",", "、")):
        return True
    if last.role == "row":
        return not reply.markdown.rstrip().endswith("|") and "\n|" in reply.markdown
    if last.role != "sentence" or _FINISHED.search(last.text):
        return False
    if _OPEN_BRACKET.search(last.text):
        return True
    before = reply.statements[-2:-1]
    if last.is_item and any(item.is_item and not _FINISHED.search(item.text) for item in before):
        return bool(last.terms) and source.credit(last.terms[-1]) < 1
    ending = _ending(last.text)
    models = (s for s in source.statements if last.is_item or not _FINISHED.search(s.text))
    return not any(_ending(clause.text) == ending for model in models for clause in _last_clauses(model))


def _last_clauses(statement: Statement) -> tuple[Clause, ...]:
    return statement.clauses if statement.role == "row" else statement.clauses[-1:]


def _ending(text: str) -> str:
    return found[1].casefold() if (found := _LAST_WORD.search(text[-60:])) else ""


def _sentences(document: ParsedText) -> Counter[str]:
    return Counter(
        s.text for s in document.statements if s.role in ("sentence", "question") and len(s.terms) > 2
    )


def _length(document: ParsedText) -> int:
    return sum(len(clause.terms) + len(clause.labels) for s in document.statements for clause in s.clauses)
