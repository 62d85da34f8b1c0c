"""A model's value counts only with a quotation that is on the page and holds the value."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from ingest.config.schema import FieldConfig
from ingest.core.text import FieldValue
from ingest.restructure.coercion import UnfitValueError, coerce
from ingest.restructure.grounding.facts import Fact, facts_of
from ingest.restructure.grounding.words import HAN, clauses_of, is_negated, plain, stance_of

_MARKUP = re.compile(r"[\s|#>\"“”]+|(?<!\S)[-+](?=\s)")
_GAP_BESIDE_HAN = re.compile(f"(?<=[{HAN}]) | (?=[{HAN}])")
_VALUE_TYPES: Mapping[str, Mapping[str, Any]] = {
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "list": {"type": "array", "items": {"type": "string"}},
}


def answer_schema(fields: Mapping[str, FieldConfig]) -> dict[str, Any]:
    return _object({name: _answer(spec) for name, spec in fields.items()})


def quoted_value(answer: object, spec: FieldConfig, page: str) -> FieldValue | None:
    """The value in a model's answer, or None if it says that the page has none."""
    if answer is None:
        return None
    if not isinstance(answer, dict):
        raise UnfitValueError("the model gave a value without a quotation")
    offered, quote = answer.get("value"), answer.get("quote")
    if offered in (None, "", []):
        return None
    if not isinstance(quote, str) or not _contains(page, quote):
        raise UnfitValueError(f"the model's quotation {str(quote)[:80]!r} is not on the page")
    value = coerce([str(item) for item in (offered if isinstance(offered, list) else [offered])], spec)
    if not _holds(quote, value, spec, page):
        raise UnfitValueError(f"the model's quotation {quote[:80]!r} does not hold {str(value)[:80]!r}")
    return value


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _answer(spec: FieldConfig) -> dict[str, Any]:
    value = {"type": "string", "enum": spec.values} if spec.type == "enum" else {"type": "string"}
    # The quotation comes first, so that the model has found it before it commits to a value.
    answer = _object(
        {
            "quote": {"anyOf": [{"type": "string"}, {"type": "null"}]},
            "value": {"anyOf": [_VALUE_TYPES.get(spec.type, value), {"type": "null"}]},
        }
    )
    return {**answer, "description": spec.description} if spec.description else answer


def _holds(quote: str, value: FieldValue, spec: FieldConfig, page: str) -> bool:
    if isinstance(value, bool):
        # What surrounds it is read too, because "dimmable" is a true quotation of "not dimmable".
        around = [clause for line in plain(page).split("\n") for clause in clauses_of(line)]
        wider = [clause for clause in around if _contains(clause, quote)] or [quote]
        return value in _stances(quote) and any(value in _stances(clause) for clause in wider)
    if isinstance(value, list):
        return all(_contains(quote, item) for item in value)
    if spec.type in ("number", "date"):
        # The page is read too, because "999" is a true quotation of "$2,999".
        return all(any(_states(fact, value) for fact in facts_of(text)) for text in (quote, page))
    return _contains(quote.replace("_", " "), str(value).replace("_", " "))


def _states(fact: Fact, value: FieldValue) -> bool:
    if isinstance(value, str):
        return fact.kind == "date" and fact.value == value
    return fact.kind == "number" and Decimal(fact.value) == Decimal(str(value))


def _stances(quote: str) -> set[bool]:
    """What a quotation can be taken to say: its ticks and crosses, or else whether its clauses deny."""
    cells = re.split(r"[|:?]", plain(quote))
    marks = {stance for cell in cells if (stance := stance_of(cell)) is not None}
    return marks or {not is_negated(clause) for clause in clauses_of(plain(quote))}


def _contains(text: str, piece: str) -> bool:
    """As whole words, whatever the case, spacing and Markdown."""
    wanted = _flat(piece)
    whole = rf"(?:(?<![a-z0-9])|(?![a-z0-9])){re.escape(wanted)}(?:(?![a-z0-9])|(?<![a-z0-9]))"
    return bool(wanted) and re.search(whole, _flat(text)) is not None


def _flat(text: str) -> str:
    return _GAP_BESIDE_HAN.sub("", " ".join(_MARKUP.sub(" ", plain(text)).casefold().split()))
