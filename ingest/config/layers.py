"""A site file over the shared defaults, and `--local` over both. Variables are not yet expanded here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ingest.config.document import ConfigDocument
from ingest.config.environment import Environment
from ingest.config.schema import SiteConfig
from ingest.config.section import ConfigSection
from ingest.config.values import drive_folder_id, word
from ingest.config.variables import expand_known

_EMBEDDED = {
    "restructure": (None, "none"),
    "embed": (None, "local"),
    "store": (None, "local"),
    "mirror": (None, "none", "folder"),
}
"""For each section that has providers, those that need no service."""
_FOR_ANY_PROVIDER = frozenset({"mode", "prompt", "when", "language", "categories", "on_quota", "replace"})


def spelled_out(document: ConfigDocument) -> ConfigDocument:
    """With `restructure: none` and its like as mappings, so that they can be merged."""
    data = dict(document.data)
    for name, field in SiteConfig.model_fields.items():
        if (
            name in data
            and isinstance(field.annotation, type)
            and issubclass(field.annotation, ConfigSection)
        ):
            data[name] = field.annotation.spelled_out(data[name])
    return replace(document, data=data)


def over_defaults(site: ConfigDocument, defaults: ConfigDocument, env: Environment) -> ConfigDocument:
    shared = dict(defaults.data)
    for name in _EMBEDDED:
        ours, theirs = _provider(site.data, name, env), _provider(shared, name, env)
        if ours and theirs and ours != theirs:
            shared[name] = {key: value for key, value in shared[name].items() if key in _FOR_ANY_PROVIDER}
    return ConfigDocument(_merged(site.data, shared), {**defaults.places, **site.places})


def uses_services(document: ConfigDocument, env: Environment) -> bool:
    return any(_provider(document.data, name, env) not in embedded for name, embedded in _EMBEDDED.items())


def made_local(document: ConfigDocument, env: Environment) -> ConfigDocument:
    """Without all that needs a key or tells anyone. What is left out falls back on the embedded defaults."""
    dropped = {"alerts", "heartbeat", "prices"}
    if uses_services(document, env):
        dropped |= {"restructure", "store", "mirror"}
    if _provider(document.data, "embed", env) not in _EMBEDDED["embed"]:
        dropped.add("embed")
    data = {name: value for name, value in document.data.items() if name not in dropped}
    for name, needs_a_model in (("fetch", "judge"), ("budget", "usd_per_run")):
        if isinstance(data.get(name), Mapping):
            data[name] = {key: value for key, value in data[name].items() if key != needs_a_model}
    return ConfigDocument(
        data, {key: place for key, place in document.places.items() if dropped.isdisjoint(key[:1])}
    )


def _provider(data: Mapping[str, Any], name: str, env: Environment) -> object:
    section = data.get(name)
    if not isinstance(section, Mapping):
        return None
    if section.get("provider") is None:
        return "drive" if drive_folder_id(expand_known(str(section.get("folder")), env)) else None
    return word(expand_known(str(section["provider"]), env))


def _merged(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge, and the rest is replaced. Our keys lead, as the first category to match wins."""
    merged = {**ours, **{key: value for key, value in theirs.items() if key not in ours}}
    for key, value in ours.items():
        if isinstance(value, Mapping) and isinstance(theirs.get(key), Mapping):
            merged[key] = _merged(value, theirs[key])
    return merged
