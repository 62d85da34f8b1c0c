"""Checks before anything is spent: this is the same site, and its index fits and matches the state."""

from collections import defaultdict
from pathlib import Path

from ingest.core.errors import BlockedError
from ingest.core.notes import is_note_address
from ingest.core.prompts import Reply
from ingest.core.urls import InvalidUrlError
from ingest.core.wording import several
from ingest.state.listings import ListedPage
from ingest.state.page import Origin
from ingest.state.sites import SiteRow
from ingest.sync.calls.retry import RetryPolicy
from ingest.sync.context import Run
from ingest.sync.index_scan import Difference, IndexScan, Orphan
from ingest.sync.page_version import PageVersion

FORMER_NAME = "former name"
"""The memo that says under which name the site's files were written before a rename."""
_REOPENED = "unanswered pages reopened"
_FEW = 5


class Preflight:
    def __init__(self, run: Run) -> None:
        self._run, self._store = run, run.services.store

    async def prepare(self) -> None:
        row = self._run.db.row()
        self._require_same_site(row)
        if row.vector_space is None and (advice := self._run.config.restructure.advice):
            self._run.warn(advice)
        await RetryPolicy().call(self._prepare_index)
        self._run.reload()

    def _require_same_site(self, row: SiteRow) -> None:
        run, hosts = self._run, sorted(self._run.scope.hosts.names)
        if run.request.accept or not run.db.stats.indexed():
            return
        if row.hosts and not set(row.hosts) & set(hosts):
            raise BlockedError(
                f"The site {row.name} was on {', '.join(row.hosts)}, and this run is for {', '.join(hosts)}. "
                "If that is another site, give it its own `name`. If the site has moved, run with --accept, "
                "which replaces the old pages with the new."
            )
        target = run.services.store_target
        if row.store_target not in (None, target) and not row.store_is_local:
            raise BlockedError(
                f"{row.name} is published in {row.store_target}, and the site file now names {target}. "
                "If that is meant, run with --accept, which fills the new index from stored outputs and "
                "leaves the old one as it is."
            )

    async def _prepare_index(self) -> None:
        run, embed = self._run, self._run.config.embed
        row = run.db.row()
        width = (row.embedder == embed.identity and row.width) or await run.services.embedder.width()
        space = f"{embed.provider}:{embed.model}@{width}"
        is_same_index = (row.store_target, row.vector_space) == (run.services.store_target, space)

        exists = await self._store.open(width)
        if exists and not is_same_index and (other := await self._store.other_model(embed.model)):
            raise BlockedError(
                f"The index {run.config.store.index} holds vectors of {other}, which cannot be compared with "
                f"those of {embed.model}. Go back to that model, or name a new index in store.index."
            )
        if not exists:
            await self._store.create(width)
            if not run.config.store.is_local:
                verb = "would be created" if run.request.dry_run else "was created"
                run.warn(f"The index {run.config.store.index} {verb}, {width} wide.")
        if row.vector_space not in (None, space):
            run.db.indexed.forget_versions()
        if not (is_same_index and exists and await self._canary_records_present()):
            run.db.update(store_target=None)  # so that an interrupted scan is done again
            await self._scan_index(first_run=row.vector_space is None, is_same_index=is_same_index)
        path = run.services.site.path
        run.db.update(
            file=path and str(path),
            hosts=sorted(run.scope.hosts.names),
            store_target=run.services.store_target,
            store_is_local=run.config.store.is_local,
            embedder=embed.identity,
            width=width,
            vector_space=space,
        )

    async def _canary_records_present(self) -> bool:
        ids = list({min(page.confirmed_ids) for page in self._run.db.pages.canary_records(2)})
        return not ids or len(await self._store.metadata(ids)) == len(ids)

    async def _scan_index(self, *, first_run: bool, is_same_index: bool) -> None:
        run = self._run
        scan = IndexScan(self._store, run.db, run.config.name)
        others: defaultdict[str, list[Orphan]] = defaultdict(list)
        adopted = restored = 0
        async for finding in scan.findings():
            if isinstance(finding, Difference):
                run.db.indexed.correct(finding.page, finding.found)
                restored += not finding.page.confirmed_ids <= finding.found
            elif finding.site == run.config.name:
                adopted += self._adopt(finding)
            else:
                others[finding.site].append(finding)
        for name, orphans in others.items():
            if first_run and self._is_former_name(name, orphans):
                self._carry_over(name, orphans)
        run.state.runs.update(run.id, index_was_empty=not scan.records)

        if adopted and first_run:
            run.warn(
                f"The index already holds {several(adopted, 'page')} of this site that the data folder did "
                "not know. Keep the data folder (INGEST_HOME) between runs: without it, "
                "every page is fetched and restructured again."
            )
        if restored and is_same_index:
            run.warn(
                f"The index had lost records of {several(restored, 'page')}. They are restored at no cost."
            )

    def _adopt(self, orphan: Orphan) -> bool:
        run = self._run
        if (url := introduce_recovered(run, orphan.url)) is None:
            return False
        run.db.indexed.adopt(url, orphan.doc_id, orphan.ids, run.now())
        return True

    def _is_former_name(self, name: str, orphans: list[Orphan]) -> bool:
        """Most of that site's pages are ours, and no other site file goes by its name."""
        run = self._run
        urls = [orphan.url for orphan in orphans if not is_note_address(orphan.url)]
        if 2 * sum(map(self._is_ours, urls)) <= len(urls):
            return False
        former = run.state.sites.find(name, local=run.services.site.local)
        if former is None:
            return len(orphans) > _FEW
        return (
            former.file is None
            or Path(former.file) == run.services.site.path
            or not Path(former.file).exists()
        )

    def _is_ours(self, address: str) -> bool:
        try:
            return self._run.scope.route(self._run.scope.identify(address)).included
        except InvalidUrlError:
            return False

    def _carry_over(self, name: str, orphans: list[Orphan]) -> None:
        run = self._run
        if not run.request.accept:
            raise BlockedError(
                f"The index holds {len(orphans):,} of this site's pages under the name {name}. If the site "
                f"was renamed to {run.config.name}, run with --accept, which carries them over. If these "
                "are two sites, give each its own store.namespace."
            )
        for orphan in orphans:
            self._adopt(orphan)
        run.db.memos.write(FORMER_NAME, name)
        if former := run.state.sites.find(name, local=run.services.site.local):
            run.state.sites.forget(former.id)


def reopen_unanswered(run: Run) -> None:
    """Once for each site: earlier releases took a failed request for final, and left its page as it was."""
    if run.db.memos.read(_REOPENED):
        return
    asks_for_more = run.config.fields or run.config.fetch.judge
    for page in run.db.pages.indexed():
        if (page.fell_back or asks_for_more) and (version := run.cache.load(PageVersion, page.version)):
            replies = (run.cache.load(Reply, key) for key in version.reply_keys)
            if not all(reply and reply.usable for reply in replies):  # an error was not stored at all
                run.db.indexed.mark_provisional(page.url)
    run.db.memos.write(_REOPENED, "yes")


def introduce_recovered(run: Run, address: str) -> str | None:
    """Give a row to a page that only the index or the mirror remembers. Returns its URL."""
    try:
        url = run.scope.identify(address)
    except InvalidUrlError:
        return None
    origin = Origin.NOTE if is_note_address(url) else Origin.RECOVERED
    run.db.listings.introduce([ListedPage(url, address, None, "other")], origin)
    run.db.update(routing=None)  # so that the new row gets its route
    return url
