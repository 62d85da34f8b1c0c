"""A new selector for a site whose own has stopped matching, from each page's last good text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from ingest.app.doctor import Check
from ingest.app.services import open_state
from ingest.config.site import Site
from ingest.core.text import Extracted
from ingest.extract.page import ExtractOptions
from ingest.onboard.body_selector import choose_selector
from ingest.onboard.config_patch import amendment
from ingest.onboard.draft_file import flow
from ingest.onboard.labelling import label_by_old_text, share_kept
from ingest.onboard.sampling import Sample, Sampler, spread
from ingest.state.page import Condition, Page
from ingest.sync.page_view import view_page

_SAMPLE = 8
_RECOGNISABLE = 0.5


@dataclass(frozen=True, slots=True)
class SelectorCheck(Check):
    selector: str | None = None
    """The one proposed."""
    diff: str = ""


async def check_selector(site: Site) -> SelectorCheck | None:
    """None where there is nothing to compare: no selector, or no indexed page that can be read today."""
    config = site.config.extract
    old = _last_good_texts(site) if config.selector else {}
    if not old:
        return None
    sampler = Sampler(site)
    try:
        samples = [page for page in await sampler.read(list(old)) if page.is_html and not page.objection]
    finally:
        await sampler.close()
    if not samples:
        return None
    broken = [sample for sample in samples if not sample.read(ExtractOptions(config)).selector_matched]
    said = f"{config.selector} matches on {len(samples) - len(broken)} of {len(samples)} indexed pages tried."
    if not broken:
        return SelectorCheck("selector", "ok", said)
    # A page on which it never matched, such as a home page, is no sign of a redesign.
    is_redesign = len(broken) == len(samples) or any(old[s.address].selector_matched for s in broken)
    result: Literal["ok", "failed"] = "failed" if is_redesign else "ok"
    keys = _proposal(site, samples, broken, old)
    kept = _share_recovered(site, keys, broken, old) if keys else 0.0
    if kept < _RECOGNISABLE:
        advice = "No stable selector holds the text that the others had. Without one, their body is found."
        return SelectorCheck("selector", result, f"{said} {advice}")
    spelled = ", ".join(f"`{key}: {flow(value)}`" for key, value in keys.items())
    detail = f"{said} Under `extract`, set {spelled}: that finds {kept:.0%} of the others' last good text."
    diff = amendment(site.path, keys) if site.path else ""
    return SelectorCheck("selector", result, detail, str(keys["selector"]), site.scrub(diff))


def _last_good_texts(site: Site) -> dict[str, Extracted]:
    """By address. The edition names the text that was published; a held page's own is newer."""
    with open_state(site.env, local=site.local) as state:
        row = state.sites.find(site.config.name, local=site.local)
        if row is None:
            return {}
        pages = state.site(row.id).pages
        kinds = {page.url: _kind(page) for page in pages.indexed() if "html" in (page.media_type or "")}
        texts = {}
        for page in pages.among(spread(kinds, kinds.__getitem__, _SAMPLE)):
            version = view_page(state.cache, page).version
            if version and (text := state.cache.load(Extracted, version.extraction)):
                texts[page.address] = text
        return texts


def _kind(page: Page) -> str:
    """Pages that a run found damaged are a group of their own, so that the sample has some."""
    return "damaged" if page.condition == Condition.HELD or page.selector_matched is False else page.category


def _proposal(
    site: Site, samples: Sequence[Sample], broken: Sequence[Sample], old: Mapping[str, Extracted]
) -> dict[str, object]:
    """The keys of `extract` to change. The old selector stays beside the new while any page needs it."""
    config = site.config.extract
    responses, texts = [s.response for s in broken], [old[s.address].markdown for s in broken]
    choice = choose_selector(label_by_old_text(responses, texts, config.drop), coverage=0.5)
    if choice is None:
        return {}
    selector = choice.selector if len(broken) == len(samples) else f"{config.selector}, {choice.selector}"
    keys: dict[str, object] = {"selector": selector}
    if choice.drop:
        keys["drop"] = [*config.drop, *choice.drop]
    before, after = ExtractOptions(config), ExtractOptions(config.model_copy(update=keys))
    sound = [sample for sample in samples if sample not in broken]
    return keys if all(s.read(before).markdown == s.read(after).markdown for s in sound) else {}


def _share_recovered(
    site: Site, keys: Mapping[str, object], broken: Sequence[Sample], old: Mapping[str, Extracted]
) -> float:
    options = ExtractOptions(site.config.extract.model_copy(update=keys))
    return fmean(share_kept(old[page.address].markdown, page.read(options).markdown) for page in broken)
