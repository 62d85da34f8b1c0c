"""Typed values from a page: a selector or JSON-LD first, then the small model, then the large one.

A model's value counts only with a quotation that is on the page and holds the value.
"""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ingest.config.schema import FieldConfig, RestructureConfig
from ingest.core.errors import ModelUnavailableError
from ingest.core.prompts import Ask, Prompt, Reply
from ingest.core.text import Extracted, FieldValue, FieldValues
from ingest.restructure.coercion import UnfitValueError, coerce
from ingest.restructure.excerpts import excerpt
from ingest.restructure.grounding.facts import Fact, facts_of
from ingest.restructure.grounding.words import HAN, clauses_of, is_negated, plain, yes_or_no
from ingest.restructure.instructions import THINKING_TOKENS, instruction, json_object, object_schema

_TOKENS_PER_FIELD = 300
_TOKENS_PER_LIST = 1200
_MOST_BYTES = 6000
"""The limit for all of a page's fields. A record's metadata has 40 KB, and its text may take 32 KB."""

_MARKUP = re.compile(r"[\s|#>\"“”]+|(?<!\S)[-+](?=\s)")
_GAP_BESIDE_HAN = re.compile(f"(?<=[{HAN}]) | (?=[{HAN}])")
_VALUE_TYPES: Mapping[str, Mapping[str, Any]] = {
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "list": {"type": "array", "items": {"type": "string"}},
}


@dataclass
class _FieldResults:
    values: dict[str, FieldValue] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    """Why a value that was offered for a field was not taken."""
    replies: list[Reply] = field(default_factory=list)


async def read_fields(
    page: Extracted, fields: Mapping[str, FieldConfig], *, config: RestructureConfig, ask: Ask | None
) -> FieldValues:
    results = _from_markup(page, fields)
    wanted = {name: spec for name, spec in fields.items() if name not in results.values}
    unavailable = False
    for model in config.models:
        if ask is None or not wanted:
            break
        try:
            wanted = await _from_model(page, wanted, results, model, ask)
        except ModelUnavailableError:
            unavailable = True
    _drop_oversize(results)
    problems = [
        f"The required field `{name}` is empty: {results.failures.get(name, 'the page does not state it')}."
        for name, spec in fields.items()
        if spec.required and name not in results.values
    ]
    if results.replies and not any(reply.usable for reply in results.replies):
        problems.append(
            f"The model gave no answer about the fields: {results.replies[-1].fault.rstrip('.')}."
        )
    may_improve = unavailable or any(reply.tries_left for reply in results.replies)
    return FieldValues(results.values, tuple(problems), provisional=may_improve and bool(wanted))


def _from_markup(page: Extracted, fields: Mapping[str, FieldConfig]) -> _FieldResults:
    results = _FieldResults()
    for name, spec in fields.items():
        if texts := page.field_texts.get(name):
            try:
                results.values[name] = coerce(texts, spec)
            except UnfitValueError as error:
                results.failures[name] = str(error)
    return results


async def _from_model(
    page: Extracted, wanted: Mapping[str, FieldConfig], results: _FieldResults, model: str, ask: Ask
) -> dict[str, FieldConfig]:
    """Adds what the model can prove to `results`, and returns the fields that are worth another try."""
    text = await asyncio.to_thread(excerpt, page, wanted)
    room = sum(_TOKENS_PER_LIST if spec.type == "list" else _TOKENS_PER_FIELD for spec in wanted.values())
    schema = object_schema(**{name: _answer(spec) for name, spec in wanted.items()})
    reply = await ask(Prompt(model, instruction("fields"), text, room + THINKING_TOKENS, schema))
    results.replies.append(reply)
    answers = json_object(reply)
    if answers is None:
        results.failures.update(dict.fromkeys(wanted, f"{model} gave no valid JSON"))
        return dict(wanted)

    again = {}
    for name, spec in wanted.items():
        try:
            value = await asyncio.to_thread(_quoted_value, answers.get(name), spec, text)
        except UnfitValueError as error:
            results.failures[name] = str(error)
            again[name] = spec
            continue
        if value is not None:
            results.values[name] = value
        elif spec.required:
            again[name] = spec
    return again


def _drop_oversize(results: _FieldResults) -> None:
    sizes = {name: len(f"{name}{value}".encode()) for name, value in results.values.items()}
    while sum(sizes.values()) > _MOST_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        del sizes[largest], results.values[largest]
        results.failures[largest] = f"the page's fields exceed {_MOST_BYTES} bytes, and this is the largest"


def _quoted_value(answer: object, spec: FieldConfig, page: str) -> FieldValue | None:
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


def _answer(spec: FieldConfig) -> dict[str, Any]:
    value = {"type": "string", "enum": spec.values} if spec.type == "enum" else {"type": "string"}
    # The quotation comes first, so that the model has found it before it commits to a value.
    answer = object_schema(
        quote={"anyOf": [{"type": "string"}, {"type": "null"}]},
        value={"anyOf": [_VALUE_TYPES.get(spec.type, value), {"type": "null"}]},
    )
    return {**answer, "description": spec.description} if spec.description else answer


def _holds(quote: str, value: FieldValue, spec: FieldConfig, page: str) -> bool:
    if isinstance(value, bool):
        # What surrounds it is read too, because "dimmable" is a true quotation of "not dimmable".
        around = [clause for line in plain(page).split("\n") for clause in clauses_of(line)]
        wider = [clause for clause in around if _contains(clause, quote)] or [quote]
        return value in _answers(quote) and any(value in _answers(clause) for clause in wider)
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


def _answers(quote: str) -> set[bool]:
    """What a quotation can be taken to say: its ticks and crosses, or else whether its clauses deny."""
    cells = re.split(r"[|:?]", plain(quote))
    marks = {answer for cell in cells if (answer := yes_or_no(cell)) is not None}
    return marks or {not is_negated(clause) for clause in clauses_of(plain(quote))}


def _contains(text: str, piece: str) -> bool:
    """Whether the text has the piece as whole words, whatever the case, spacing and Markdown."""
    wanted = _flat(piece)
    whole = rf"(?:(?<![a-z0-9])|(?![a-z0-9])){re.escape(wanted)}(?:(?![a-z0-9])|(?<![a-z0-9]))"
    return bool(wanted) and re.search(whole, _flat(text)) is not None


def _flat(text: str) -> str:
    return _GAP_BESIDE_HAN.sub("", " ".join(_MARKUP.sub(" ", plain(text)).casefold().split()))
