"""A yes stays a yes: finds clauses and cells that repeat the source with the opposite sense."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.restructure.grounding.document import Document
from ingest.restructure.grounding.faults import Fault, quote
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.words import may_deny, words_of

_SAME_CLAIM = 0.5
_AS_CLOSE = 0.05
_LONGEST_ITEM = 3
_VERBS_OF_HAVING = frozenset(words_of("support include offer available come feature 支持 包含 提供"))
"""What a sentence adds when it spells out a tick."""


@dataclass(frozen=True, slots=True)
class _Claim:
    terms: frozenset[str]
    statement: Statement
    denies: bool
    may_deny: bool
    """One "not" can cover the clauses after it, or a whole list."""


def reversed_claims(source: Document, reply: Document) -> Iterator[Fault]:
    given, said = list(_claims(source)), list(_claims(reply))
    pairs = [*_contradictions(said, given), *(pair[::-1] for pair in _contradictions(given, said))]
    for new, old in pairs:
        yield Fault("reversed", f"{quote(new.text)}, but the page says {quote(old.text)}", new.text)


def _contradictions(claims: list[_Claim], others: list[_Claim]) -> Iterator[tuple[Statement, Statement]]:
    """The denials whose closest counterparts all affirm."""
    for claim in (claim for claim in claims if claim.denies):
        scored = [(_likeness(claim, other), other) for other in others]
        best, closest = max(scored, key=lambda pair: pair[0], default=(0.0, claim))
        if best >= _SAME_CLAIM and not any(
            other.may_deny for score, other in scored if score >= best - _AS_CLOSE
        ):
            yield claim.statement, closest.statement


def _claims(document: Document) -> Iterator[_Claim]:
    for statement in document.statements:
        if statement.role not in ("sentence", "row"):
            continue
        covered = statement.is_item and any(may_deny(heading.text) for heading in statement.headings[-1:])
        for clause in statement.clauses:
            own = clause.negated or may_deny(clause.text)
            is_listed = statement.role == "sentence" and len(clause.terms) <= _LONGEST_ITEM
            shares = covered or (is_listed and statement.clauses[-1].negated)
            terms = frozenset((*clause.terms, *clause.labels)) - _VERBS_OF_HAVING
            if terms:
                yield _Claim(terms, statement, clause.negated and len(terms) > 1, own or shares)
            covered = covered or (own and (statement.role == "sentence" or clause is statement.clauses[0]))


def _likeness(claim: _Claim, other: _Claim) -> float:
    """Mostly how much of the claim the other has, since a rewrite may join two clauses into one."""
    shared = len(claim.terms & other.terms)
    return 0.7 * shared / len(claim.terms) + 0.3 * shared / len(other.terms)
