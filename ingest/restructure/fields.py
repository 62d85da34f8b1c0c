"""Typed values from a page: a selector or JSON-LD first, then the small model, then the large one."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from ingest.config.schema import FieldConfig, RestructureConfig
from ingest.core.errors import ModelUnavailableError
from ingest.core.prompts import Ask, Prompt
from ingest.core.text import Extracted, FieldValue, FieldValues
from ingest.restructure.coercion import UnfitValueError, coerce
from ingest.restructure.excerpts import excerpt
from ingest.restructure.instructions import THINKING_TOKENS, instruction, json_object
from ingest.restructure.quotations import answer_schema, quoted_value

_TOKENS_PER_FIELD = 300
_TOKENS_PER_LIST = 1200
_MOST_BYTES = 6000
"""For all of a page's fields. A record's metadata has 40 KB, and its text may take 32 KB of them."""


@dataclass
class _Findings:
    values: dict[str, FieldValue] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    """Why a value that was offered for a field was not taken."""


async def read_fields(
    page: Extracted, fields: Mapping[str, FieldConfig], *, config: RestructureConfig, ask: Ask | None
) -> FieldValues:
    findings = _from_markup(page, fields)
    wanted = {name: spec for name, spec in fields.items() if name not in findings.values}
    unavailable = False
    for model in config.models:
        if ask is None or not wanted:
            break
        try:
            wanted = await _from_model(page, wanted, findings, model, ask)
        except ModelUnavailableError:
            unavailable = True
    _drop_oversize(findings)
    problems = tuple(
        f"The required field `{name}` is empty: {findings.failures.get(name, 'the page does not state it')}."
        for name, spec in fields.items()
        if spec.required and name not in findings.values
    )
    return FieldValues(findings.values, problems, provisional=unavailable and bool(wanted))


def _from_markup(page: Extracted, fields: Mapping[str, FieldConfig]) -> _Findings:
    findings = _Findings()
    for name, spec in fields.items():
        if texts := page.field_texts.get(name):
            try:
                findings.values[name] = coerce(texts, spec)
            except UnfitValueError as error:
                findings.failures[name] = str(error)
    return findings


async def _from_model(
    page: Extracted, wanted: Mapping[str, FieldConfig], findings: _Findings, model: str, ask: Ask
) -> dict[str, FieldConfig]:
    """Adds what the model can prove to `findings`, and returns the fields that are worth another try."""
    text = await asyncio.to_thread(excerpt, page, wanted)
    room = sum(_TOKENS_PER_LIST if spec.type == "list" else _TOKENS_PER_FIELD for spec in wanted.values())
    reply = await ask(
        Prompt(model, instruction("fields"), text, room + THINKING_TOKENS, answer_schema(wanted))
    )
    answers = json_object(reply)
    if answers is None:
        findings.failures.update(dict.fromkeys(wanted, f"{model} gave no valid JSON"))
        return dict(wanted)

    again = {}
    for name, spec in wanted.items():
        try:
            value = await asyncio.to_thread(quoted_value, answers.get(name), spec, text)
        except UnfitValueError as error:
            findings.failures[name] = str(error)
            again[name] = spec
            continue
        if value is not None:
            findings.values[name] = value
        elif spec.required:
            again[name] = spec
    return again


def _drop_oversize(findings: _Findings) -> None:
    sizes = {name: len(f"{name}{value}".encode()) for name, value in findings.values.items()}
    while sum(sizes.values()) > _MOST_BYTES:
        largest = max(sizes, key=sizes.__getitem__)
        del sizes[largest], findings.values[largest]
        findings.failures[largest] = f"the page's fields exceed {_MOST_BYTES} bytes, and this is the largest"
