"""Tries a draft's fields on the sample, and keeps those that get a value."""

from collections.abc import Sequence

from ingest.config.schema import SiteConfig
from ingest.core.errors import ModelUnavailableError
from ingest.core.prompts import Ask
from ingest.core.text import Extracted, FieldValue
from ingest.onboard.draft import SiteDraft
from ingest.onboard.llm_helper import LlmHelper
from ingest.restructure.fields import read_fields

_PAGES_FOR_THE_MODEL = 4
_MARKUP = ("selector", "json_ld")


async def try_fields(
    draft: SiteDraft, texts: Sequence[tuple[str, Extracted]], helper: LlmHelper
) -> dict[str, FieldValue]:
    """An example of each field that stays. `texts` are the sampled pages, each with its category."""
    config = draft.site().config
    examples: dict[str, FieldValue] = {}
    for name in list(draft.fields):
        pages = [text for category, text in texts if name in config.fields_of(category)]
        spec = draft.fields[name]
        value = await _first_value(name, pages, config, helper, None)
        if value is None:
            for key in (key for key in _MARKUP if key in spec):
                draft.notes.append(
                    f"The {key} `{spec.pop(key)}` of the field {name} found no value, and went."
                )
            try:
                value = await _first_value(name, _likeliest(name, pages), config, helper, helper.ask)
            except ModelUnavailableError as error:
                draft.notes.append(f"The field {name} has not been tried. {error}.")
                continue
        if value is None:
            del draft.fields[name]
            draft.notes.append(f"The field {name} is left out, because no sampled page gave it a value.")
            continue
        examples[name] = value
        if not config.restructure.uses_a_model and not any(key in spec for key in _MARKUP):
            draft.notes.append(
                f"Only a model can read the field {name}. Add `provider: gemini` under `restructure`."
            )
    return examples


def _likeliest(name: str, pages: Sequence[Extracted]) -> list[Extracted]:
    words = name.lower().replace("_", " ").split()
    ranked = sorted(pages, key=lambda page: -sum(word in page.markdown.lower() for word in words))
    return ranked[:_PAGES_FOR_THE_MODEL]


async def _first_value(
    name: str, pages: Sequence[Extracted], config: SiteConfig, helper: LlmHelper, ask: Ask | None
) -> FieldValue | None:
    for page in pages:
        found = await read_fields(page, {name: config.fields[name]}, config=helper.config, ask=ask)
        if name in found.values:
            return found.values[name]
        if found.provisional:
            raise helper.exhausted()
    return None
