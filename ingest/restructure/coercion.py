"""Converts text to a field's type. Text that could be read in two ways is refused, never guessed at."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ingest.config.schema import FieldConfig
from ingest.core.text import FieldValue
from ingest.restructure.grounding.facts import facts_of
from ingest.restructure.grounding.words import name_of, yes_or_no

_LONGEST_TEXT = 1000
_MOST_ITEMS = 100
_LARGEST_EXACT = 2**53
"""Stores keep numbers as doubles, which hold larger integers only roughly."""
_SEPARATOR = re.compile(r"[;；、，\n]|,(?!\d{3})")
_SCHEMA_ORG = re.compile(r"^https?://schema\.org/")
_FULL_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DOT_AND_THREE_DIGITS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])")


class UnfitValueError(ValueError):
    """Says why a text is not a value of the field."""


def coerce(texts: Sequence[str], spec: FieldConfig) -> FieldValue:
    """A list takes all of the texts, and any other type the first that fits."""
    if spec.type == "list":
        return _list(texts, spec)
    failures = []
    for text in texts[:_MOST_ITEMS]:
        try:
            return _single(" ".join(text.split()), spec)
        except UnfitValueError as error:
            failures.append(f"{text[:80]!r} {error}")
    raise UnfitValueError(failures[0])


def _single(text: str, spec: FieldConfig) -> FieldValue:
    if not text or len(text) > _LONGEST_TEXT:
        raise UnfitValueError(f"is not 1 to {_LONGEST_TEXT} characters long")
    match spec.type:
        case "number":
            return _number(text, spec)
        case "boolean":
            return _boolean(text)
        case "date":
            return _date(text)
        case "enum":
            return _choice(text, spec.values)
        case _:
            return text


def _number(text: str, spec: FieldConfig) -> int | float:
    numbers = [fact for fact in facts_of(text) if fact.kind == "number" and fact.firm]
    numbers = [fact for fact in numbers if fact.is_money] or numbers
    if len({Decimal(fact.value) for fact in numbers}) != 1:
        raise UnfitValueError("does not hold exactly one number")
    if numbers[0].is_money and _DOT_AND_THREE_DIGITS.search(text):
        raise UnfitValueError("is ambiguous: its dot may mark thousands or decimals")
    number = float(numbers[0].value)
    if abs(number) > _LARGEST_EXACT:
        raise UnfitValueError("is too large to store as a number")
    if spec.min is not None and number < spec.min:
        raise UnfitValueError(f"is below the minimum of {spec.min:g}")
    if spec.max is not None and number > spec.max:
        raise UnfitValueError(f"is above the maximum of {spec.max:g}")
    return int(number) if number.is_integer() else number


def _boolean(text: str) -> bool:
    answer = text == "1" if text in ("0", "1") else yes_or_no(_SCHEMA_ORG.sub("", text))
    if answer is None:
        raise UnfitValueError("is neither yes nor no")
    return answer


def _date(text: str) -> str:
    dates = {f.value for f in facts_of(text) if f.kind == "date" and _FULL_DATE.fullmatch(f.value)}
    if len(dates) != 1:
        raise UnfitValueError("does not hold exactly one unambiguous date")
    return dates.pop()


def _choice(text: str, choices: Sequence[str]) -> str:
    name = name_of(_SCHEMA_ORG.sub("", text))
    alike = [c for c in choices if c == text] or [c for c in choices if name_of(c) == name]
    if len(alike) != 1:
        raise UnfitValueError(f"is not one of: {', '.join(choices)}")
    return alike[0]


def _list(texts: Sequence[str], spec: FieldConfig) -> list[str]:
    pieces = _SEPARATOR.split(texts[0]) if len(texts) == 1 else texts
    items = [" ".join(piece.split()) for piece in pieces if 0 < len(piece.strip()) <= _LONGEST_TEXT]
    if spec.values:
        choices = {name_of(choice): choice for choice in spec.values}
        items = [choices[name_of(item)] for item in items if name_of(item) in choices]
    if not items:
        raise UnfitValueError(f"{texts[0][:80]!r} holds no item of this list")
    return list(dict.fromkeys(items))[:_MOST_ITEMS]
