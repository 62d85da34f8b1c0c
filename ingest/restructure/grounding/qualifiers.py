"""A value keeps its bound and its period: none is changed, lost or added."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ingest.restructure.grounding.document import Fault, ParsedText, quote
from ingest.restructure.grounding.facts import Fact
from ingest.restructure.grounding.qualifier_words import (
    BOUNDS,
    Qualifiers,
    is_quantity,
    read_qualifiers,
    suggests,
)
from ingest.restructure.grounding.statements import Statement
from ingest.restructure.grounding.surroundings import Matcher, Mention

_AS_CLOSE = 0.5
"""How well a mention must fit, beside the best one, to be taken for the same statement."""


@dataclass(frozen=True, slots=True)
class _Reading:
    own: Qualifiers
    near: str
    """Its sentence and labels, less the qualifiers of other values."""
    section: str

    def has(self, qualifier: str) -> bool:
        if qualifier in self.own.stated:
            return True
        if qualifier in BOUNDS and (bounds := self.own.stated & BOUNDS):
            return qualifier != "least" and bounds != {"least"}
        if qualifier == "within" and "after" in self.own.implied:
            return False
        return qualifier in self.own.implied or suggests(self.near, qualifier)

    def allows(self, qualifier: str) -> bool:
        """Whether a rewrite may add this qualifier to the value.

        A note such as "Prices are per month" holds for its whole section, and a capacity is an upper bound.
        """
        if qualifier == "most" and not self.own.stated and "capacity" in self.near.casefold():
            return True
        return self.has(qualifier) or (qualifier not in BOUNDS and suggests(self.section, qualifier))


def changed_qualifiers(source: ParsedText, reply: ParsedText, *, translated: bool) -> Iterator[Fault]:
    """In a translation only a replaced qualifier is a fault, since most languages' words are not known."""
    readings = _readings(source) | _readings(reply)
    given, said = ([m for m in side.mentions if id(m.fact) in readings] for side in (source, reply))
    matcher = Matcher.of(source.mentions, translated=translated)

    def differs(new: Mention, old: Mention) -> bool:
        now, was = readings[id(new.fact)], readings[id(old.fact)]
        added = not all(map(was.allows, now.own.stated))
        # A question or a heading may name a value without stating it.
        lost = new.statement.role in ("sentence", "row") and not all(map(now.has, was.own.stated))
        return added and lost if translated else added or lost

    for new in said:
        origins = _likeliest(new, given, matcher)
        if origins and all(differs(new, old) for old in origins):
            yield _fault(new, origins[0])
    for old in given if not translated else ():
        if old.statement.is_optional or any(old.statement is line for line in source.context):
            continue
        partners = matcher.partners(old, said)
        for qualifier in readings[id(old.fact)].own.stated:
            if partners and not any(readings[id(new.fact)].has(qualifier) for new in partners):
                yield _fault(partners[0], old)


def _fault(new: Mention, old: Mention) -> Fault:
    where = f"{quote(new.fact.text)} in {quote(new.statement.text)}"
    return Fault(
        "changed", f"{where} has another bound or period in {quote(old.statement.text)}", new.fact.text
    )


def _likeliest(mention: Mention, others: Sequence[Mention], matcher: Matcher) -> list[Mention]:
    same = matcher.partners(mention, others)
    return [
        other for other in same if matcher.fit(mention, other) >= _AS_CLOSE * matcher.fit(mention, same[0])
    ]


def _readings(document: ParsedText) -> dict[int, _Reading]:
    """The reading of each quantity by the `id` of its fact, since equal facts stand in different places."""
    lines = [s for s in (*document.context, *document.statements) if s.role not in ("code", "image")]
    sections: dict[str, str] = defaultdict(str)
    found: list[tuple[Fact, Qualifiers, str, str]] = []
    left: dict[str, str] = {}
    columns: list[str] = []
    for index, line in enumerate(lines):
        cells = list(_read(line, lines[max(index - 1, 0) : index], lines[index + 1 : index + 2]))
        rests = [rest for _, rest in cells]
        left[line.text] = " ".join(rests)
        columns = rests if line.role == "header" else columns
        section = next((h.text for h in reversed((*line.headings, line)) if h.role == "heading"), "")
        sections[section] += " ".join(["", *(left.get(s.text, "") for s in (*line.headings, line))])
        asked = [line.previous] if line.previous and line.previous.is_label else []
        labels = [left.get(label.text, "") for label in (*line.headings[-1:], *asked)]
        for column, (values, rest) in enumerate(cells):
            across = [rests[0], *columns[column : column + 1]] if line.role == "row" else []
            found += [(*value, " ".join([rest, *labels, *across]), section) for value in values]
    return {
        id(fact): _Reading(own, near, sections[section])
        for fact, own, near, section in found
        if is_quantity(fact)
    }


def _read(
    line: Statement, above: Sequence[Statement], below: Sequence[Statement]
) -> Iterator[tuple[list[tuple[Fact, Qualifiers]], str]]:
    """For a sentence, or each cell of a row: its values with their qualifiers, and its other words."""
    if line.role in ("row", "header"):
        pieces = [(cell.text, [fact for _, fact in cell.facts]) for cell in line.clauses]
    else:
        pieces = [(line.text, line.facts)]
    beside = [
        "".join(s.text for s in side if line.is_value and not s.is_value and s.is_short and not s.firm_facts)
        for side in (above, below)
    ]
    for text, facts in pieces:
        firm = [fact for fact in facts if fact.firm]
        qualifiers, rest = read_qualifiers(text, firm, *beside)
        yield list(zip(firm, qualifiers, strict=True)), rest
