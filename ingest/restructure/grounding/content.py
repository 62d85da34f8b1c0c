"""The reply says nearly all that the source says, and little else. Words are compared, not meanings."""

import re
from collections.abc import Iterator

from ingest.restructure.grounding.document import Document
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.words import HAN, is_han, words_of
from ingest.restructure.outline import name_of

_LEAST_KEPT_OF_A_STATEMENT = 0.35
_LEAST_KEPT_OF_ALL = 0.6
_LEAST_SUPPORT = 0.4
_FEWEST_WORDS = 3
"""Fewer missing or new words than this make no claim: "Add to cart", "Learn more"."""
_CONNECTING = frozenset(
    words_of(
        """include feature offer provide come use make follow list describe section page table show give
        available detail key main overview support allow let need mean call name set get take several various
        according information example note addition specification item option step answer question FAQ
        包括 包含 提供 如下 下列 下面 使用 支持 具有 采用 配备 介绍 说明 用于 需要 通过 进行 其中 常见问题"""
    )
)
"""The words with which a rewrite makes sentences of a table or a list."""
_NAME = re.compile(rf"(?:(?<=[a-z,] )|(?<=[{HAN}、])|(?<=[{HAN}] ))[A-Z][A-Za-z]{{2,}}(?![A-Za-z0-9])")
_LEADING_LABEL = re.compile(r"^[^:]{1,60}:")


def dropped_content(source: Document, reply: Document) -> Iterator[Fault]:
    for statement in source.statements:
        if _is_lost(statement, source, reply):
            yield Fault("dropped", quote(statement.text), statement.text)
    # Each term counts as often as it occurs, or half of a repetitive page could go unnoticed.
    terms = [term for s in source.statements if s.role != "image" for term in s.terms]
    kept = sum(reply.credit(t) * min(1, (reply.spread[t] + 1) / source.spread[t]) for t in terms)
    if kept < _LEAST_KEPT_OF_ALL * len(terms):
        yield Fault("dropped", f"only {kept / len(terms):.0%} of the page's words are left")


def invented_content(source: Document, reply: Document) -> Iterator[Fault]:
    for statement in reply.statements:
        if statement.role not in ("sentence", "row"):
            continue
        terms = [term for term in statement.terms if term not in _CONNECTING]
        new = sum(_size(term) * (1 - source.credit(term)) for term in terms)
        if new >= _FEWEST_WORDS and new > (1 - _LEAST_SUPPORT) * sum(map(_size, terms)):
            yield Fault("invented", f"the page does not say {quote(statement.text)}", statement.text)
        elif statement.role == "sentence" and not statement.is_label:
            yield from _invented_names(statement, source)


def changed_code(source: Document, reply: Document) -> Iterator[Fault]:
    for line in _code_missing(reply, source):
        yield Fault("invented", f"the code {quote(line)} is not on the page", line)
    for line in _code_missing(source, reply):
        yield Fault("dropped", f"the code {quote(line)}", line)


def _code_missing(document: Document, other: Document) -> Iterator[str]:
    lines = (statement.text for statement in document.statements if statement.role == "code")
    return (line for line in lines if name_of(line) not in other.letters)


def _is_lost(statement: Statement, source: Document, reply: Document) -> bool:
    """Judged by the terms that are most its own: the others would be in the reply without it."""
    if statement.role not in ("sentence", "row"):
        return False
    terms = sorted(set(statement.terms))
    if statement.role == "sentence" and sum(map(_size, terms)) < _FEWEST_WORDS:
        return False
    kept = sum(reply.credit(term) / source.spread[term] ** 2 for term in terms)
    return kept < _LEAST_KEPT_OF_A_STATEMENT * sum(1 / source.spread[term] ** 2 for term in terms)


def _invented_names(statement: Statement, source: Document) -> Iterator[Fault]:
    for name in _NAME.findall(_LEADING_LABEL.sub("", statement.text)):
        is_new = any(not source.credit(word) and word not in _CONNECTING for word in words_of(name))
        is_value = any(name in fact.text for fact in statement.facts)
        if is_new and not is_value and name_of(name) not in source.letters:
            yield Fault("invented", f"{quote(name)} is not on the page", name)


def _size(term: str) -> float:
    """In words. Pairs of Chinese characters overlap."""
    return 0.6 if is_han(term) else 1
