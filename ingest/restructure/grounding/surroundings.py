"""What a value is said of: the terms around it, weighted by how closely they bind.

Its clause, or its row and column, bind most. Then come the rest of its sentence, and its headings.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ingest.restructure.grounding.facts import Fact, facts_of
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.words import size_of, words_of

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
_SAID_OF_ANY_PRICE = tuple(words_of("price cost 价格 售价"))
_SMOOTHING = 0.3
"""Keeps a preference that rests on one faint term from counting as a clear one."""


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    fact: Fact
    statement: Statement
    surroundings: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Matcher:
    """Weighs how well two mentions fit each other."""

    worth: dict[str, float]

    @classmethod
    def of(cls, given: Sequence[Mention], *, translated: bool) -> "Matcher":
        """Weighs each term by its rarity, since one near many values says little about any.

        In a translation only the values themselves can be matched.
        """
        spread = Counter(term for mention in given for term in mention.surroundings)
        terms = spread.keys() & {mention.fact.value for mention in given} if translated else spread.keys()
        return cls({term: size_of(term) / spread[term] ** 0.5 for term in terms})

    def fit(self, one: Mention, other: Mention) -> float:
        shared = sorted(one.surroundings.keys() & other.surroundings.keys())
        return sum(self.worth.get(t, 0) * one.surroundings[t] * other.surroundings[t] for t in shared)

    def partners(self, mention: Mention, others: Sequence[Mention]) -> list[Mention]:
        """The mentions of the same value, the best fit first."""
        same = [other for other in others if other.fact.agrees_with(mention.fact)]
        return sorted(same, key=lambda other: -self.fit(mention, other))

    def preference(self, mention: Mention, rival: Mention, partner: Mention) -> float:
        """Which of the two the mention fits better, from -1 (the partner) to 1 (the rival).

        Only the terms that tell the two apart count.
        """
        values = (mention.fact.value, rival.fact.value, partner.fact.value)
        leanings = [
            self.worth.get(t, 0) * weight * (rival.surroundings.get(t, 0) - partner.surroundings.get(t, 0))
            for t, weight in mention.surroundings.items()
            if t not in values
        ]
        return sum(leanings) / (sum(map(abs, leanings)) + _SMOOTHING)


def mentions_of(statements: Sequence[Statement]) -> Iterator[Mention]:
    lines = [statement for statement in statements if statement.role not in ("code", "image")]
    for position, statement in enumerate(lines):
        labels = _labels(lines, position) if statement.is_value else []
        for fact in facts_of(statement.numbering):
            yield Mention(replace(fact, firm=False), statement, dict.fromkeys(statement.terms, _HEADING))
        for index, clause in enumerate(statement.clauses):
            for place, fact in clause.facts:
                weights = dict(sorted(_background(statement, fact, labels), key=lambda pair: pair[1]))
                for term, weight in _foreground(statement, index, place, fact):
                    weights[term] = max(weight, weights.get(term, 0))
                for term in (fact.value, *(_SAID_OF_ANY_PRICE if fact.is_money else ())):
                    weights.pop(term, None)
                yield Mention(fact, statement, weights)


def _labels(lines: Sequence[Statement], position: int) -> list[Statement]:
    """The lines that name a bare value. Where values and labels alternate, the run's ends show which side."""

    def run(step: int) -> int:
        length = 0
        while 0 <= (index := position + step * (length + 1)) < len(lines) and length < _REACH:
            line = lines[index]
            names = (
                line.is_short and not line.is_value and (line.role != "heading" or (step, length) == (-1, 0))
            )
            if not (line.is_value if length % 2 else names):
                break
            length += 1
        return length

    if position and _is_price(lines[position]) and _is_price(lines[position - 1]):
        position -= 1  # an old price and a new one share their label
    above, below = run(-1), run(1)
    values = (line for line in lines[position - above : position + below + 1] if line.is_value)
    # A price closes a product's card, so the line after it names the next product.
    is_named_below = below % 2 == 1 and not all(map(_is_price, values))
    is_named_above = above % 2 == 1 or (above > 0 and not is_named_below)
    return [lines[position + step] for step, named in ((-1, is_named_above), (1, is_named_below)) if named]


def _is_price(line: Statement) -> bool:
    return line.is_value and line.firm_facts[0].is_money


def _background(statement: Statement, fact: Fact, labels: Sequence[Statement]) -> Iterator[tuple[str, float]]:
    """The weighted terms from outside the fact's statement: its headings, its labels and the line before."""
    for depth, heading in enumerate(reversed(statement.headings)):
        yield from _weighted(heading.terms, _HEADING * _PER_HEADING**depth)
    for label in labels:
        yield from _weighted(label.terms, _QUESTION)
    if not labels and (before := statement.previous):
        # A sentence with a like value of its own is mostly about that one.
        share = 0.4 if any(map(fact.rivals, before.facts)) else 1
        yield from _weighted(before.terms, _QUESTION if before.is_label else _SENTENCE_BEFORE * share)


def _foreground(statement: Statement, index: int, place: int, fact: Fact) -> Iterator[tuple[str, float]]:
    """The weighted terms from the fact's own sentence or row."""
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
