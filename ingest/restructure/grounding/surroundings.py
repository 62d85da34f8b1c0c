"""What a value is said of: the terms around it, weighted by how closely they bind.

Its clause, or its row and column, bind most. Then come the rest of its sentence, and its headings.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ingest.restructure.grounding.document import Document
from ingest.restructure.grounding.facts import Fact, facts_of
from ingest.restructure.grounding.statements import Statement

_PER_TERM = 0.92
_PER_CLAUSE = 0.6
_PER_VALUE = 0.6
"""What is left of a term's weight beyond each term, end of a clause and other value on the way to it."""
_REACH = 40
_NEIGHBOUR = 0.9
_PHRASE = 0.5
_LONGEST_PHRASE = 3
_OTHER_CELL = 0.25
_QUESTION = 0.8
_SENTENCE_BEFORE = 0.25
_HEADING = 0.6
_PER_HEADING = 0.85


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    fact: Fact
    statement: Statement
    surroundings: Mapping[str, float]


def mentions_of(document: Document) -> list[Mention]:
    return list(_mentions(document))


def _mentions(document: Document) -> Iterator[Mention]:
    for statement in (*document.context, *document.statements):
        if statement.role in ("code", "image"):
            continue
        for fact in facts_of(statement.numbering):
            yield Mention(replace(fact, firm=False), statement, dict.fromkeys(statement.terms, _HEADING))
        for index, clause in enumerate(statement.clauses):
            for place, fact in clause.facts:
                weights = dict(sorted(_background(statement, fact), key=lambda pair: pair[1]))
                for term, weight in _foreground(statement, index, place, fact):
                    weights[term] = max(weight, weights.get(term, 0))
                weights.pop(fact.value, None)
                yield Mention(fact, statement, weights)


def _background(statement: Statement, fact: Fact) -> Iterator[tuple[str, float]]:
    for depth, heading in enumerate(reversed(statement.headings)):
        yield from _weighted(heading.terms, _HEADING * _PER_HEADING**depth)
    if before := statement.previous:
        # A sentence with a like value of its own is mostly about that one.
        share = 0.4 if any(map(fact.rivals, before.facts)) else 1
        yield from _weighted(before.terms, _QUESTION if before.is_label else _SENTENCE_BEFORE * share)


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
    yield from _phrases("before", earlier, fact)
    yield from _phrases("after", later, fact)
    values = {other.value for other in statement.facts if fact.rivals(other)}
    if len(clause.terms) == 1 and not index:  # "In 1969, ..." belongs to the clause that it opens
        later = later[1:]
    yield from _fading(earlier, values, _PER_CLAUSE)
    # A later clause tends to be about something else, while an earlier one often names the subject.
    yield from _fading(later, values, _PER_CLAUSE / 2)


def _phrases(side: str, clauses: Sequence[Sequence[str]], fact: Fact) -> Iterator[tuple[str, float]]:
    """The nearest terms in order. Only these tell "2,000 clients in 38 countries" from its opposite."""
    run = [term for terms in clauses[:2] for term in (",", *terms)][1 : _LONGEST_PHRASE + 1]
    if clauses[0] and not fact.unit:
        yield f"{side} {run[0]}", _NEIGHBOUR
    yield from _weighted((" ".join([side, *run[:end]]) for end in range(2, len(run) + 1)), _PHRASE)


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
