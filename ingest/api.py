"""`ingest.run` and `ingest.search`: the two calls that need an event loop, for code that has none."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ingest.config.load import load_site
from ingest.core.records import Hit, SearchMode

if TYPE_CHECKING:
    from ingest.app.runs import Report

T = TypeVar("T")


def run(site: str | Path, *, local: bool = False) -> "Report":
    """Bring the index in line with a site, given as a site file's path, its name or a URL.

    Raises ConfigError for a bad site file or a missing key, and SiteBusyError if another run is under way.
    Any other problem is in the report.
    """
    from ingest.app.runs import RunRequest, run_site

    return _wait_for(run_site(load_site(site, local=local), RunRequest()))


def search(
    site: str | Path,
    question: str,
    k: int = 5,
    mode: SearchMode | None = None,
    *,
    category: str | None = None,
    local: bool = False,
) -> list[Hit]:
    """The `k` best chunks. With no `mode`, the store's best is used."""
    from ingest.app.search import search_site

    return _wait_for(search_site(load_site(site, local=local), question, k, mode, category))


def _wait_for(work: Coroutine[Any, Any, T]) -> T:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # as in a notebook, whose own loop cannot be entered again
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work).result()
    return asyncio.run(work)
