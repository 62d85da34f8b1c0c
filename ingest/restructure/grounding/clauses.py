"""A sentence's clauses and a row's cells, as terms in order: words, and the values of facts."""

from dataclasses import dataclass, replace

from ingest.restructure.grounding.facts import Fact, scan
from ingest.restructure.grounding.units import units_in
from ingest.restructure.grounding.words import CLAUSE_END, is_negated, stance_of, words_of


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    terms: tuple[str, ...]
    facts: tuple[tuple[int, Fact], ...]
    """Each with its place among the terms."""
    negated: bool
    labels: tuple[str, ...] = ()
    """For a cell, the terms of its column's header and its row's first cell."""


def read_clauses(sentence: str) -> tuple[Clause, ...]:
    facts = scan(sentence)
    within_facts = {position for fact in facts for position in range(fact.start, fact.end)}
    cuts = [end.end() for end in CLAUSE_END.finditer(sentence) if end.start() not in within_facts]
    spans = zip([0, *cuts], [*cuts, len(sentence)], strict=True)
    return tuple(_clause(sentence, start, end, facts) for start, end in spans if sentence[start:end].strip())


def read_cell(text: str, *labels: Clause) -> Clause:
    """A bare number takes the unit that its labels name, as under "Weight (kg)"."""
    facts = scan(text)
    if facts and len(named := units_in(" ".join(label.text for label in labels if not label.facts))) == 1:
        facts = [replace(fact, implied_unit=fact.implied_unit or min(named)) for fact in facts]
    cell = _clause(text, 0, len(text), facts)
    if (stance := stance_of(text)) is not None:
        # "N/A" may mean no, but as often that nobody filled the cell in.
        cell = replace(cell, terms=(), negated=not stance and text.casefold() != "n/a")
    return replace(cell, labels=tuple(term for label in labels for term in label.terms))


def _clause(text: str, start: int, end: int, facts: list[Fact]) -> Clause:
    terms: list[str] = []
    placed = []
    position = start
    for fact in (fact for fact in facts if start <= fact.start < end):
        if fact.firm:
            terms += words_of(text[position : fact.start])
            position = fact.end
        placed.append((len(terms), fact))
        if fact.firm:
            terms.append(fact.value)
    terms += words_of(text[position:end])
    return Clause(text[start:end], tuple(terms), tuple(placed), is_negated(text[start:end]))
