"""A wish in plain words becomes filters, categories and fields. The model proposes, and the site decides."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from ingest.config.schema import FieldConfig
from ingest.core.errors import BlockedError, ConfigError, ModelUnavailableError
from ingest.discover.routing import Rule, Target
from ingest.onboard.briefing import folders_of, glimpse_of
from ingest.onboard.draft import SiteDraft
from ingest.onboard.llm_helper import LlmHelper
from ingest.onboard.sampling import Sample

_MOST_ITEMS = 30
_MOST_WILDCARDS = 4
_GLOB = re.compile(r"/(?!/)[^\s$:]{0,200}")
_NAME = re.compile(r"\w[\w -]{0,39}")
_LONGEST_TEXT = 200


def _object(**properties: Any) -> dict[str, Any]:
    keys = list(properties)
    return {"type": "object", "properties": properties, "required": keys, "additionalProperties": False}


_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_FIELD = _object(
    name=_TEXT,
    type={"type": "string", "enum": list(get_args(FieldConfig.model_fields["type"].annotation))},
    description=_TEXT,
    json_ld=_TEXT,
    selector=_TEXT,
    values=_TEXTS,
    categories=_TEXTS,
)
_SCHEMA = _object(
    include=_TEXTS,
    exclude=_TEXTS,
    restore=_TEXTS,
    categories={"type": "array", "items": _object(name=_TEXT, rules=_TEXTS)},
    fields={"type": "array", "items": _FIELD},
)


async def grant(
    wish: str, draft: SiteDraft, addresses: Sequence[str], samples: Sequence[Sample], helper: LlmHelper
) -> SiteDraft:
    """The model gets one chance to mend its faults. What is still wrong then is left out, and noted."""
    config = draft.site().config
    facts: dict[str, Any] = {
        "wish": wish,
        "folders": folders_of(addresses),
        "excluded": draft.exclude,
        "categories": draft.categories,
        "pages": [glimpse_of(sample, config.extract) for sample in samples],
    }
    targets = [Target.of(address, config.ignore_params) for address in addresses]
    reply = await helper.consult("wish", facts, _SCHEMA)
    first = _Vetting(draft, targets, reply)
    if not first.faults:
        return first.draft
    facts |= {"your_last_reply": reply, "faults": first.faults}
    try:
        mended = await helper.consult("wish", facts, _SCHEMA, hard=True)
    except ModelUnavailableError:
        if reply is None:
            raise
        mended = None
    if reply is None and mended is None:
        raise BlockedError("The model gave no valid JSON for the wish, twice. Try again, or another model")
    last = first if mended is None else _Vetting(draft, targets, mended)
    repaired = [fault for fault in first.faults if fault not in last.faults]
    last.draft.notes += [f"The model revised its draft, because {fault}." for fault in repaired]
    last.draft.notes += [f"Left out, because {fault}." for fault in last.faults]
    return last.draft


class _Vetting:
    """Copies from a reply only what a wish may set, so that it cannot add a host, provider or address."""

    def __init__(self, before: SiteDraft, targets: Sequence[Target], reply: dict[str, Any] | None) -> None:
        self.draft = replace(before, notes=[*before.notes], remarks={**before.remarks})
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
    """No regular expression and few wildcards, since either can be made to match for ever."""
    is_glob = isinstance(rule, str) and rule.isprintable() and _GLOB.fullmatch(rule)
    return bool(is_glob) and len(re.findall(r"\*+|\{", str(rule))) <= _MOST_WILDCARDS


def _matching(rules: Sequence[str], targets: Sequence[Target]) -> list[Target]:
    compiled = [Rule(rule) for rule in rules]
    return [target for target in targets if any(rule.matches(target) for rule in compiled)]


def _items(value: object) -> list[Any]:
    return value[:_MOST_ITEMS] if isinstance(value, list) else [value] if value else []


def _quoted(value: object) -> str:
    return f"`{str(value)[:80]}`"
