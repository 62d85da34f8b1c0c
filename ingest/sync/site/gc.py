"""Clearing the stored outputs that nothing has referred to for a while, and old runs."""

import time
from collections.abc import Iterator

from ingest.core.cores import core_of
from ingest.state.sites import SiteRow
from ingest.state.state import State
from ingest.sync.hashes import PAID_KINDS, vector_key
from ingest.sync.notes.manifest import Manifest
from ingest.sync.page_version import PageVersion

_DAY = 86400.0
_EVERY = 7 * _DAY
_KEEP_PAID = 30 * _DAY
"""A page that comes back, or a setting that is changed back, within this time costs nothing."""
_KEEP_RUNS = 180 * _DAY
_LAST_COLLECTED = "last tidied"
_KEYS_AT_ONCE = 5000


def collect_garbage_if_due(state: State) -> None:
    now, last = time.time(), state.memos.read(_LAST_COLLECTED)
    if last is None or abs(now - float(last)) >= _EVERY:
        if last is not None:
            collect_garbage(state, now)
        state.memos.write(_LAST_COLLECTED, str(now))


def collect_garbage(state: State, now: float) -> None:
    needed: set[str] = set()
    for site in state.sites.every():
        for key in _keys_in_use(state, site):
            needed.add(key)
            if len(needed) >= _KEYS_AT_ONCE:
                state.cache.mark_needed(needed, now)
                needed.clear()
    state.cache.mark_needed(needed, now)
    state.cache.sweep(now - _DAY, spare=PAID_KINDS)
    state.cache.sweep(now - _KEEP_PAID)
    state.runs.prune(now - _KEEP_RUNS)


def _keys_in_use(state: State, site: SiteRow) -> Iterator[str]:
    yield from (note.document for note in Manifest.load(state.site(site.id).memos).notes.values())
    for page in state.site(site.id).pages.every():
        yield from filter(
            None, (page.snapshot, page.failed_response, page.extraction, page.links, page.version)
        )
        if version := state.cache.load(PageVersion, page.version):
            yield from (version.extraction, *version.reply_keys)
            yield from (vector_key(site.vector_space or "", core_of(r)) for r in version.records().values())
        elif page.version:
            state.site(site.id).indexed.redo(page.url)  # before its replies and vectors are cleared too
