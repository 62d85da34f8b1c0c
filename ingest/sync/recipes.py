"""Hashes of the settings behind each step. A step is redone only when its input or its recipe changes."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel

from ingest.config.schema import SiteConfig
from ingest.core.hashing import digest

# Raise one when that step's code gives a better result: stored pages then pass through it again.
_EXTRACTION_VERSION = 1
_COMPOSITION_VERSION = 2


@dataclass(frozen=True, slots=True)
class Recipes:
    fetch: str
    extract: str
    compose: str
    whole: str
    """Everything after the fetch."""

    @classmethod
    def of(cls, config: SiteConfig, template: Mapping[str, str], vector_space: str) -> "Recipes":
        fields = {name: _chosen(field) for name, field in config.fields.items()}
        restructuring = (
            "provider",
            "mode",
            "model",
            "escalate_to",
            "prompt",
            "when",
            "language",
            "categories",
        )
        extract = digest(_EXTRACTION_VERSION, _chosen(config.extract), sorted(template), fields)
        compose = digest(
            _COMPOSITION_VERSION,
            config.name,
            _chosen(config.restructure, *restructuring),
            fields,
            _chosen(config.chunk),
            vector_space,
        )
        routing = ([*config.categories.items()], [*config.products.items()], config.ignore_params)
        return cls(
            fetch=digest(
                _chosen(config.fetch, "via", "wait_for", "actions", "user_agent"),
                sorted(config.fetch.headers),
            ),
            extract=extract,
            compose=compose,
            whole=digest(extract, compose, routing, config.fetch.judge),
        )


def _chosen(section: BaseModel, *keys: str) -> object:
    """Keys at their default stay out, so that a key which a later release adds changes no hash."""
    return section.model_dump(mode="json", include=set(keys) or None, exclude_defaults=True)
