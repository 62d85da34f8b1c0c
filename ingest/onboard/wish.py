"""A wish in plain words becomes filters, categories and fields. All that the model proposes is checked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any, get_args

from ingest.app.llm_helper import LlmHelper
from ingest.app.sampling import Sample
from ingest.config.schema import FieldConfig, SiteConfig
from ingest.core.errors import BlockedError, ConfigError, ModelUnavailableError
from ingest.core.prompts import Ask
from ingest.core.text import Extracted, FieldValue
from ingest.core.urls import path_of
from ingest.discover.routing import Rule, Target
from ingest.extract.dom import text_of
from ingest.extract.head.json_ld import read_json_ld
from ingest.extract.visible.show import show_as_seen
from ingest.onboard.draft import SiteDraft
from ingest.onboard.stable_selectors import selectors_for
from ingest.onboard.url_rules import segments_of, split_language
from ingest.restructure.fields import read_fields
from ingest.restructure.instructions import object_schema

_MOST_ITEMS = 30
_MOST_WILDCARDS = 4
_GLOB = re.compile(r"/(?!/)[^\s$:]{0,200}")
_NAME = re.compile(r"\w[\w -]{0,39}")
_LONGEST_TEXT = 200
_REPLY_TOKENS = 2000
_PAGES_FOR_A_FIELD = 4
_MARKUP = ("selector", "json_ld")
_MOST_FOLDERS = 80
_MOST_TOP_PAGES = 60
_MOST_VALUES = 25
_SHORT = 80
_OPENING = 500


_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_FIELD = object_schema(
    name=_TEXT,
    type={"type": "string", "enum": list(get_args(FieldConfig.model_fields["type"].annotation))},
    description=_TEXT,
    json_ld=_TEXT,
    selector=_TEXT,
    values=_TEXTS,
    categories=_TEXTS,
)
_SCHEMA = object_schema(
    include=_TEXTS,
    exclude=_TEXTS,
    restore=_TEXTS,
    categories={"type": "array", "items": object_schema(name=_TEXT, rules=_TEXTS)},
    fields={"type": "array", "items": _FIELD},
)


async def apply_wish(
    wish: str, draft: SiteDraft, addresses: Sequence[str], samples: Sequence[Sample], helper: LlmHelper
) -> SiteDraft:
    """The draft with the wish applied.

    The model gets one chance to correct its faults. What is still wrong after that is left out, and noted.
    """
    config = draft.site().config
    facts: dict[str, Any] = {
        "wish": wish,
        "folders": _folder_summary(addresses),
        "excluded": draft.exclude,
        "categories": draft.categories,
        "pages": [_page_summary(sample, helper) for sample in samples],
    }
    targets = [Target.of(address, config.ignore_params) for address in addresses]
    system = (files("ingest.onboard") / "prompts/wish.md").read_text(encoding="utf-8").strip()
    reply = await helper.ask_json(system, facts, _SCHEMA, _REPLY_TOKENS)
    first = _CheckedReply(draft, targets, reply)
    if not first.faults:
        return first.draft
    facts |= {"your_last_reply": reply, "faults": first.faults}
    try:
        corrected = await helper.ask_json(system, facts, _SCHEMA, _REPLY_TOKENS, hard=True)
    except ModelUnavailableError:
        if reply is None:
            raise
        corrected = None
    if reply is None and corrected is None:
        raise BlockedError("The model gave no valid JSON for the wish, twice. Try again, or another model")
    last = first if corrected is None else _CheckedReply(draft, targets, corrected)
    repaired = [fault for fault in first.faults if fault not in last.faults]
    last.draft.notes += [f"The model revised its draft, because {fault}." for fault in repaired]
    last.draft.notes += [f"Left out, because {fault}." for fault in last.faults]
    return last.draft


class _CheckedReply:
    """Copies from a reply only what a wish may set, so that it cannot add a host, provider or address."""

    def __init__(self, before: SiteDraft, targets: Sequence[Target], reply: dict[str, Any] | None) -> None:
        self.draft = replace(before, notes=[*before.notes], comments={**before.comments})
        self.faults: list[str] = []
        self._targets = targets
        if reply is None:
            self.faults.append("the reply is not valid JSON")
            return
        self.faults += [
            f"a wish cannot set {_quoted(key)}" for key in reply if key not in _SCHEMA["required"]
        ]
        self._filter(reply)
        self._categorize(_items(reply.get("categories")))
        for field in _items(reply.get("fields")):
            self._add_field(field)

    def _filter(self, reply: dict[str, Any]) -> None:
        draft, restored = self.draft, _items(reply.get("restore"))
        include = self._rules(reply.get("include"), "include", self._targets) or draft.include
        exclude = {rule: why for rule, why in draft.exclude.items() if rule not in restored}
        for rule in self._rules(reply.get("exclude"), "exclude", self._targets):
            exclude.setdefault(rule, "from the wish")
        wanted = _matching(include, self._targets) if include else self._targets
        unwanted = set(_matching(list(exclude), wanted))
        if kept := [target for target in wanted if target not in unwanted]:
            self._targets, draft.include, draft.exclude = kept, include, exclude
        else:
            self.faults.append("`include` and `exclude` together leave no page")

    def _categorize(self, proposed: list[Any]) -> None:
        categories = {}
        for category in proposed:
            name = category.get("name") if isinstance(category, dict) else None
            if not (isinstance(name, str) and _NAME.fullmatch(name)):
                self.faults.append(f"{_quoted(name)} is no name for a category")
            elif rules := self._rules(category.get("rules"), name, self._targets):
                categories[name] = rules
        still_used = {
            n: rules for n, rules in self.draft.categories.items() if _matching(rules, self._targets)
        }
        self.draft.categories = categories or still_used

    def _add_field(self, proposed: object) -> None:
        name = proposed.get("name") if isinstance(proposed, dict) else None
        if not (isinstance(proposed, dict) and isinstance(name, str) and _NAME.fullmatch(name)):
            self.faults.append(f"{_quoted(name)} is no name for a field")
            return
        spec = {"type": "string"} | {k: proposed[k] for k in _FIELD["required"][1:] if proposed.get(k)}
        known = [*self.draft.categories, "other"]
        if unknown := [category for category in _items(spec.get("categories")) if category not in known]:
            self.faults.append(f"the field {name} names the category {_quoted(unknown[0])}, which is none")
            return
        fields = self.draft.fields | {name: spec}
        try:
            replace(self.draft, fields=fields).site()
        except ConfigError as error:
            said = str(error).replace(f"{self.draft.path.absolute()}: ", "")[:_LONGEST_TEXT].rstrip(".")
            self.faults.append(f"the field {name} is not valid: {said}")
        else:
            self.draft.fields = fields

    def _rules(self, proposed: object, key: str, targets: Sequence[Target]) -> list[str]:
        rules = []
        for rule in _items(proposed):
            if not _is_path_glob(rule):
                self.faults.append(f"{_quoted(rule)} in `{key}` is not a glob on this site's paths")
            elif not any(map(Rule(rule).matches, targets)):
                self.faults.append(f"{_quoted(rule)} in `{key}` matches no page")
            else:
                rules.append(rule)
        return list(dict.fromkeys(rules))


def _is_path_glob(rule: object) -> bool:
    """Whether the rule is a glob with few wildcards.

    A regex, or many wildcards, could take for ever to match.
    """
    is_glob = isinstance(rule, str) and rule.isprintable() and _GLOB.fullmatch(rule)
    return bool(is_glob) and len(re.findall(r"\*+|\{", str(rule))) <= _MOST_WILDCARDS


def _matching(rules: Sequence[str], targets: Sequence[Target]) -> list[Target]:
    compiled = [Rule(rule) for rule in rules]
    return [target for target in targets if any(rule.matches(target) for rule in compiled)]


def _items(value: object) -> list[Any]:
    return value[:_MOST_ITEMS] if isinstance(value, list) else [value] if value else []


def _quoted(value: object) -> str:
    return f"`{str(value)[:80]}`"


async def try_fields(
    draft: SiteDraft, texts: Sequence[tuple[str, Extracted]], helper: LlmHelper
) -> dict[str, FieldValue]:
    """Tries each field on the sample, removes those that get no value, and returns an example of the others.

    `texts` are the sampled pages, each with its category.
    """
    config = draft.site().config
    examples: dict[str, FieldValue] = {}
    for name in list(draft.fields):
        pages = [text for category, text in texts if name in config.fields_of(category)]
        spec = draft.fields[name]
        value = await _first_value(name, pages, config, helper, None)
        if value is None:
            for key in (key for key in _MARKUP if key in spec):
                draft.notes.append(
                    f"The {key} `{spec.pop(key)}` of the field {name} found no value, so it is not used."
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
    return ranked[:_PAGES_FOR_A_FIELD]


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


def _folder_summary(addresses: Sequence[str]) -> dict[str, Any]:
    """The largest folders, two deep, each with its count and a few of its pages."""
    folders = defaultdict(list)
    for address in addresses:
        language, rest = split_language(segments_of(address))
        folders["/" + "/".join([*language, *rest[:-1][:2]])].append(path_of(address)[: 2 * _SHORT])
    largest = sorted(folders, key=lambda name: -len(folders[name]))[:_MOST_FOLDERS]
    return {
        name: {"pages": len(folders[name]), "such_as": folders[name][: _MOST_TOP_PAGES if name == "/" else 3]}
        for name in sorted(largest)
    }


def _page_summary(sample: Sample, helper: LlmHelper) -> dict[str, Any]:
    text = sample.text
    summary: dict[str, Any] = {
        "path": path_of(sample.address),
        "title": text.title[:_SHORT],
        "language": text.language,
        "opening": text.markdown[:_OPENING],
    }
    if not sample.is_html:
        return summary
    root = sample.tree()
    described = [pair for thing in read_json_ld(root) for pair in _leaves(thing, "")]
    show_as_seen(root)
    marked = [
        (name, words)
        for element in root.xpath("body//*[@id or @class or @itemprop][not(ancestor-or-self::nav)]")
        if len(element) <= 2 and 0 < len(words := " ".join(text_of(element).split())) <= _SHORT
        for name in list(selectors_for(element))[:1]
    ]
    for key, pairs in (("json_ld", described), ("selectors", marked)):
        some = list(dict(pairs).items())[:_MOST_VALUES]
        summary[key] = {name[:_SHORT]: helper.redact(value)[:_SHORT] for name, value in some}
    return summary


def _leaves(value: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        yield from _leaves(value[0], path) if value else ()
    elif isinstance(value, dict):
        for key, item in value.items():
            if not key.startswith("@") and path.count(".") < 3:
                yield from _leaves(item, f"{path}.{key}" if path else key)
    elif value is not None:
        yield path, str(value)
