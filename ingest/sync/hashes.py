"""Hashes of the settings, and the cache keys. A step is redone only when its input or its settings change."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from pydantic import BaseModel

from ingest.config.schema import RestructureConfig, SiteConfig
from ingest.core.hashing import digest, digest_bytes
from ingest.core.prompts import Prompt

# Raise one when that step's code gives a better result: stored pages then pass through it again.
EXTRACTION_VERSION = 3
_BUILD_VERSION = 4

_HASHED_EXPLICITLY = {"name", "fetch", "extract", "restructure", "fields", "chunk", "embed"}
_HASHED_EXPLICITLY |= {"categories", "products", "ignore_params"}
_NO_PART_OF_A_PAGE = {"enabled", "start", "hosts", "keywords", "include", "exclude", "limit", "follow_links"}
_NO_PART_OF_A_PAGE |= {"retries", "store", "search", "mirror", "budget", "prices", "alerts", "heartbeat"}
_NO_PART_OF_A_PAGE |= {"notes"}  # a note that changes makes its own page due
_HOW_THE_SITE_IS_ASKED = {"batch_size", "delay", "timeout", "recheck_after", "base_url", "chromium"}
_HOW_THE_SITE_IS_ASKED |= {"headers", "judge"}  # these two are hashed on their own
_HOW_THE_MODEL_IS_CALLED = {"base_url", "tier", "on_quota", "concurrency", "timeout"}
_HOW_THE_MODEL_IS_CALLED |= {"requests_per_minute", "tokens_per_minute"}

PAID_KINDS = ("reply", "vector")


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
        extract = digest(EXTRACTION_VERSION, _chosen(config.extract), sorted(template), fields)
        restructure = _chosen(config.restructure, but=_HOW_THE_MODEL_IS_CALLED)
        build = [_BUILD_VERSION, config.name, restructure, fields, _chosen(config.chunk), vector_space]
        # A key that nobody has listed counts, so that a new step's settings cannot be forgotten.
        if unlisted := _chosen(config, but=_HASHED_EXPLICITLY | _NO_PART_OF_A_PAGE):
            build.append(unlisted)
        if config.extract.reads_images:
            build += sorted(config.picture_hosts.names), sorted(config.extract.redact)
        routing = ([*config.categories.items()], [*config.products.items()], config.ignore_params)
        request = _chosen(config.fetch, but=_HOW_THE_SITE_IS_ASKED)
        return cls(
            fetch=digest(request, sorted(config.fetch.headers)),
            extract=extract,
            build=digest(*build),
            all=digest(extract, digest(*build), routing, config.fetch.judge),
        )


def _chosen(section: BaseModel, *, but: Collection[str] = ()) -> object:
    """Keys at their default stay out, so that a key which a later release adds changes no hash."""
    return section.model_dump(mode="json", exclude=set(but), exclude_defaults=True)


def response_key(body: bytes) -> str:
    return f"response:{digest_bytes(body)}"


def extraction_key(response: str, url: str, category: str, settings_hash: str, *options: bool) -> str:
    return f"extraction:{EXTRACTION_VERSION}-{digest(response, url, category, settings_hash, *options)}"


def is_from_older_code(extraction: str) -> bool:
    return not extraction.startswith(f"extraction:{EXTRACTION_VERSION}-")


def links_key(links: tuple[str, ...]) -> str:
    return f"links:{digest(links)}"


def version_key(document: bytes) -> str:
    return f"edition:{digest_bytes(document)}"


def reply_key(config: RestructureConfig, prompt: Prompt) -> str:
    """`extra_body` can change a reply as much as the prompt can. Unset, it is no part of the key."""
    extra: list[object] = [config.extra_body] if config.extra_body else []
    extra += [digest_bytes(prompt.image.data)] if prompt.image else []
    return f"reply:{digest(config.provider, prompt.model, prompt.system, prompt.user, prompt.schema, *extra)}"


def vector_key(vector_space: str, text: str) -> str:
    return f"vector:{digest(vector_space, text)}"
