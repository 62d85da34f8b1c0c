"""Every value stays with the thing that it describes.

A value's surroundings are the terms near it, weighted by how closely they bind: its clause or its row and column,
then its sentence, then its headings. A value has moved if its surroundings in the reply are clearly those of
another value in the source, and not its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ingest.restructure.grounding.document import Document
from ingest.restructure.grounding.facts import Fact
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.words import is_han

_PER_TERM = 0.92
_PER_CLAUSE = 0.6
_PER_VALUE = 0.6
"""What is left of a term's weight beyond each term, end of a clause and other value on the way to it."""
_REACH = 40
_OTHER_CELL = 0.25
_QUESTION = 0.8
_SENTENCE_BEFORE = 0.25
_HEADING = 0.5
_PER_HEADING = 0.6
_CLEARLY = 1.5
_MARGIN = 0.1


@dataclass(frozen=True, slots=True)
class _Mention:
    fact: Fact
    statement: Statement
    surroundings: Mapping[str, float]


def moved_values(source: Document, reply: Document, *, translated: bool) -> Iterator[Fault]:
    given = list(_mentions(source))
    spread = Counter(term for mention in given for term in mention.surroundings)
    values = {mention.fact.value for mention in given}
    # Across languages only values can be matched. A Chinese word is about two terms.
    worth = {
        term: (0.5 if is_han(term) else 1) * count**-0.25
        for term, count in spread.items()
        if not translated or term in values
    }
    said = list(_mentions(reply))
    for mention in said:
        if mention.fact.firm and (rival := _usurped(mention, given, said, worth)):
            value, place = quote(mention.fact.text), quote(mention.statement.text)
            yield Fault(
                "moved", f"{value} in {place}: the page has {quote(rival.fact.text)} there", mention.fact.text
            )


def _usurped(
    mention: _Mention, given: Sequence[_Mention], said: Sequence[_Mention], worth: Mapping[str, float]
) -> _Mention | None:
    """The source's value in whose place this one stands."""
    own = [other for other in given if other.fact.agrees_with(mention.fact)]
    if not own:
        return None
    own.sort(key=lambda other: -_fit(mention, other, worth))
    if own[0].surroundings == mention.surroundings:
        return None
    neighbours = [other for other in said if other.statement is mention.statement]
    for rival in given:
        if not rival.fact.firm or not _are_rivals(mention.fact, rival.fact):
            continue
        if all(_belongs_rather(mention, rival, home, worth) for home in own):
            fit = _fit(mention, rival, worth)
            if not any(n.fact.agrees_with(rival.fact) and _fit(n, rival, worth) >= fit for n in neighbours):
                return rival
    return None


def _are_rivals(fact: Fact, other: Fact) -> bool:
    return fact.kind == other.kind and fact.measure == other.measure and not other.agrees_with(fact)


def _fit(mention: _Mention, other: _Mention, worth: Mapping[str, float]) -> float:
    theirs = other.surroundings
    return sum(worth.get(t, 0) * min(weight, theirs.get(t, 0)) for t, weight in mention.surroundings.items())


def _belongs_rather(mention: _Mention, rival: _Mention, home: _Mention, worth: Mapping[str, float]) -> bool:
    """Only the terms that tell the two places apart have a say."""
    for_rival = for_home = 0.0
    for term, weight in mention.surroundings.items():
        if term not in (rival.fact.value, home.fact.value):
            there, here = rival.surroundings.get(term, 0), home.surroundings.get(term, 0)
            lean = worth.get(term, 0) * weight * (there - here)
            for_rival, for_home = for_rival + max(lean, 0), for_home + max(-lean, 0)
    return for_rival > _CLEARLY * for_home + _MARGIN


def _mentions(document: Document) -> Iterator[_Mention]:
    for statement in document.statements:
        if statement.role in ("code", "image") or not statement.facts:
            continue
        background = dict(sorted(_background(statement), key=lambda pair: pair[1]))
        for index, clause in enumerate(statement.clauses):
            for place, fact in clause.facts:
                weights = background.copy()
                for term, weight in _foreground(statement, index, place, fact):
                    weights[term] = max(weight, weights.get(term, 0))
                weights.pop(fact.value, None)
                yield _Mention(fact, statement, weights)


def _background(statement: Statement) -> Iterator[tuple[str, float]]:
    for depth, heading in enumerate(reversed(statement.headings)):
        yield from _weighted(heading.terms, _HEADING * _PER_HEADING**depth)
    if before := statement.previous:
        yield from _weighted(before.terms, _QUESTION if before.is_label else _SENTENCE_BEFORE)


def _foreground(statement: Statement, index: int, place: int, fact: Fact) -> Iterator[tuple[str, float]]:
    clause = statement.clauses[index]
    earlier = [clause.terms[:place][::-1]]
    later = [clause.terms[place + fact.firm :]]
    if statement.role in ("row", "header"):
        yield from _weighted(clause.labels, 1.0)
        for cell in statement.clauses:
            yield from _weighted(cell.terms[:_REACH], _OTHER_CELL)
    else:
        earlier += [
            other.terms[::-1] for other in reversed(statement.clauses[max(index - _REACH, 0) : index])
        ]
        later += [other.terms for other in statement.clauses[index + 1 : index + _REACH]]
    values = {other.value for other in statement.facts if _are_rivals(fact, other)}
    yield from _fading(earlier, values, _PER_CLAUSE)
    # A later clause tends to be about something else, while an earlier one often names the subject.
    yield from _fading(later, values, _PER_CLAUSE / 2)


def _fading(
    clauses: Iterable[Sequence[str]], values: set[str], per_clause: float
) -> Iterator[tuple[str, float]]:
    weight = 1.0
    for terms in clauses:
        for term in terms[:_REACH]:
            yield term, weight
            weight *= _PER_VALUE if term in values else _PER_TERM
        weight *= per_clause


def _weighted(terms: Iterable[str], weight: float) -> Iterator[tuple[str, float]]:
    return ((term, weight) for term in terms)
