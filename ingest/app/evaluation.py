"""How often the index finds the answers to a user's own questions, and which step lost the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ingest.app.pages import SitePages, open_pages
from ingest.app.questions import EvalQuestion
from ingest.app.search import open_searcher
from ingest.config.site import Site
from ingest.core.errors import ConfigError
from ingest.core.records import Hit
from ingest.core.urls import InvalidUrlError, resolve_url, twins_of
from ingest.sync.page_view import PageView
from ingest.sync.scope import SiteScope

_LOOK_AS_FAR_AS = 50


@dataclass(frozen=True, slots=True)
class Miss:
    question: str
    page: str
    step: str
    reason: str


@dataclass(frozen=True, slots=True)
class Evaluation:
    questions: int
    k: int
    hit_rate: float
    mrr: float
    """Mean reciprocal rank, within the first `k`."""
    misses: list[Miss]


async def evaluate(site: Site, questions: Sequence[EvalQuestion], k: int, mode: str | None) -> Evaluation:
    ranks, misses, scope = [], [], SiteScope(site.config)
    urls = [_identity(site, scope, question) for question in questions]
    with open_pages(site) as pages:
        async with open_searcher(site) as searcher:
            for question, url in zip(questions, urls, strict=True):
                view = _find_page(pages, url)
                hits = await searcher.search(question.question, max(k, _LOOK_AS_FAR_AS), mode)
                rank = next((n for n, hit in enumerate(hits, 1) if _answers(hit, view, question)), None)
                if rank and rank <= k:
                    ranks.append(rank)
                    continue
                step, reason = _lost_at(view, question, rank)
                if view is None and not (route := scope.route(url)).included:
                    reason = f"The page is left out ({route.rule})."
                misses.append(Miss(question.question, url, step, reason))
    count = len(questions)
    return Evaluation(count, k, len(ranks) / count, sum(1 / rank for rank in ranks) / count, misses)


def _identity(site: Site, scope: SiteScope, question: EvalQuestion) -> str:
    """The normalized URL of the question's page, which may be given as a path."""
    try:
        return scope.identify(resolve_url(question.page, site.config.start[0]))
    except InvalidUrlError as error:
        raise ConfigError(f"{question.where}: {error}") from None


def _find_page(pages: SitePages, url: str) -> PageView | None:
    view = next(filter(None, map(pages.view, twins_of(url))), None)
    return pages.view(view.page.alias_of) if view and view.page.alias_of else view


def _answers(hit: Hit, view: PageView | None, question: EvalQuestion) -> bool:
    return view is not None and any(
        copy.metadata.get("doc_id") == view.page.doc_id and _has_evidence(copy.text, question)
        for copy in (hit, *hit.copies)
    )


def _lost_at(view: PageView | None, question: EvalQuestion, rank: int | None) -> tuple[str, str]:
    """The first step at which the answer was lost, and why."""
    if view is None:
        return "discover", "No listing names the page."
    page = view.page
    if not (page.indexed and view.version):
        return page.failed_step or "fetch", page.reason or "The page has not been ingested yet."
    if not any(_has_evidence(chunk.text, question) for chunk in view.version.chunks):
        if _has_evidence(view.version.text, question):
            return "chunk", "The evidence is cut across two chunks. Try a larger chunk.size or chunk.overlap."
        if view.extracted and _has_evidence(view.extracted.passage.markdown, question):
            return "restructure", "The model's rewrite does not have the evidence in these words."
        return "extract", "The evidence is not in the extracted text. See `ingest preview`."
    return "search", f"The answer is indexed, and ranks {rank or f'below {_LOOK_AS_FAR_AS}'}."


def _has_evidence(text: str, question: EvalQuestion) -> bool:
    return _letters(question.evidence) in _letters(text)


def _letters(text: str) -> str:
    """The text as letters and digits alone, so that markup, link targets, case and spacing do not count."""
    return re.sub(r"\]\([^)\n]*\)|[\W_]", "", text.casefold())
