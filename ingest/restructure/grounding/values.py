"""Every fact of the reply is in the source, and every fact of the source is in the reply."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ingest.restructure.grounding.document import ParsedText
from ingest.restructure.grounding.facts import Fact
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.units import CURRENCIES, units_in

_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+")
_TIGHT_TIES = ("/", "-", "–", ":")
_TIES = (*_TIGHT_TIES, " to ", " - ", " – ", "~", "至", "至 ", " 至 ", "到", "到 ", " 到 ", " out of ")


def invented_values(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    for statement in reply.statements:
        for fact in statement.facts:
            if fact.firm and not _is_borne_out(fact, reply, source):
                yield Fault("invented", f"{quote(fact.text)} is not on the page", fact.text)


def dropped_values(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    for statement in source.statements:
        for fact in statement.facts:
            if _must_stay(fact, statement) and not _is_borne_out(fact, source, reply):
                yield Fault("dropped", f"{quote(fact.text)} from {quote(statement.text)}", fact.text)


def recombined_values(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    """Fractions, ranges and scores are made of common numbers, so it is the pair that must be on the page."""
    given = [fact for s in (*source.context, *source.statements) for fact in s.facts if fact.firm]
    tied = [(first, second) for first, _, second in _pairs(source)]
    for first, tie, second in _pairs(reply):
        # "Reduced from $599 to $549" may pair two prices that stood apart.
        must_match = tie in _TIGHT_TIES or not first.is_money or _has_pair(tied, second, first)
        if must_match and not _has_pair(pairwise(given), first, second):
            pair = first.text + tie + second.text
            yield Fault("invented", f"{quote(pair)} is not on the page", pair)


def _has_pair(pairs: Iterable[tuple[Fact, Fact]], first: Fact, second: Fact) -> bool:
    return any(one.agrees_with(first) and other.agrees_with(second) for one, other in pairs)


def _pairs(document: ParsedText) -> Iterator[tuple[Fact, str, Fact]]:
    for clause in (clause for statement in document.statements for clause in statement.clauses):
        numbers = (fact for _, fact in clause.facts if fact.firm and fact.kind in ("number", "time"))
        for first, second in pairwise(numbers):
            yield from (
                (first, tie, second) for tie in _TIES if first.text + tie + second.text in clause.text
            )


def _must_stay(fact: Fact, statement: Statement) -> bool:
    numbers_a_section = (
        statement.role == "heading" and not fact.start and _SECTION_NUMBER.fullmatch(fact.text)
    )
    return fact.firm and not statement.is_optional and not numbers_a_section


def _is_borne_out(fact: Fact, own: ParsedText, other: ParsedText) -> bool:
    if fact.is_count_in_words and fact.value in own.list_lengths | other.list_lengths:
        return True
    return any(_has_the_unit(fact.unit, *witness, other) for witness in other.canary_records(fact))


def _has_the_unit(unit: str, witness: Fact, statement: Statement, document: ParsedText) -> bool:
    """A bare number can have its unit nearby ("Weight in kg: 3"), and its currency anywhere on the page."""
    if not unit or unit in (witness.unit, witness.implied_unit):
        return True
    if witness.kind != "number" or witness.unit:
        return False
    nearby = (statement, *statement.headings[-1:])
    taken = {fact.unit for near in nearby for fact in near.facts}
    named = document.units if unit in CURRENCIES else units_in(" ".join(near.text for near in nearby))
    return unit in named - taken
