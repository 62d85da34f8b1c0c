"""The reply says nearly all that the source says, and little else. Words are compared, not meanings."""

import re
from collections.abc import Iterator
from heapq import nlargest

from ingest.restructure.grounding.document import ParsedText
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.pointers import is_pointer
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.words import CONNECTING, HAN, name_of, size_of, words_of

_LEAST_KEPT_OF_A_STATEMENT = 0.38
_LEAST_KEPT_OF_ALL = 0.6
_LEAST_SUPPORT = 0.45
_FEWEST_NEW_WORDS = 3
_LONGEST_FRAGMENT = 5
_MOST_LOST_IN_FRAGMENTS = 0.05
_NAME = re.compile(rf"(?:(?<=[a-z,] )|(?<=[{HAN}、])|(?<=[{HAN}] ))[A-Z][A-Za-z]{{2,}}(?![A-Za-z0-9])")
_LEADING_LABEL = re.compile(r"^[^:]{1,60}:")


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
    """The values of a pointer must stay all the same."""
    return statement.is_optional or (statement.role == "sentence" and is_pointer(statement.text))


def _is_lost(statement: Statement, source: ParsedText, reply: ParsedText) -> bool:
    """Judged by the terms that are most its own: the others would be in the reply without it."""
    if statement.role not in ("sentence", "row") or _may_go(statement):
        return False
    terms = sorted(set(statement.terms))
    respelled = {fact.value for fact in statement.facts if fact.firm and reply.canary_records(fact)}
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
