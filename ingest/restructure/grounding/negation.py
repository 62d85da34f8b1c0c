"""Finds claims that are reversed: one text denies what the other, in the same statement, does not."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ingest.restructure.grounding.document import Fault, ParsedText, quote
from ingest.restructure.grounding.statements import Clause, Statement
from ingest.restructure.grounding.words import CONNECTING, after_negations, implicit_negations

_SAME_CLAIM = 0.4
_AS_CLOSE = 0.1
_LONGEST_ITEM = 3


@dataclass(frozen=True, slots=True)
class _Claim:
    """A sentence, or one cell of a row."""

    statement: Statement
    clauses: Sequence[Clause]
    terms: set[str]


def reversed_claims(source: ParsedText, reply: ParsedText) -> Iterator[Fault]:
    given, said = list(_claims(source)), list(_claims(reply))
    added = _contradictions(said, given, verbatim=False)
    # A faithful rewrite often loses a "not" along with the word after it, as in "no matter if".
    lost = (pair[::-1] for pair in _contradictions(given, said, verbatim=True))
    for new, old in (*added, *lost):
        yield Fault("reversed", f"{quote(new.text)}, but the page says {quote(old.text)}", new.text)


def _contradictions(
    claims: Sequence[_Claim], others: Sequence[_Claim], *, verbatim: bool
) -> Iterator[tuple[Statement, Statement]]:
    for claim in claims:
        for clause in (clause for clause in claim.clauses if clause.negated):
            if not (closest := _closest(_terms([clause]), claim.terms, others)):
                continue
            denied_there = [c for other in closest for c in _possibly_denied(other, claim.statement)]
            for denied in _denied(clause):
                if denied in closest[0].terms:
                    is_reversed = _terms(denied_there).isdisjoint(_terms([clause]))
                else:
                    is_reversed = not verbatim and not denied_there
                if is_reversed:
                    yield claim.statement, closest[0].statement


def _denied(clause: Clause) -> Iterator[str]:
    """The word after each "not", or else the one before, as in "Bulbs are not included" or a crossed cell."""
    for after in after_negations(clause.text) if clause.terms else [[]]:
        nearest_first = (*after, *clause.terms[::-1], *clause.labels)
        yield from [term for term in nearest_first if term not in CONNECTING][:1]


def _closest(clause: set[str], sentence: set[str], others: Sequence[_Claim]) -> list[_Claim]:
    """The claims that best repeat a clause, the best first. The rest of its sentence settles a tie."""

    def likeness(terms: set[str]) -> float:
        return 0.7 * len(clause & terms) / len(clause) + 0.3 * len(sentence & terms) / len(sentence | terms)

    scored = [(likeness(other.terms), other) for other in others if clause & other.terms]
    scored.sort(key=lambda pair: -pair[0])
    if not scored or scored[0][0] < _SAME_CLAIM:
        return []
    return [other for score, other in scored if score >= scored[0][0] - _AS_CLOSE]


def _possibly_denied(claim: _Claim, denial: Statement) -> Iterator[Clause]:
    """What a negation may cover: its clause, short items around it, and a list or row that it leads."""
    # An "only" or "free" that both texts have was not respelled as the denial's "not".
    kept = implicit_negations(denial.text)

    def may_deny(clause: Clause) -> bool:
        return clause.negated or not implicit_negations(clause.text) <= kept

    statement = claim.statement
    is_row = statement.role == "row"
    above = statement.headings[-1].clauses if statement.is_item and statement.headings else ()
    covers_all = any(map(may_deny, statement.clauses[:1] if is_row else above))
    denying = [may_deny(clause) for clause in claim.clauses]
    for index, clause in enumerate(claim.clauses):
        is_listed = len(clause.terms) <= _LONGEST_ITEM
        if covers_all or denying[index] or (is_listed and (denying[-1] or any(denying[:index]))):
            yield clause


def _claims(document: ParsedText) -> Iterator[_Claim]:
    for statement in document.statements:
        if statement.role == "sentence":
            yield _Claim(statement, statement.clauses, _terms(statement.clauses))
        elif statement.role == "row":
            yield from (_Claim(statement, [cell], _terms([cell])) for cell in statement.clauses)


def _terms(clauses: Iterable[Clause]) -> set[str]:
    return {term for clause in clauses for term in (*clause.terms, *clause.labels)} - CONNECTING
