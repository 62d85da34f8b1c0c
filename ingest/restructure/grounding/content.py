"""The reply says nearly all that the source says and little else, and neither breaks off nor repeats itself.

Words are compared, not meanings.
"""

import re
from collections import Counter
from collections.abc import Iterator
from heapq import nlargest

from ingest.core.markdown import read_lines
from ingest.restructure.grounding.document import Fault, ParsedText, quote
from ingest.restructure.grounding.statements import Clause, Statement
from ingest.restructure.grounding.words import CONNECTING, HAN, is_negated, name_of, size_of, words_of

_LEAST_KEPT_OF_A_STATEMENT = 0.38
_LEAST_KEPT_OF_ALL = 0.6
_LEAST_SUPPORT = 0.45
_FEWEST_NEW_WORDS = 3
_LONGEST_FRAGMENT = 5
_MOST_LOST_IN_FRAGMENTS = 0.05
_NAME = re.compile(rf"(?:(?<=[a-z,] )|(?<=[{HAN}、])|(?<=[{HAN}] ))[A-Z][A-Za-z]{{2,}}(?![A-Za-z0-9])")
_LEADING_LABEL = re.compile(r"^[^:]{1,60}:")

_PLACE = re.compile(
    r"\b(?:here|below|above)\b(?! ?(?:[$€£¥\d]|is\b|are\b|at\b|the\b|an?\b|'s))|\b(?:this|the) link\b"
    r"|\b(?:next|following) (?:section|table)|这里|此处|[上下](?:表|图|文|方)",
    re.IGNORECASE,
)
_POINTING = re.compile(
    r"\b(?:find|learn|read|see|check|click|tap|look|view|watch|browse|explore|dive|discuss|explain|scroll"
    r"|compar(?:e|es|ison)|shows?|shown|lists?|listed|details?)\b|点击|[详参请]见|[请查]看|了解|参[考阅]|所示",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"(?:read on|keep reading|let's (?:take a|look|dive|get started)|(?:to learn more|for more \w+),"
    r" (?:see|read|visit|check))\b",
    re.IGNORECASE,
)

_FINISHED = re.compile(r"[.!。…][\"'”’)\]」』]*$")
_OPEN_BRACKET = re.compile(r"[(《“][^()《》“”]*$")
_LAST_WORD = re.compile(r"([A-Za-z0-9]+|\w{1,2})\W*$")
_MOST_REPEATS = 3
_MOST_GROWTH = 6
_ROOM_FOR_AN_FAQ = 100


def dropped_content(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    terms = [term for s in source.statements if not _may_go(s) for term in s.terms]
    lost = [statement for statement in source.statements if _is_lost(statement, source, reply)]
    # Buttons ("Add to cart") may always go. Short items may go unless they add up.
    items = [statement for statement in lost if statement.is_item]
    items_matter = sum(len(item.terms) for item in items) > _MOST_LOST_IN_FRAGMENTS * len(terms)
    for statement in lost:
        if not _is_fragment(statement) or (statement.is_item and items_matter):
            yield Fault("dropped", quote(statement.text), statement.text)
    # Each term counts as often as it occurs, or half of a repetitive page could go unnoticed.
    kept = sum(reply.credit(t) * min(1, (reply.spread[t] + 1) / source.spread[t]) for t in terms)
    if kept < min(_LEAST_KEPT_OF_ALL * len(terms), len(terms) - _LONGEST_FRAGMENT):
        yield Fault("dropped", f"only {kept / len(terms):.0%} of the page's words are left")


def invented_content(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    for statement in reply.statements:
        if statement.role not in ("sentence", "row"):
            continue
        terms = [term for term in statement.terms if term not in CONNECTING]
        new = sum(size_of(term) * (1 - source.credit(term)) for term in terms)
        size = sum(map(size_of, terms))
        all_new = new > 1.2 and new >= 0.8 * size and statement.text.endswith((".", "。"))
        if all_new or (new >= _FEWEST_NEW_WORDS and new > (1 - _LEAST_SUPPORT) * size):
            yield Fault("invented", f"the page does not say {quote(statement.text)}", statement.text)
        elif statement.role == "sentence" and not statement.is_label:
            yield from _invented_names(statement, source)


def changed_code(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    for line in _code_missing(reply, source):
        yield Fault("invented", f"the code {quote(line)} is not on the page", line)
    for line in _code_missing(source, reply):
        yield Fault("dropped", f"the code {quote(line)}", line)


def _code_missing(document: ParsedText, other: ParsedText) -> Iterator[str]:
    lines = (statement.text for statement in document.statements if statement.role == "code")
    return (line for line in lines if name_of(line) not in other.letters)


def _may_go(statement: Statement) -> bool:
    """Whether a rewrite may omit the statement's words. The values in a pointer are still checked."""
    return statement.is_optional or (statement.role == "sentence" and _is_pointer(statement.text))


def _is_lost(statement: Statement, source: ParsedText, reply: ParsedText) -> bool:
    """Whether the reply lacks this statement.

    Its rarest terms count most, as others could come from anywhere.
    """
    if statement.role not in ("sentence", "row") or _may_go(statement):
        return False
    terms = sorted(set(statement.terms))
    respelled = {fact.value for fact in statement.facts if fact.firm and reply.same_value(fact)}
    worth = {term: 1 / source.spread[term] for term in terms}
    # Any long text has most Chinese characters somewhere, so only those of its likely rewording count.
    likely = nlargest(2, reply.statements, key=lambda other: sum(worth.get(t, 0) for t in other.terms))
    near = "".join(s.text for other in likely for s in (*other.headings, other))
    kept = sum(worth[term] * (term in respelled or reply.credit(term, near)) for term in terms)
    return kept < _LEAST_KEPT_OF_A_STATEMENT * sum(worth.values())


def _is_fragment(statement: Statement) -> bool:
    longest = 2 if statement.text.endswith((".", "。")) else _LONGEST_FRAGMENT
    return statement.role == "sentence" and sum(map(size_of, statement.terms)) <= longest


def _invented_names(statement: Statement, source: ParsedText) -> Iterator[Fault]:
    for name in _NAME.findall(_LEADING_LABEL.sub("", statement.text)):
        is_new = any(not source.credit(word) and word not in CONNECTING for word in words_of(name))
        is_value = any(name in fact.text for fact in statement.facts)
        is_day = name.endswith("day") and name[:3].casefold() in source.spread
        if is_new and not is_value and not is_day and name_of(name) not in source.letters:
            yield Fault("invented", f"{quote(name)} is not on the page", name)


def _is_pointer(sentence: str) -> bool:
    """Whether it only sends the reader elsewhere, which means nothing in a chunk."""
    points = _OPENING.match(sentence) or (_PLACE.search(sentence) and _POINTING.search(sentence))
    return bool(points) and not is_negated(sentence)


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
    """Whether the reply stops in mid-sentence. It may end without a full stop where the source does too."""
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
