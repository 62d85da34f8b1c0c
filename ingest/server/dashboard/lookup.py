"""The site that a dashboard address names."""

from typing import Annotated

from fastapi import Depends, HTTPException

from ingest.server.backend import Served
from ingest.server.catalog import CatalogEntry


def _entry(name: str, backend: Served) -> CatalogEntry:
    if not (entry := backend.catalog.named(name)):
        raise HTTPException(404, "No site has that name. Its file may have been renamed or removed.")
    return entry


Named = Annotated[CatalogEntry, Depends(_entry)]
