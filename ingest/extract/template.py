"""Learns which blocks belong to a site's template, from a sample of its pages."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ingest.extract.body.read import base_address, drop_matches
from ingest.extract.body.repeats import fingerprint, may_be_template
from ingest.extract.dom import parse_html
from ingest.extract.markdown.walk import blocks_of

MIN_SAMPLE = 10


def template_candidates(html: bytes, url: str, drop: Sequence[str] = ()) -> dict[str, str]:
    """The text of each block of one page that could be template, by fingerprint."""
    root = parse_html(html)
    drop_matches(root, drop)
    blocks = blocks_of([root], base_address(root, url))
    return {fingerprint(block): block.text for block in blocks if may_be_template(block)}


def learn_template(samples: Sequence[tuple[str, Mapping[str, str]]]) -> dict[str, str]:
    """The blocks to leave out, from each sampled page's category and candidates."""
    if len(samples) < MIN_SAMPLE:
        return {}
    pages = Counter(key for _, candidates in samples for key in candidates)
    texts = {key: text for _, candidates in samples for key, text in candidates.items()}
    return {key: texts[key] for key in sorted(pages) if pages[key] > 0.6 * len(samples)}
