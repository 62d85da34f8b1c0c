"""`ingest init`: from a URL to a draft that has been tried on the site."""

import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ingest.core.errors import BlockedError, ConfigError
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.text import Extracted, FieldValue
from ingest.core.urls import resolve_url
from ingest.discover.routing import Router
from ingest.extract.page import ExtractOptions
from ingest.fetch.browser import find_chromium
from ingest.onboard import scripts
from ingest.onboard.body_selector import choose_drops, choose_selector
from ingest.onboard.categories import propose_categories
from ingest.onboard.caveats import about_languages, about_pdfs
from ingest.onboard.draft import SiteDraft
from ingest.onboard.draft_file import require_vacant, save
from ingest.onboard.estimate import Estimate, estimate_run
from ingest.onboard.exclusions import propose_exclusions
from ingest.onboard.exploring import Decision, Explorer
from ingest.onboard.field_trial import try_fields
from ingest.onboard.inventory import LINK_DEPTH, Inventory, take_inventory
from ingest.onboard.labelling import label_automatically
from ingest.onboard.llm_helper import LlmHelper
from ingest.onboard.paths import everything_in, is_pdf
from ingest.onboard.sampling import Sample, Sampler, spread
from ingest.onboard.wish import grant

_SAMPLE = 24
_PAGES_FOR_A_MODEL = 6
_PAGES_TO_RENDER = 3
_EXCERPT = 600

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    path: Path
    wish: str = ""
    explore: bool = False
    max_steps: int = 8
    """For each page that is explored."""
    max_tokens: int = 100_000


@dataclass
class Findings:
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
    """Of the drafting itself."""


async def draft_site(request: Request) -> Findings:
    """Writes the file last, so that a failure leaves none."""
    require_vacant(request.path)
    draft = SiteDraft(request.path, [request.url.strip()])
    try:
        site = draft.site()
    except ConfigError as error:  # the shared defaults may name variables that only a run needs
        draft.local = True
        site = draft.site()
        draft.notes.append(f"The estimate is for a run with --local. {error}")
    if request.explore:
        find_chromium(site.config.fetch)
    with site.scrubbing_errors():
        async with AsyncExitStack() as stack:
            helper = LlmHelper(site, request.max_tokens) if request.wish or request.explore else None
            if helper:
                stack.push_async_callback(helper.close)
            return await _Drafting(request, draft, helper, stack).run()


class _Drafting:
    _inventory: Inventory

    def __init__(
        self, request: Request, draft: SiteDraft, helper: LlmHelper | None, stack: AsyncExitStack
    ) -> None:
        self._request, self._draft, self._helper, self._stack = request, draft, helper, stack
        self._shared = draft.site().config
        self._limiter = LocalRateLimiter()
        self._sampler = self._sampler_for(draft)

    async def run(self) -> Findings:
        request, helper = self._request, self._helper
        self._choose_mode()
        await self._lay_out()
        if await self._needs_browser() and self._inventory.crawled:
            await self._lay_out()  # scripts may write the links, too
        if helper and request.wish:
            await self._grant_wish(helper)
        decisions = await self._explore(helper) if helper and request.explore else []
        samples = await self._readable_sample()
        self._choose_selector(samples)
        examples = await try_fields(self._draft, self._texts(samples), helper) if helper else {}
        findings = await self._conclude(samples)
        if helper:
            findings.field_examples, findings.decisions = examples, decisions
            findings.llm_tokens, findings.cost_usd = helper.tokens, helper.cost_usd
        save(self._draft)
        return findings

    def _choose_mode(self) -> None:
        """Shared defaults that name a mode, translate or have their own prompt are left to decide."""
        if self._shared.restructure.model_fields_set.isdisjoint({"mode", "language", "prompt"}):
            self._draft.arrange = True
            self._draft.remarks["restructure"] = (
                "With `provider: gemini`, a model adds headings and questions to the page's own words."
            )

    async def _lay_out(self) -> None:
        draft = self._draft
        found = self._inventory = await take_inventory(resolve_url(self._shared.start[0]), self._sampler)
        log.info("Found %s addresses; reading a sample", f"{len(found.addresses):,}")
        draft.start, draft.follow_links = found.start, LINK_DEPTH if found.crawled else 0
        draft.remarks["follow_links"] = "No sitemap lists these pages, so they are found by their links."
        draft.include, draft.exclude = [everything_in(found.section)] if found.section else [], {}
        if proposed := propose_exclusions(list(self._pages()), section=found.section, crawled=found.crawled):
            # A site's list replaces the shared one.
            draft.exclude = dict.fromkeys(self._shared.exclude, "from the shared defaults") | proposed
        draft.categories = propose_categories(list(self._pages()))

    async def _needs_browser(self) -> bool:
        """Asks Chromium about the doubtful pages, if there is one."""
        draft, samples = self._draft, await self._sample()
        suspects = scripts.suspects(samples)[:_PAGES_TO_RENDER]
        if self._shared.fetch.via != "http" or not suspects:
            return False
        try:
            browser = self._sampler_for(replace(draft, browser=True))
        except ConfigError as error:
            if scripts.is_shell(suspects[0]):
                raise ConfigError(
                    f"{suspects[0].address} has no text until its JavaScript runs. {error}"
                ) from None
            return False
        for rendered in await browser.read([sample.address for sample in suspects]):
            if scripts.says_more(rendered, self._sampler.samples[rendered.address]):
                draft.browser, self._sampler = True, browser
                draft.remarks["fetch"] = f"Pages such as {rendered.address} need JavaScript for their text."
                return True
        return False

    async def _grant_wish(self, helper: LlmHelper) -> None:
        wish, found = self._request.wish, self._inventory
        examples = await self._sample(_PAGES_FOR_A_MODEL)
        before, self._draft = self._draft, await grant(wish, self._draft, found.addresses, examples, helper)
        self._draft.remarks["start"] = f"The wish: {wish}"
        if found.crawled and self._draft.include != before.include:
            self._draft.notes.append("Links are followed only from `start` and from included pages.")

    async def _explore(self, helper: LlmHelper) -> list[Decision]:
        draft, pages = self._draft, self._pages()
        one_of_each: dict[str, str] = {}
        for sample in await self._readable_sample():
            if sample.is_html:
                one_of_each.setdefault(pages[sample.address], sample.address)
        explorer = Explorer(self._sampler.web, helper, self._shared.extract, self._request.max_steps)
        found = await explorer.explore(list(one_of_each.values())[:_PAGES_FOR_A_MODEL])
        draft.notes += found.notes
        if found.actions:
            draft.browser, draft.actions = True, found.actions
            draft.remarks["fetch"] = "These actions revealed text. Each run replays them, with no model."
            self._sampler = self._sampler_for(draft)
        else:
            draft.notes.append("Exploring revealed no text that the pages do not hold already.")
        return found.decisions

    def _choose_selector(self, samples: Sequence[Sample]) -> None:
        draft, shared = self._draft, self._shared.extract
        pages = label_automatically([sample.response for sample in samples if sample.is_html], shared.drop)
        choice = choose_selector(pages)
        drop = choice.drop if choice else choose_drops(pages)
        draft.drop = [*shared.drop, *drop] if drop else []
        if choice:
            draft.selector = choice.selector
            draft.remarks["extract"] = f"It holds the body on {choice.matched} of {len(pages)} sampled pages."
        else:
            draft.notes.append("No stable selector fits the whole sample, so the body is found on each page.")

    async def _conclude(self, samples: Sequence[Sample]) -> Findings:
        draft, config, texts = self._draft, self._draft.site().config, self._texts(samples)
        counts = dict(Counter(self._pages().values()).most_common())
        advice = [*about_languages(config, [text for _, text in texts]), *about_pdfs(self._pages())]
        draft.notes += [*self._inventory.notes, *self._troubles(), *advice]
        by_length = sorted(zip(samples, texts, strict=True), key=lambda pair: len(pair[1][1].markdown))
        typical, (_, text) = by_length[len(by_length) // 2]
        return Findings(
            file=str(draft.path),
            settings=draft.data(),
            categories=counts,
            excluded=len(self._inventory.addresses) - sum(counts.values()),
            complete=self._inventory.complete,
            sampled=len(samples),
            sample_url=typical.address,
            sample_text=text.markdown[:_EXCERPT],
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
        # A PDF is slow to read, and says nothing about selectors.
        candidates = [address for address in pages if not is_pdf(address)] or pages
        return await self._sampler.read(spread(candidates, pages.__getitem__, most))

    async def _readable_sample(self) -> list[Sample]:
        if readable := [sample for sample in await self._sample() if sample.is_indexable]:
            return readable
        why = " ".join(self._troubles()) or "They are all excluded, or say noindex. Give another address."
        raise BlockedError(f"None of the sampled pages can be indexed. {why}")

    def _texts(self, samples: Sequence[Sample]) -> list[tuple[str, Extracted]]:
        """As a run would extract them, each with its category."""
        config, pages = self._draft.site().config, self._pages()
        categorized = ((pages[sample.address], sample) for sample in samples)
        return [(c, s.read(ExtractOptions(config.extract, config.fields_of(c)))) for c, s in categorized]

    def _troubles(self) -> list[str]:
        sampler, pages = self._sampler, self._pages()
        unfit = {a: f"{a}: {sample.objection}" for a, sample in sampler.samples.items() if sample.objection}
        reasons = sorted(reason for address, reason in (sampler.failures | unfit).items() if address in pages)
        return [f"{len(reasons)} of the pages tried could not be read. {reasons[0]}"] if reasons else []

    def _sampler_for(self, draft: SiteDraft) -> Sampler:
        sampler = Sampler(draft.site(), self._limiter)
        self._stack.push_async_callback(sampler.close)
        return sampler
