"""What the state says about a site: its figures, the pages that wait, and its records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ingest.config.site import Site
from ingest.core.errors import ConfigError
from ingest.core.text import Refusal
from ingest.core.urls import doc_id
from ingest.state.causes import Reason
from ingest.state.ledger import Spend, total_usd
from ingest.state.page import Condition, Page
from ingest.state.runs import RunRow
from ingest.state.sites import SiteRow
from ingest.state.state import State
from ingest.sync.page_version import PageVersion
from ingest.sync.site.drift import Drift


@dataclass(frozen=True, slots=True)
class RunSummary:
    id: str
    status: str
    started_at: str | None
    seconds: float | None
    pages: Mapping[str, int]
    cost_usd: float | None


@dataclass(frozen=True, slots=True)
class SiteStatus:
    site: str
    local: bool
    index: str | None
    indexed: int
    chunks: int
    steps: dict[str, int]
    conditions: dict[str, int]
    categories: dict[str, int]
    needing_a_look: int
    awaiting_rewrite: int
    awaiting_mirror: int
    next_retry_at: str | None
    drift: list[str]
    spend: list[Spend]
    cost_usd: float | None
    runs: list[RunSummary]
    """Newest first."""


@dataclass(frozen=True, slots=True)
class PageProblem:
    """A page that waits for a retry, a review or a person."""

    url: str
    state: str
    step: str
    reason: str
    attempts: int
    next_attempt_at: str | None
    refusals: tuple[Refusal, ...]
    saved_html: str | None


def known_site(state: State, site: Site) -> SiteRow:
    name = site.config.name
    if row := state.sites.find(name, local=site.local):
        return row
    if state.sites.find(name, local=not site.local):
        raise ConfigError(
            f"{name} has only been run {'without' if site.local else 'with'} --local. Do the same here."
        )
    raise ConfigError(
        f"{name} has not been run from this data folder ({site.env.home}). Start with `ingest run`."
    )


def site_status(state: State, row: SiteRow, runs: int = 5) -> SiteStatus:
    site, spend = state.site(row.id), state.ledger.of_site(row.id)
    figures = site.stats
    return SiteStatus(
        site=row.name,
        local=row.local,
        index=row.store_target,
        indexed=figures.indexed(),
        chunks=figures.chunks(),
        steps=figures.pages_by("milestone"),
        conditions=figures.pages_by("condition"),
        categories=figures.indexed_by("category"),
        needing_a_look=figures.needing_a_look(),
        awaiting_rewrite=figures.provisional(),
        awaiting_mirror=site.mirror.size(),
        next_retry_at=timestamp(figures.next_retry_at()),
        drift=[str(Drift(**move)) for move in row.drift or ()],
        spend=spend,
        cost_usd=total_usd(spend),
        runs=[_summary(state, run) for run in state.runs.recent(row.id, runs)],
    )


def troubles(state: State, row: SiteRow, save_html_in: Path | None = None) -> Iterator[PageProblem]:
    for page in state.site(row.id).pages.needing_a_look():
        version = state.cache.load(PageVersion, page.version) if page.review else None
        html = state.cache.get_document(page.failed_response or page.snapshot) if save_html_in else None
        path = None
        if save_html_in and html:
            # As .txt, so that opening it runs none of the page's scripts.
            path = save_html_in / f"{doc_id(page.url)}.html.txt"
            save_html_in.mkdir(parents=True, exist_ok=True)
            path.write_bytes(html)
        due_at = page.due_at if page.due_at is not None or not page.mirror_error else page.mirror_due_at
        yield PageProblem(
            page.url,
            *_what_waits(page),
            page.attempts or page.mirror_attempts,
            timestamp(due_at),
            version.refusals if version else (),
            str(path) if path else None,
        )


def indexed_records(state: State, row: SiteRow) -> Iterator[dict[str, Any]]:
    for page in state.site(row.id).pages.indexed():
        if version := state.cache.load(PageVersion, page.version):
            yield from ({"id": id_, **metadata} for id_, metadata in version.records().items())


def timestamp(seconds: float | None) -> str | None:
    if seconds is None:
        return None
    moment = datetime.fromtimestamp(seconds, UTC) if seconds else datetime.now(UTC)  # 0 means at once
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z")


def _what_waits(page: Page) -> tuple[str, str, str]:
    """State, step and reason."""
    if page.condition in (Condition.WAITING, Condition.DEAD):
        return page.condition.value, page.failed_step, page.reason
    if page.indexed and (page.removal_confirmed or not page.included):
        return "held", "remove", page.reason if page.included else Reason.EXCLUDED.wording
    if page.condition == Condition.HELD:
        return "held", "extract", page.reason
    if page.mirror_error:
        return "waiting", "mirror", page.mirror_error
    return "review", "restructure", page.review or ""


def _summary(state: State, run: RunRow) -> RunSummary:
    report = run.report or {}
    pages = report.get("pages") or state.outcomes.tally(run.id)
    cost = report["cost_usd"] if report else total_usd(state.ledger.of_run(run.id))
    return RunSummary(run.id, run.status, timestamp(run.started_at), report.get("seconds"), pages, cost)
