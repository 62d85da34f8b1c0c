"""From a response to the page's text. Only a response that is really the page becomes its snapshot."""

import asyncio
import difflib
import re
import sys
from functools import partial

from ingest.core.errors import PermanentError, TransientError
from ingest.core.hashing import digest
from ingest.core.text import Extracted, Verdict
from ingest.core.urls import InvalidUrlError, path_of
from ingest.state.page import Milestone, Task
from ingest.sync.calls.llm import Models
from ingest.sync.context import Run
from ingest.sync.cpu import compute
from ingest.sync.hashes import extraction_key, links_key
from ingest.sync.page.fetch import Response, keep_evidence, not_found
from ingest.sync.page.job import Job

_LINK_TARGET = re.compile(r"\]\([^)\n]*\)")
_VOLATILE_STREAK = 3


async def extract_text(
    run: Run, body: bytes, media_type: str, url: str, *, category: str = "other", links: bool = False
) -> Extracted:
    from ingest.extract.page import ExtractOptions, extract

    size = sys.maxsize if "pdf" in media_type else len(body)  # a PDF is compressed
    # The home page keeps the template, so that a fact which only a banner states is indexed once.
    template = frozenset() if path_of(url) == "/" else run.template
    options = ExtractOptions(run.config.extract, run.config.fields_of(category), template, links)
    return await compute(partial(extract, body, media_type, url, options), size)


class Reader:
    def __init__(self, run: Run, models: Models | None) -> None:
        self._run = run
        self._judge = models if run.config.fetch.judge else None
        self._cores = asyncio.Semaphore(2)

    async def read(self, job: Job, response: Response) -> Extracted | None:
        """The page's text. With None, the job has ended."""
        job.step = "extract"
        key, text = await self._extract(job, response)
        if text.noindex:
            job.leave("The page says noindex", at_once=True)
            return None
        text_hash = digest(text.title, _LINK_TARGET.sub("]", text.markdown))
        if verdict := await self._verdict(job, text, text_hash):
            self._reject(job, response, verdict)
            return None
        self._watch_for_churn(job, response, text, text_hash)
        self._keep(job, response, key, text, text_hash)
        return text

    async def _extract(self, job: Job, response: Response) -> tuple[str, Extracted]:
        run, page = self._run, job.page
        links = page.task == Task.READ or page.links is not None
        key = extraction_key(response.key, response.url, page.category, run.hashes.extract, links=links)
        text = run.cache.load(Extracted, key, page.forced_at)
        if text is None:
            async with self._cores:
                body = self._body(job, response)
                try:
                    text = await extract_text(
                        run, body, response.media_type, response.url, category=page.category, links=links
                    )
                except PermanentError:
                    keep_evidence(job, body)
                    raise
            run.cache.save(key, text)
        if links and page.links != links_key(text.links):
            page.links = links_key(text.links)
            run.cache.save(page.links, text.links)
        return key, text

    def _body(self, job: Job, response: Response) -> bytes:
        body = response.fresh.body if response.fresh else self._run.cache.get_document(response.key)
        if body is None:
            job.page.snapshot = None
            raise TransientError("Its stored copy is missing from the data folder. A retry fetches it anew.")
        return body

    async def _verdict(self, job: Job, text: Extracted, text_hash: str) -> Verdict | None:
        if text.verdict and text.verdict.certain:
            return text.verdict
        if self._judge and (text.verdict or self._run.db.pages.with_text(text_hash, but=job.page.url)):
            from ingest.restructure.judge import judge_page

            return await judge_page(
                text, model=self._run.config.restructure.model, ask=job.asking(self._judge)
            )
        return None

    def _reject(self, job: Job, response: Response, verdict: Verdict) -> None:
        if verdict.kind == "not_found":
            not_found(job, verdict.reason.rstrip("."))
        elif verdict.kind in ("empty", "placeholder") and not job.page.indexed:
            job.leave(verdict.reason, at_once=True)
            job.report("warning", verdict.reason)
        else:
            if response.fresh:
                keep_evidence(job, response.fresh.body)
            raise (PermanentError if verdict.kind == "script_shell" else TransientError)(verdict.reason)

    def _watch_for_churn(self, job: Job, response: Response, text: Extracted, text_hash: str) -> None:
        page = job.page
        if not response.fresh or page.text_hash is None:
            return
        page.change_streak = page.change_streak + 1 if text_hash != page.text_hash else 0
        if page.change_streak < _VOLATILE_STREAK:
            return
        if before := self._run.cache.load(Extracted, page.extraction):
            diff = difflib.unified_diff(before.markdown.splitlines(), text.markdown.splitlines(), n=0)
            lines = [line[:120] for line in list(diff)[2:] if line[0] in "+-"][:4] or [text.title]
            job.report(
                "warning",
                f"Its text has changed on each of the last {page.change_streak} checks, and each change is "
                f"paid for. If these lines are noise, leave them out with extract.drop: {' | '.join(lines)}",
            )

    def _keep(self, job: Job, response: Response, key: str, text: Extracted, text_hash: str) -> None:
        page = job.page
        if response.fresh and response.key != page.snapshot:
            self._run.cache.put_document(response.key, response.fresh.body)
        response.leave_validators_with(page)
        page.settings_hash = None  # until the job ends, so that a crash leaves the page due
        if text_hash != page.text_hash or page.milestone in (Milestone.LISTED, Milestone.FETCHED):
            page.milestone = Milestone.EXTRACTED
        page.snapshot, page.served_url, page.media_type = response.key, response.url, response.media_type
        page.extraction, page.text_hash = key, text_hash
        page.canonical = self._canonical(page.url, text)

    def _canonical(self, url: str, text: Extracted) -> str | None:
        try:
            canonical = self._run.scope.identify(text.canonical) if text.canonical else url
        except InvalidUrlError:
            return None
        return None if canonical == url else canonical
