"""Hashes of the settings behind each step. A step is redone only when its input or its recipe changes."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel

from ingest.config.schema import SiteConfig
from ingest.core.hashing import digest, digest_bytes
from ingest.core.prompts import Prompt

# Raise one when that step's code gives a better result: stored pages then pass through it again.
_EXTRACTION_VERSION = 1
_COMPOSITION_VERSION = 2


@dataclass(frozen=True, slots=True)
class SettingsHashes:
    fetch: str
    extract: str
    build: str
    all: str
    """Everything after the fetch."""

    @classmethod
    def of(cls, config: SiteConfig, template: Mapping[str, str], vector_space: str) -> "SettingsHashes":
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
            build=compose,
            all=digest(extract, compose, routing, config.fetch.judge),
        )


def _chosen(section: BaseModel, *keys: str) -> object:
    """Keys at their default stay out, so that a key which a later release adds changes no hash."""
    return section.model_dump(mode="json", include=set(keys) or None, exclude_defaults=True)


PAID_KINDS = ("reply", "vector")


def response_key(body: bytes) -> str:
    return f"response:{digest_bytes(body)}"


def extraction_key(response: str, url: str, category: str, settings_hash: str, *, links: bool) -> str:
    return f"extraction:{digest(response, url, category, settings_hash, links)}"


def links_key(links: tuple[str, ...]) -> str:
    return f"links:{digest(links)}"


def version_key(document: bytes) -> str:
    return f"edition:{digest_bytes(document)}"


def reply_key(provider: str, prompt: Prompt) -> str:
    return f"reply:{digest(provider, prompt.model, prompt.system, prompt.user, prompt.schema)}"


def vector_key(vector_space: str, text: str) -> str:
    return f"vector:{digest(vector_space, text)}"
