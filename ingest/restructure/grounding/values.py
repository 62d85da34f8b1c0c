"""Every fact of the reply is in the source, and every fact of the source is in the reply."""

import re
from collections.abc import Iterator

from ingest.restructure.grounding.document import Document
from ingest.restructure.grounding.facts import Fact
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.statements import Statement

_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+")


def invented_values(source: Document, reply: Document) -> Iterator[Fault]:
    for statement in reply.statements:
        for fact in statement.facts:
            if fact.firm and not _is_borne_out(fact, source):
                yield Fault("invented", f"{quote(fact.text)} is not on the page", fact.text)


def dropped_values(source: Document, reply: Document) -> Iterator[Fault]:
    for statement in source.statements:
        for fact in statement.facts:
            if _must_stay(fact, statement) and not _is_borne_out(fact, reply):
                yield Fault("dropped", f"{quote(fact.text)} from {quote(statement.text)}", fact.text)


def _must_stay(fact: Fact, statement: Statement) -> bool:
    numbers_a_section = (
        statement.role == "heading" and not fact.start and _SECTION_NUMBER.fullmatch(fact.text)
    )
    return fact.firm and statement.role != "image" and not numbers_a_section


def _is_borne_out(fact: Fact, other: Document) -> bool:
    if fact.is_count_in_words and fact.value in other.list_lengths:
        return True
    return any(_has_the_unit(witness, fact.unit, other) for witness in other.witnesses(fact))


def _has_the_unit(witness: Fact, unit: str, document: Document) -> bool:
    """A bare number can have its unit elsewhere, as in "Price: 2999, Currency: USD"."""
    if not unit or unit in (witness.unit, witness.implied_unit):
        return True
    return witness.kind == "number" and not witness.unit and unit in document.units
