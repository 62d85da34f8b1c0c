"""What kind of thing a short line is: a label, a value of some type, or prose."""

import re

from ingest.core.prompts import estimate_tokens
from ingest.restructure.grounding.facts import Fact, scan
from ingest.restructure.grounding.words import yes_or_no

_LONGEST_LABEL = 12
"""The longest label in tokens, which make English and Chinese comparable."""
_SENTENCE_END = re.compile(r"[.!?。][\"'”’)]*$")
_PLACEHOLDER = re.compile(
    r"[-–—/]+|n/?a|tb[ad]|free|unlimited|custom|optional|contact (?:us|sales)"
    r"|免费|不限|无限制?|定制|面议|联系我们|[可选][选配]",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"\s*(?:\\?\*(?!\*)|[†‡§※¹²³⁴-⁹]|[\[(^]\d|注[:：\d])")
_BOUND = re.compile(
    r"(?:(?:up to|from|starting at|about|approx\.?|over|under|only|max\.?|min\.?"
    r"|约|最[多高长大少低]|[~≈<>≤≥±+(]) ?)?",
    re.IGNORECASE,
)
_DIMENSIONS = {
    "length": "nm mm cm m km inch ft mile",
    "weight": "mg g kg lb oz ton 斤",
    "duration": "ms s min h day week month year 工作日",
    "data": "bit byte kB MB GB TB KiB MiB GiB TiB",
    "data rate": "kbps Mbps Gbps",
    "frequency": "Hz kHz MHz GHz",
    "power": "W kW",
    "volume": "ml L",
}
_DIMENSION_OF = {unit: name for name, units in _DIMENSIONS.items() for unit in units.split()}


def is_prose(line: str) -> bool:
    return estimate_tokens(line) > _LONGEST_LABEL or (len(line) > 12 and bool(_SENTENCE_END.search(line)))


def is_footnote(markdown: str) -> bool:
    return _FOOTNOTE.match(markdown) is not None


def is_placeholder(line: str) -> bool:
    """Whether it can stand for a value of any type, as "Unlimited" does."""
    return _PLACEHOLDER.fullmatch(line) is not None


def value_type(line: str) -> str | None:
    """The type of the value that starts the line, or None for text.

    Values of one type could share a column.
    """
    if yes_or_no(line) is not None:
        return "yes or no"
    if is_prose(line):
        return None
    bound = _BOUND.match(line)
    first = next((fact for fact in scan(line) if fact.firm), None)
    if first is None or bound is None or first.start > bound.end() or first.kind == "code":
        return None
    return _type_of(first)


def is_value(line: str) -> bool:
    return is_placeholder(line) or value_type(line) is not None


def is_label(line: str) -> bool:
    has_letters = any(character.isalpha() for character in line)
    return has_letters and not (is_prose(line) or is_value(line) or has_price(line))


def has_price(line: str) -> bool:
    return any(fact.is_money for fact in scan(line))


def _type_of(fact: Fact) -> str:
    if fact.is_money:
        return "money"
    return _DIMENSION_OF.get(fact.measure) or fact.measure or fact.kind
