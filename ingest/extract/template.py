"""Learns which blocks belong to a site's template, from a sample of its pages."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ingest.extract.body.outline import Outline
from ingest.extract.body.read import base_address, drop_matches
from ingest.extract.body.repeats import fingerprints
from ingest.extract.dom import parse_html
from ingest.extract.markdown.walk import blocks_of

MIN_SAMPLE = 10
_MOST_PAGES = 0.6
_SUBJECT = frozenset({"tab", "named details", "named price", "named faq"})
"""On a site that has only products, nothing else tells a shared warranty from a banner."""


def template_candidates(html: str, url: str, drop: Sequence[str] = ()) -> dict[str, str]:
    """The text of each block of one page that could be template, by fingerprint.

    What is marked as a menu or a footer needs no learning, and its words may be content elsewhere.
    """
    root = parse_html(html)
    drop_matches(root, drop)
    page = Outline(blocks_of([root], base_address(root, url)))
    known = fingerprints(page.blocks)
    return {
        known[block]: block.text
        for block, roles, inner in zip(page.blocks, page.roles, page.inner, strict=True)
        if block in known and inner and roles.isdisjoint(_SUBJECT)
    }


def learn_template(samples: Sequence[tuple[str, Mapping[str, str]]]) -> dict[str, str]:
    """The blocks to leave out, from each sampled page's category and candidates."""
    if len(samples) < MIN_SAMPLE:
        return {}
    pages = Counter(category for category, _ in samples)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    texts: dict[str, str] = {}
    for category, candidates in samples:
        texts.update(candidates)
        for fingerprint in candidates:
            found[fingerprint][category] += 1
    return {key: texts[key] for key in sorted(found) if _is_site_wide(found[key], pages)}


def _is_site_wide(found: Counter[str], pages: Counter[str]) -> bool:
    """On most pages, and still on half of them without the category that has it most."""
    [(category, there)] = found.most_common(1)
    elsewhere = found.total() - there
    return found.total() > _MOST_PAGES * pages.total() and 2 * elsewhere >= pages.total() - pages[category]
