"""A yes stays a yes: finds clauses and cells that repeat the source with the opposite sense."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.restructure.grounding.document import Document
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.words import is_negated, words_of

_SAME_CLAIM = 0.7
_VERBS_OF_HAVING = frozenset(words_of("support include offer available come feature 支持 包含 提供"))
"""What a sentence adds when it spells out a tick."""


@dataclass(frozen=True, slots=True)
class _Claim:
    terms: frozenset[str]
    negated: bool
    statement: Statement


def reversed_claims(source: Document, reply: Document) -> Iterator[Fault]:
    given = list(_claims(source))
    for claim in _claims(reply):
        opposite = [other for other in given if other.negated != claim.negated]
        closest = max(opposite, key=lambda other: _likeness(claim, other), default=None)
        if closest is None or (likeness := _likeness(claim, closest)) < _SAME_CLAIM:
            continue
        agrees = any(_likeness(claim, other) >= likeness for other in given if other.negated == claim.negated)
        if not agrees and not _denies_elsewhere(claim, closest):
            said, written = claim.statement.text, closest.statement.text
            yield Fault("reversed", f"{quote(said)}, but the page says {quote(written)}", said)


def _claims(document: Document) -> Iterator[_Claim]:
    for statement in document.statements:
        if statement.role in ("sentence", "row"):
            for clause in statement.clauses:
                terms = frozenset((*clause.terms, *clause.labels)) - _VERBS_OF_HAVING
                if len(terms) > 1:
                    yield _Claim(terms, clause.negated, statement)


def _likeness(claim: _Claim, other: _Claim) -> float:
    return 2 * len(claim.terms & other.terms) / (len(claim.terms) + len(other.terms))


def _denies_elsewhere(*claims: _Claim) -> bool:
    """One "not" can cover a whole list, which a rewrite may spell out clause by clause."""
    plain, denying = sorted(claims, key=lambda claim: claim.negated)
    if plain.statement.role == "row":
        return False
    around = (plain.statement, *plain.statement.headings[-1:])
    denials = sum(clause.negated for clause in plain.statement.clauses) + sum(
        is_negated(h.text) for h in around[1:]
    )
    return denials >= (
        1 if denying.statement.role == "row" else sum(c.negated for c in denying.statement.clauses)
    )
