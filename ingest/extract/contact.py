"""Finds the telephone numbers and addresses that a site gives around its pages, as in a footer."""

import re
from collections.abc import Sequence
from itertools import islice

from lxml.html import HtmlElement

from ingest.core.text import Extracted
from ingest.extract.body.roles import roles_of
from ingest.extract.dom import base_address, drop_matches
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.walk import blocks_of
from ingest.extract.scrub import EMAIL, PHONE
from ingest.extract.visible.show import show_as_seen

_LONGEST_LINE = 400
_LONGEST_LABEL = 80
_MOST_LINES = 40
_REACH = 3
"""How many lines on each side of a detail may name its office, or give its town and its hours."""
_STREET = re.compile(
    r"\b\d{1,5}\w?,? (?:[A-Z0-9][\w.'-]* ){1,4}"
    r"(?:Road|Rd|Street|St|Avenue|Ave|Boulevard|Blvd|Drive|Dr|Lane|Ln|Way|Parkway|Pkwy|Court|Place|Square)\b"
    r"|\b[A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d\w? \d[A-Z]{2}\b|\bP\.? ?O\.? Box \d|\b(?i:address) ?:"
    r"|地\s*址\s*[:：]|[市区县].{0,20}[路街道].{0,8}\d+号"
)
_OTHER_PEOPLE = frozenset(
    {"dialog", "named dialog", "named consent", "named comments", "named reviews", "named related"}
    | {"named testimonial", "named byline", "article"}
)
"""Where an address may be a reader's or a supplier's."""
_NOTICE = re.compile(r"©|copyright|rights reserved|版权|ICP", re.IGNORECASE)


def contact_details(root: HtmlElement, url: str, drop: Sequence[str], page: Extracted) -> str:
    """Those that the page's body lacks, as Markdown under a top-level heading. Changes the tree."""
    drop_matches(root, drop)
    show_as_seen(root)
    blocks = [block for block in blocks_of([root], base_address(root, url)) if block.kind != "image"]
    said = _letters(page.markdown)
    chosen: set[int] = set()
    for at, block in enumerate(blocks):
        if any(_letters(detail) not in said for detail in _details(block)):
            chosen.add(at)
            for side in (range(at - 1, max(at - _REACH, 0) - 1, -1), range(at + 1, len(blocks))[:_REACH]):
                chosen.update(_labels(blocks, side, block))
    # A detail is given once. Its hours may be the same as another office's.
    texts = {blocks[at].text if _details(blocks[at]) else at: blocks[at].text for at in sorted(chosen)}
    lines = [" ".join(text.split()) for text in texts.values()][:_MOST_LINES]
    heading = "联系方式" if page.language.startswith("zh") else "Contact details"
    return "\n".join([f"# {heading}\n", *(f"- {line}" for line in lines)]) if lines else ""


def _details(block: RenderedBlock) -> list[str]:
    if len(block.text) > _LONGEST_LINE or block.kind in ("code", "table"):
        return []
    found = [m[0] for pattern in (EMAIL, _STREET) for m in pattern.finditer(block.text)]
    found += [m[0].removeprefix(m["label"] or "") for m in PHONE.finditer(block.text)]
    if not found and block.element.xpath("descendant::a[starts-with(@href, 'tel:')]"):
        found = re.findall(r"\d[\d .-]{5,}\d", block.text)
    is_foreign = found and any(roles_of(e) & _OTHER_PEOPLE for e in _around(block))
    return [] if is_foreign else found


def _around(block: RenderedBlock) -> list[HtmlElement]:
    """Up to the footer, if it is in one, since some themes put a whole page in an `article`."""
    above = [block.element, *block.element.iterancestors()]
    footers = (at for at, e in enumerate(above) if roles_of(e) & {"footer", "named footer"})
    return above[: next(footers, None)]


def _labels(blocks: list[RenderedBlock], side: range, detail: RenderedBlock) -> list[int]:
    """The short lines that stand with a detail, up to the first that does not."""
    near = {e for e in islice(detail.element.iterancestors(), 3) if e.tag not in ("html", "body")}
    labels = []
    for at in side:
        text, above = blocks[at].text, blocks[at].element.iterancestors()
        is_plain = len(text) <= _LONGEST_LABEL and not blocks[at].linked and not _NOTICE.search(text)
        if not is_plain or near.isdisjoint(above) or blocks[at].kind == "table":
            break
        # What follows a detail belongs to it if it has figures, as hours do. "Follow us" does not.
        if side.step > 0 and not any(map(str.isdigit, text)):
            break
        labels.append(at)
        if blocks[at].kind == "heading":
            break
    return labels


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()
