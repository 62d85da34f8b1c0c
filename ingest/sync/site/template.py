"""Learning the site's template from a sample, before the first page is published."""

import heapq
from collections import defaultdict
from functools import partial
from itertools import chain, zip_longest

from ingest.core.errors import PermanentError
from ingest.core.hashing import digest
from ingest.core.text import MIN_TEMPLATE_SAMPLE
from ingest.state.page import Task
from ingest.sync.context import Run
from ingest.sync.cpu import compute
from ingest.sync.hashes import EXTRACTION_VERSION
from ingest.sync.site.scheduler import Scheduler

_SAMPLE = 30
_REACH = "template reach"


async def ensure_template(run: Run, scheduler: Scheduler) -> None:
    """It stays until pages are read in another way, since any change to it has every page paid for again."""
    reach = f"{'the head' if run.config.extract.selector else 'the page'}, version {EXTRACTION_VERSION}"
    learned = run.db.memos.read(_REACH) == reach
    if learned and not run.request.force:
        return
    urls = _choose_sample(run)
    if len(urls) < MIN_TEMPLATE_SAMPLE:
        return
    from ingest.extract.page import html_template_candidates
    from ingest.extract.template import learn_template

    unread = [p.url for p in run.db.pages.among(urls) if run.request.force or not p.snapshot]
    await scheduler.do(Task.READ, unread, "learning the template")

    samples = []
    for page in sorted(run.db.pages.among(urls), key=lambda page: page.url):
        body = run.cache.get_document(page.snapshot)
        if body is None or not (page.media_type and page.served_url):
            continue
        try:
            read = partial(
                html_template_candidates, body, page.media_type, page.served_url, run.config.extract
            )
            blocks = await compute(read, len(body))
        except PermanentError:
            continue
        samples.append((page.category, blocks))
    if len(samples) >= MIN_TEMPLATE_SAMPLE:
        run.db.update(template=learn_template(samples))
        run.db.memos.write(_REACH, reach)
        before = run.hashes.all
        run.reload()
        run.db.indexed.keep_skipped(before, run.hashes.all)  # a template takes text out, and lets no page in


def _choose_sample(run: Run) -> list[str]:
    """From each category in turn. Pages already read come first; hashes spread the rest over the site."""
    by_category = defaultdict(list)
    for row in run.db.pages.sample_candidates():
        by_category[row.category].append((row.snapshot is None, digest(row.url), row.url))
    picks = [heapq.nsmallest(_SAMPLE, by_category[name]) for name in sorted(by_category)]
    return [pick[-1] for pick in chain(*zip_longest(*picks)) if pick][:_SAMPLE]
