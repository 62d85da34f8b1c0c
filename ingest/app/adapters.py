"""The one place that builds adapters from a site's settings. Each is imported only if it is used."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ingest.config.site import Site
from ingest.core.errors import ConfigError
from ingest.core.hashing import digest
from ingest.core.rate_limit import RateLimiter
from ingest.core.web import Fetcher, KeyValueStore
from ingest.embedders.base import Embedder
from ingest.llms.base import Llm
from ingest.mirrors.base import Mirror
from ingest.rerankers.base import Reranker
from ingest.stores.base import Store


def build_fetcher(site: Site, limiter: RateLimiter, memos: KeyValueStore) -> Fetcher:
    from ingest.fetch.fetcher import PoliteFetcher

    config, token = site.config, site.env.get("CRAWL4AI_TOKEN")
    return PoliteFetcher(
        config.fetch,
        config.own_hosts,
        limiter,
        memos,
        token,
        extract=config.extract,
        picture_hosts=config.picture_hosts,
    )


def build_llm(site: Site) -> Llm | None:
    config = site.config.restructure
    match config.provider:
        case "gemini":
            from ingest.llms.gemini import GeminiLlm

            return GeminiLlm(config, site.env.require("GEMINI_API_KEY", "restructuring with Gemini"))
        case "openai":
            from ingest.llms.openai import OpenAiLlm

            return OpenAiLlm(config, _openai_key(site, config.base_url, "restructuring with OpenAI"))
        case "none":
            return None


def build_embedder(site: Site) -> Embedder:
    config = site.config.embed
    match config.provider:
        case "gemini":
            from ingest.embedders.gemini import GeminiEmbedder

            return GeminiEmbedder(config, site.env.require("GEMINI_API_KEY", "Gemini embeddings"))
        case "openai":
            from ingest.embedders.openai import OpenAiEmbedder

            return OpenAiEmbedder(config, _openai_key(site, config.base_url, "OpenAI embeddings"))
        case "local":
            from ingest.embedders.local import LocalEmbedder

            return LocalEmbedder(config)


def build_reranker(site: Site) -> Reranker | None:
    config, store = site.config.search.rerank, site.config.store
    match config.provider:
        case "pinecone":
            from ingest.rerankers.pinecone import PineconeReranker

            base_url = config.base_url or (store.base_url if store.provider == "pinecone" else None)
            key = site.env.require("PINECONE_API_KEY", "Pinecone's reranker")
            return PineconeReranker(config.model, key, base_url)
        case "local":
            from ingest.embedders.local import model_cache
            from ingest.rerankers.local import LocalReranker

            return LocalReranker(config.model, model_cache())
        case "none":
            return None


def build_store(site: Site) -> Store:
    config = site.config.store
    match config.provider:
        case "pinecone":
            from ingest.stores.pinecone.store import PineconeStore

            return PineconeStore(config, site.env.require("PINECONE_API_KEY", "the Pinecone index"))
        case "pgvector":
            from ingest.stores.pgvector.store import PgvectorStore

            return PgvectorStore(config, site.env.database_url)
        case "local":
            from ingest.stores.local.store import LocalStore

            return LocalStore(folder_of(site) / _local_index_name(site))


async def with_its_table(site: Site, recorded_target: str | None = None) -> Site:
    """A pgvector table keeps the default name that it was made under. The state may know which that is."""
    config = site.config
    if not (name := config.store.former_table) or recorded_target == store_target(site):
        return site
    store_config = config.store.model_copy(update={"index": name})
    former = replace(site, config=config.model_copy(update={"store": store_config}))
    if recorded_target == store_target(former):
        return former
    store = build_store(former)
    try:
        return former if await store.open(None) else site
    finally:
        await store.close()


def build_mirror(site: Site) -> Mirror | None:
    config = site.config.mirror
    match config.provider:
        case "drive":
            from ingest.mirrors.drive.credentials import read_credentials
            from ingest.mirrors.drive.mirror import DriveMirror

            site.env.require(
                "GOOGLE_DRIVE_CREDENTIALS", "the Drive mirror (`ingest auth drive` makes the file)"
            )
            path = site.env.path("GOOGLE_DRIVE_CREDENTIALS")
            assert path
            read_credentials(path)  # so that a bad file is reported before anything is touched
            return DriveMirror(config, path)
        case "folder":
            from ingest.mirrors.folder import FolderMirror

            return FolderMirror(mirror_folder(site))
        case "none":
            return None


def sign_in_to_drive(
    client: Path, destination: Path, announcement: str | None, ask: Callable[[str], str]
) -> None:
    """In a browser, if there is one and an `announcement` of it. Otherwise `ask` gets the address pasted."""
    from ingest.mirrors.drive.auth import SignIn, has_browser

    if announcement and has_browser():
        SignIn(client, destination).in_browser(announcement)
    else:
        SignIn(client, destination).by_pasting(ask)


def store_target(site: Site) -> str:
    """Stored, to tell when a site file names another index."""
    config = site.config.store
    if config.provider == "local":
        return f"local:{_local_index_name(site)}"
    return f"{config.provider}:{config.index}" + (f"/{config.namespace}" if config.namespace else "")


def mirror_target(site: Site) -> str | None:
    config = site.config.mirror
    return None if config.provider == "none" else f"{config.provider}:{config.folder or ''}"


def mirror_folder(site: Site) -> Path:
    return Path(site.config.mirror.folder) if site.config.mirror.folder else folder_of(site) / "mirror"


def folder_of(site: Site) -> Path:
    """The site's part of the data folder."""
    name = site.config.name
    plain = re.sub(r"[^\w-]+", "-", name.lower())[:60]
    return (
        site.env.home
        / ("local" if site.local else "sites")
        / (name if plain == name else f"{plain}-{digest(name)[:6]}")
    )


def refuse_one_machine_targets(site: Site) -> None:
    for key, provider, remedy in (
        ("store", site.config.store.provider, "pinecone or pgvector"),
        ("mirror", site.config.mirror.provider, "drive or none"),
    ):
        if provider in ("local", "folder"):
            raise ConfigError(
                f"INGEST_DATABASE_URL is set, so {site.config.name} may be worked on from several machines, "
                f"but `{key}: {provider}` lives on one machine's disk. Set `{key}` to {remedy}, "
                "or unset the variable."
            )


def suits_n8ns_openai_node(site: Site) -> bool:
    """Unlike its Gemini node, that one can ask at any width."""
    return site.config.embed.provider == "openai" and "gemini" not in site.config.embed.model


def _local_index_name(site: Site) -> str:
    """A file for each embedding model, so that changing the model needs no new name."""
    return f"index-{digest(site.config.embed.identity)[:8]}.sqlite"


def _openai_key(site: Site, base_url: str | None, purpose: str) -> str | None:
    """A server of one's own may need none."""
    return site.env.get("OPENAI_API_KEY") if base_url else site.env.require("OPENAI_API_KEY", purpose)
