"""`ingest init`: from a URL to a draft that has been tried on the site."""

import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ingest.app.estimate import Estimate, estimate_run, language_advice
from ingest.app.llm_helper import LlmHelper
from ingest.app.sampling import Sample, Sampler, spread
from ingest.core.errors import BlockedError, ConfigError
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.text import Extracted, FieldValue
from ingest.core.urls import resolve_url
from ingest.core.wording import several
from ingest.discover.routing import Router
from ingest.extract.page import ExtractOptions
from ingest.extract.verdicts.rules import read_clues
from ingest.onboard.body_selector import choose_drops, choose_selector
from ingest.onboard.draft import SiteDraft, require_new_file, save
from ingest.onboard.exploring import Decision, Explorer
from ingest.onboard.inventory import LINK_DEPTH, Inventory, take_inventory
from ingest.onboard.labelling import label_automatically
from ingest.onboard.omissions import excluded_languages, unlisted_documents
from ingest.onboard.url_rules import everything_in, is_document, propose_categories, propose_exclusions
from ingest.onboard.wish import apply_wish, try_fields

_SAMPLE = 24
_PAGES_FOR_A_MODEL = 6
_PAGES_TO_RENDER = 3
_EXCERPT = 600
_THIN = 300
"""A page with scripts and fewer characters of text than this is tried in the browser."""
_NOTABLE_GAIN = 100

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class DraftRequest:
    url: str
    path: Path
    wish: str = ""
    explore: bool = False
    max_steps: int = 8
    """The most steps on each page that is explored."""
    max_tokens: int = 100_000


@dataclass
class DraftReport:
    file: str
    settings: dict[str, Any]
    categories: dict[str, int]
    excluded: int
    complete: bool
    """False where the site may have more pages than were counted."""
    sampled: int
    sample_url: str
    sample_text: str
    estimate: Estimate
    notes: list[str]
    field_examples: dict[str, FieldValue] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    llm_tokens: int = 0
    cost_usd: float | None = 0.0
    """What the drafting itself cost. A run's cost is in `estimate`."""


async def draft_site(request: DraftRequest) -> DraftReport:
    """Writes the file last, so that a failure leaves none."""
    require_new_file(request.path)
    draft = SiteDraft(request.path, [request.url.strip()])
    try:
        site = draft.site()
    except ConfigError as error:  # the shared defaults may name variables that only a run needs
        draft.local = True
        site = draft.site()
        draft.notes.append(f"The estimate is for a run with --local. {error}")
    with site.scrubbing_errors():
        async with AsyncExitStack() as stack:
            helper = LlmHelper(site, request.max_tokens) if request.wish or request.explore else None
            if helper:
                stack.push_async_callback(helper.close)
            return await _Drafting(request, draft, helper, stack).run()


class _Drafting:
    _inventory: Inventory

    def __init__(
        self, request: DraftRequest, draft: SiteDraft, helper: LlmHelper | None, stack: AsyncExitStack
    ) -> None:
        self._request, self._draft, self._helper, self._stack = request, draft, helper, stack
        self._shared = draft.site().config
        self._limiter = LocalRateLimiter()
        self._sampler = self._sampler_for(draft)

    async def run(self) -> DraftReport:
        request, helper = self._request, self._helper
        if request.explore:
            self._sampler.require_browser()
        self._choose_mode()
        await self._find_pages()
        if await self._needs_browser() and self._inventory.crawled:
            await self._find_pages()  # scripts may write the links, too
        if helper and request.wish:
            await self._apply_wish(helper)
        decisions = await self._explore(helper) if helper and request.explore else []
        samples = await self._readable_sample()
        self._choose_selector(samples)
        examples = await try_fields(self._draft, self._texts(samples), helper) if helper else {}
        report = await self._report(samples)
        if helper:
            report.field_examples, report.decisions = examples, decisions
            report.llm_tokens, report.cost_usd = helper.tokens, helper.cost_usd
        save(self._draft)
        return report

    def _choose_mode(self) -> None:
        """Chooses `mode: arrange`, unless the shared defaults set a mode, a language or a prompt."""
        if self._shared.restructure.model_fields_set.isdisjoint({"mode", "language", "prompt"}):
            self._draft.arrange = True
            self._draft.comments["restructure"] = (
                "With `provider: gemini`, a model adds headings and questions to the page's own words."
            )

    async def _find_pages(self) -> None:
        draft = self._draft
        found = self._inventory = await take_inventory(resolve_url(self._shared.start[0]), self._sampler)
        log.info("Found %s; reading a sample", several(len(found.addresses), "URL"))
        draft.start, draft.follow_links = found.start, LINK_DEPTH if found.crawled else 0
        draft.comments["follow_links"] = "No sitemap lists these pages, so they are found by their links."
        draft.include, draft.exclude = [everything_in(found.section)] if found.section else [], {}
        if proposed := propose_exclusions(list(self._pages()), section=found.section, crawled=found.crawled):
            # A site's list replaces the shared one.
            draft.exclude = dict.fromkeys(self._shared.exclude, "from the shared defaults") | proposed
        draft.categories = propose_categories(list(self._pages()))

    async def _needs_browser(self) -> bool:
        """Whether the site needs JavaScript, judged by rendering a few pages.

        If so, the draft uses the browser.
        """
        draft, samples = self._draft, await self._sample()
        suspects = _may_need_scripts(samples)[:_PAGES_TO_RENDER]
        if self._shared.fetch.via != "http" or not suspects:
            return False
        try:
            browser = self._sampler_for(replace(draft, browser=True))
        except ConfigError as error:
            if _is_shell(suspects[0]):
                raise ConfigError(
                    f"{suspects[0].address} has no text until its JavaScript runs. {error}"
                ) from None
            return False
        for rendered in await browser.read([sample.address for sample in suspects]):
            if _says_more(rendered, self._sampler.samples[rendered.address]):
                draft.browser, self._sampler = True, browser
                draft.comments["fetch"] = f"Pages such as {rendered.address} need JavaScript for their text."
                return True
        return False

    async def _apply_wish(self, helper: LlmHelper) -> None:
        wish, found = self._request.wish, self._inventory
        examples = await self._sample(_PAGES_FOR_A_MODEL)
        before = self._draft
        self._draft = await apply_wish(wish, before, found.addresses, examples, helper)
        self._draft.comments["start"] = f"The wish: {wish}"
        if found.crawled and self._draft.include != before.include:
            self._draft.notes.append("Links are followed only from `start` and from included pages.")

    async def _explore(self, helper: LlmHelper) -> list[Decision]:
        draft, pages = self._draft, self._pages()
        one_of_each: dict[str, str] = {}
        for sample in await self._readable_sample():
            if sample.is_html:
                one_of_each.setdefault(pages[sample.address], sample.address)
        explorer = Explorer(self._sampler, helper, self._request.max_steps)
        await explorer.explore(list(one_of_each.values())[:_PAGES_FOR_A_MODEL])
        draft.notes += explorer.notes
        if explorer.actions:
            draft.browser, draft.actions = True, explorer.actions
            draft.comments["fetch"] = "These actions revealed text. Each run replays them, with no model."
            self._sampler = self._sampler_for(draft)
        else:
            draft.notes.append("Exploring revealed no text that the pages do not hold already.")
        return explorer.decisions

    def _choose_selector(self, samples: Sequence[Sample]) -> None:
        draft, shared = self._draft, self._shared.extract
        pages = label_automatically([sample.response for sample in samples if sample.is_html], shared.drop)
        choice = choose_selector(pages)
        drop = choice.drop if choice else choose_drops(pages)
        draft.drop = [*shared.drop, *drop] if drop else []
        if choice:
            draft.selector = choice.selector
            draft.comments["extract"] = (
                f"It holds the body on {choice.matched} of {several(len(pages), 'sampled page')}."
            )
        else:
            draft.notes.append("No stable selector fits the whole sample, so the body is found on each page.")

    async def _report(self, samples: Sequence[Sample]) -> DraftReport:
        draft, config, texts = self._draft, self._draft.site().config, self._texts(samples)
        counts = dict(Counter(self._pages().values()).most_common())
        draft.notes += [*self._inventory.notes, *self._unread()]
        draft.notes += excluded_languages(self._inventory.addresses, draft.exclude)
        links = (link for sample in samples for link in sample.text.links)
        draft.notes += unlisted_documents(
            links, self._inventory.addresses, config.own_hosts, has_include=bool(draft.include)
        )
        draft.notes += language_advice(config, (text for _, text in texts))
        if documents := list(filter(is_document, self._pages())):
            draft.notes.append(
                f"PDFs or Office files are included ({len(documents):,}), such as {documents[0]}, and may be "
                "far longer than the estimate allows for. "
                "If they repeat the pages, exclude them, as with '*.pdf'."
            )
        markdown = {sample.address: text.markdown for sample, (_, text) in zip(samples, texts, strict=True)}
        typical = sorted(markdown, key=lambda address: len(markdown[address]))[len(markdown) // 2]
        return DraftReport(
            file=str(draft.path),
            settings=draft.data(),
            categories=counts,
            excluded=len(self._inventory.addresses) - sum(counts.values()),
            complete=self._inventory.complete,
            sampled=len(samples),
            sample_url=typical,
            sample_text=markdown[typical][:_EXCERPT],
            estimate=await estimate_run(config, counts, texts, self._sampler.seconds_per_page),
            notes=draft.notes,
        )

    def _pages(self) -> dict[str, str]:
        """The addresses that the draft includes, each with its category."""
        router = Router(self._draft.site().config)
        routes = ((address, router.route(address)) for address in self._inventory.addresses)
        return {address: route.category for address, route in routes if route.included}

    async def _sample(self, most: int = _SAMPLE) -> list[Sample]:
        pages = self._pages()
        # A document is slow to read, and says nothing about selectors.
        candidates = [address for address in pages if not is_document(address)] or pages
        return await self._sampler.read(spread(candidates, pages.__getitem__, most))

    async def _readable_sample(self) -> list[Sample]:
        if readable := [sample for sample in await self._sample() if sample.is_indexable]:
            return readable
        why = " ".join(self._unread()) or "They are all excluded, or say noindex. Give another address."
        raise BlockedError(f"None of the sampled pages can be indexed. {why}")

    def _texts(self, samples: Sequence[Sample]) -> list[tuple[str, Extracted]]:
        """Each sample's category, and its text as a run would extract it."""
        config, pages = self._draft.site().config, self._pages()
        categorized = ((pages[sample.address], sample) for sample in samples)
        return [(c, s.extract(ExtractOptions(config.extract, config.fields_of(c)))) for c, s in categorized]

    def _unread(self) -> list[str]:
        reasons = self._sampler.problems(self._pages())
        return [f"{len(reasons)} of the pages tried could not be read. {reasons[0]}"] if reasons else []

    def _sampler_for(self, draft: SiteDraft) -> Sampler:
        sampler = Sampler(draft.site(), self._limiter)
        self._stack.push_async_callback(sampler.aclose)
        return sampler


def _is_shell(sample: Sample) -> bool:
    return bool(sample.text.verdict and sample.text.verdict.kind == "script_shell")


def _may_need_scripts(samples: Sequence[Sample]) -> list[Sample]:
    """The pages worth rendering: empty app shells, then pages with scripts and short or duplicate text."""
    texts = Counter(text for _, text in {(s.response.url, s.text.markdown) for s in samples})

    def is_suspect(sample: Sample) -> bool:
        says_nothing_new = len(sample.text.markdown) < _THIN or texts[sample.text.markdown] > 1
        return sample.is_html and says_nothing_new and read_clues(sample.tree()).scripts

    return [*filter(_is_shell, samples), *(s for s in samples if not _is_shell(s) and is_suspect(s))]


def _says_more(rendered: Sample, served: Sample) -> bool:
    if rendered.problem:
        return False
    before = set(served.text.markdown.splitlines())
    gain = sum(len(line) for line in rendered.text.markdown.splitlines() if line not in before)
    return _is_shell(served) or gain >= _NOTABLE_GAIN
