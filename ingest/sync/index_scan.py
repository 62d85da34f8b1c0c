"""Comparing the index with the state's record of it."""

import re
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass

from ingest.core.records import Metadata, page_of
from ingest.state.page import Page
from ingest.state.pages import Pages
from ingest.state.state import SiteState
from ingest.stores.base import Store

_OUR_ID = re.compile(r"([0-9a-f]{16})#")
_DOCUMENTS_AT_ONCE = 100
_LISTED_ONE_BY_ONE = 50
"""For more pages than this, listing the whole index usually takes fewer requests."""


@dataclass(frozen=True, slots=True)
class Difference:
    """A known page whose records are not the recorded ones."""

    page: Page
    found: frozenset[str]


@dataclass(frozen=True, slots=True)
class Orphan:
    """Records of a page that the state does not know, under this site's name or another's."""

    site: str
    url: str
    doc_id: str
    ids: frozenset[str]


class IndexScan:
    def __init__(self, store: Store, site: SiteState, name: str) -> None:
        self._store, self._site, self._name = store, site, name
        self.records = 0

    async def findings(self) -> AsyncIterator[Difference | Orphan]:
        seen: set[str] = set()
        async for documents in self._documents():
            seen.update(documents)
            for finding in await self._compare(documents, self._site.pages):
                yield finding
        for page in self._site.indexed.expected():
            if page.doc_id not in seen:
                yield Difference(page, frozenset())

    async def rivals(self, doc_ids: Collection[str]) -> dict[str, str]:
        """By docId, another site that has records of one of these pages too."""
        found: dict[str, str] = {}
        for prefix in [f"{key}#" for key in doc_ids] if len(doc_ids) <= _LISTED_ONE_BY_ONE else [""]:
            async for documents in self._documents(prefix):
                known = self._site.pages.by_doc_id([key for key in documents if key in doc_ids])
                unexpected = {
                    i: key for key, page in known.items() for i in documents[key] - page.possible_ids
                }
                metadata = await self._metadata(list(unexpected))
                for id_, key in unexpected.items():
                    if (owner := _site_of(metadata, id_)) not in ("", self._name):
                        found[key] = min(owner, found.get(key, owner))
        return found

    async def _documents(self, prefix: str = "") -> AsyncIterator[dict[str, set[str]]]:
        documents: dict[str, set[str]] = {}
        async for ids in self._store.ids(prefix):
            self.records += len(ids)
            for id_ in ids:
                if not (ours := _OUR_ID.match(id_)):
                    continue
                if ours[1] not in documents and len(documents) == _DOCUMENTS_AT_ONCE:
                    yield documents
                    documents = {}
                documents.setdefault(ours[1], set()).add(id_)
        if documents:
            yield documents

    async def _compare(self, documents: dict[str, set[str]], pages: Pages) -> list[Difference | Orphan]:
        known = pages.by_doc_id(list(documents))
        unexpected = [id_ for key, page in known.items() for id_ in documents[key] - page.possible_ids]
        # Metadata comes with the vector, which is heavy, so only one record of an unknown page is read.
        samples = {key: min(ids) for key, ids in documents.items() if key not in known}
        metadata = await self._metadata([*unexpected, *samples.values()])

        findings: list[Difference | Orphan] = []
        for key, page in known.items():
            ours = (
                i for i in documents[key] if i in page.possible_ids or _site_of(metadata, i) == self._name
            )
            if (found := frozenset(ours)) != page.confirmed_ids or page.pending_ids:
                findings.append(Difference(page, found))
        for key, sample in samples.items():
            if (owner := _site_of(metadata, sample)) and (url := page_of(metadata[sample])):
                findings.append(Orphan(owner, url, key, frozenset(documents[key])))
        return findings

    async def _metadata(self, ids: list[str]) -> dict[str, Metadata]:
        return await self._store.metadata(ids) if ids else {}


def _site_of(metadata: dict[str, Metadata], id_: str) -> str:
    return str(metadata.get(id_, {}).get("site", ""))
