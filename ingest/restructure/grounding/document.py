"""What every check takes and gives: a text that is read once for all of them, and a fault."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ingest.restructure.grounding.facts import Fact, facts_of
from ingest.restructure.grounding.statements import Statement, statements_of
from ingest.restructure.grounding.surroundings import Mention, mentions_of
from ingest.restructure.grounding.units import units_in
from ingest.restructure.grounding.words import is_han, name_of, plain

_ITEM = re.compile(r"^(?:[-*+]|\d+[.)]) |^\|", re.MULTILINE)
_NEXT_ITEM = re.compile(r",? (?:and|or) |, |[、和与及]")
_RUN_END = re.compile(r"[,;:。()\n]")
_LIST_END = re.compile(r"\n\n(?![-*+] |\d+[.)] | )")

_LONGEST_QUOTE = 100


class ParsedText:
    def __init__(self, markdown: str, context: Sequence[str] = ()) -> None:
        self.markdown = markdown
        self.statements = statements_of(markdown)
        self.context = statements_of("\n".join(f"# {' '.join(line.split())}" for line in context if line))
        """The title and the headings above the text. A rewrite may repeat them, but need not."""
        self._everything: list[Statement] = [*self.context, *self.statements]
        self._text = plain("\n".join([*context, markdown]))

    @cached_property
    def spread(self) -> Counter[str]:
        """In how many statements each term occurs."""
        return Counter(term for statement in self._everything for term in set(statement.terms))

    @cached_property
    def mentions(self) -> list[Mention]:
        return list(mentions_of(self._everything))

    @cached_property
    def letters(self) -> str:
        """The text without case, spaces or punctuation, to look a name or a line of code up in."""
        return name_of(self._text)

    @cached_property
    def units(self) -> set[str]:
        return units_in(self._text)

    @cached_property
    def list_lengths(self) -> set[str]:
        """The counts that a rewrite may state without inventing: of a list's items, and of a table's rows."""
        blocks = [_ITEM.findall(block) for block in _LIST_END.split(self.markdown)]
        lengths = {len(items) - 2 * (items[0] == "|") for items in blocks if items}
        runs = [statement.text.partition(":")[2] for statement in self.statements]
        runs += [run for run in _RUN_END.split(self._text) if "、" in run]
        return {str(length) for length in lengths | {len(_NEXT_ITEM.split(run)) for run in runs}}

    def same_value(self, fact: Fact) -> list[tuple[Fact, Statement]]:
        """The facts here that have this one's value, in whatever unit."""
        found = (entry for value in fact.spellings for entry in self._by_value.get(value, ()))
        return [(match, statement) for match, statement in found if match.has_value_of(fact)]

    def credit(self, term: str, near: str | None = None) -> float:
        """How far the text has this term.

        Chinese words are often recombined, so single characters count too: those in `near`, or else any.
        """
        if term in self.spread or term in self._by_value:
            return 1.0
        characters = self._characters if near is None else near
        return 0.75 * sum(c in characters for c in term) / len(term) if is_han(term) else 0.0

    @cached_property
    def _characters(self) -> set[str]:
        return set(self._text)

    @cached_property
    def _by_value(self) -> dict[str, list[tuple[Fact, Statement]]]:
        index = defaultdict(list)
        for statement in self._everything:
            for fact in (*statement.facts, *facts_of(statement.numbering)):
                for value in {*fact.spellings, *fact.implies}:
                    index[value].append((fact, statement))
        return dict(index)


@dataclass(frozen=True, slots=True)
class Fault:
    kind: Literal["invented", "dropped", "moved", "changed", "reversed", "truncated", "bloated"]
    detail: str
    value: str = ""
    """The offending text, for a viewer to mark."""

    @property
    def reason(self) -> str:
        return f"{self.kind}: {self.detail}"


def quote(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}…"'
