"""Keeps a chatbot's vector index true to a website.

The names in `__all__` are the whole public surface. They load on first use, so that importing is free.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ingest.api import run, search
    from ingest.core.errors import ConfigError, IngestError, SiteBusyError
    from ingest.core.urls import doc_id, normalize_url
    from ingest.discover.sitemaps import parse_sitemap
    from ingest.extract.page import extract_page

__all__ = [
    "ConfigError",
    "IngestError",
    "SiteBusyError",
    "doc_id",
    "extract_page",
    "normalize_url",
    "parse_sitemap",
    "run",
    "search",
]

_HOMES = {
    "ConfigError": "core.errors",
    "IngestError": "core.errors",
    "SiteBusyError": "core.errors",
    "doc_id": "core.urls",
    "extract_page": "extract.page",
    "normalize_url": "core.urls",
    "parse_sitemap": "discover.sitemaps",
    "run": "api",
    "search": "api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'ingest' has no attribute {name!r}")
    return getattr(import_module(f"ingest.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
