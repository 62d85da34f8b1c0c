"""The evidence on each block, as named numbers for the model to weigh. A change here calls for a new fit."""

import re
from collections import Counter, defaultdict
from itertools import compress
from math import log

from ingest.extract.body.outline import Outline, Region, Totals
from ingest.extract.body.roles import FRAME, SECONDARY
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.paragraph import CURRENCIES

Signals = dict[str, float]

SHORTEST_PROSE = 80
NEAR = 150
"""About the size of a card."""

_PRICE = re.compile(rf"[{CURRENCIES}] ?\d|\d ?(?:[€元]|usd|eur)")
_SITE_TALK = re.compile(
    r"cookie|©|copyright|rights reserved|privacy|terms of|subscribe|newsletter|sign (?:up|in)|log ?in|"
    r"affiliate|commission|javascript|your (?:browser|cart|inbox|email)|版权|备案|icp备|隐私|登录|注册|订阅"
)
_CALL_TO_ACT = re.compile(
    r"(?:(?:read|learn|see|view|show|load) (?:more|all)|share|follow|add to|shop|skip|back to|click|contact|"
    r"related|previous|next|get|book|download)(?![\w-])|查看|了解更多|分享|返回|上一|下一"
)
_AFTERWORD = re.compile(
    r"\b(?:related|you (?:may|might)|also (?:like|read|bought)|more (?:from|like|articles|stories|posts)|"
    r"similar|recommended|recent|latest|popular|trending|comments?|leave a|about the author|reviews|"
    r"newsletter|subscribe|(?:keep|continue) reading|read (?:next|more)|share|table of contents|on this page"
    r")\b|相关|推荐|热门|评论"
)
_SENTENCE_END = tuple('.!?:。！？：”"')
_SCALES = {"near": NEAR, "around": 700, "wide": 3000}
_MAIN_WRAPPERS = frozenset({"wrapper main", "wrapper article", "wrapper named body"})


def signals_of(page: Outline) -> list[Signals]:
    """What can be seen of each block and of the elements around it."""
    rows = [_own(block, size) for block, size in zip(page.blocks, page.sizes, strict=True)]
    prose = Totals(
        size if inner and size >= SHORTEST_PROSE else 0
        for size, inner in zip(page.unlinked_sizes, page.inner, strict=True)
    )
    _add_roles(rows, page)
    _add_place(rows, page, prose)
    _add_repeats(rows, page)
    _add_series(rows, page)
    add_shares(rows, page, "unlinked", page.unlinked)
    add_shares(rows, page, "prose", prose)
    # Links and scraps of text are clutter around an article, but they are all that a listing has.
    wordy = prose.whole / (page.inner_size.whole + 1)
    for row in compress(rows, page.inner):
        row["inner"] = 1
        row["wordy page"] = wordy
        row["linked on a wordy page"] = row["linked"] * wordy
        row["no prose around on a wordy page"] = (1 - row["prose around"]) * wordy
    return rows


def add_shares(rows: list[Signals], page: Outline, name: str, part: Totals) -> None:
    """How much of the text around each block is `part`, at three scales."""
    for scale, size in _SCALES.items():
        key = f"{name} {scale}"
        for row, region in zip(rows, page.enclosing(size), strict=True):
            row[key] = part.within(region) / page.size.within(region)


def _own(block: RenderedBlock, size: float) -> Signals:
    text = block.text
    start = text[:300].lower()
    row = {"bias": 1, block.kind: 1, "length": log(min(size, 600) / 60), "linked": block.linked / len(text)}
    if size < 25:
        row["short"] = 1
    if block.level == 1:
        row["title"] = 1
    if block.element.tag == "p":
        row["in p"] = 1
    if text.endswith(_SENTENCE_END):
        row["sentence"] = 1
    if text.endswith(("...", "…", "…]")):
        row["teaser"] = 1
    if _PRICE.search(start):
        row["price"] = 1
    if _SITE_TALK.search(start):
        row["site talk"] = 1
    if size < SHORTEST_PROSE and _CALL_TO_ACT.match(start) and not any(map(str.isdigit, start)):
        row["call to act"] = 1
    return row


def _add_roles(rows: list[Signals], page: Outline) -> None:
    wrappers = _MAIN_WRAPPERS & frozenset().union(*page.roles)
    held: dict[str, float] = defaultdict(float)
    for roles, size in compress(zip(page.roles, page.sizes, strict=True), page.inner):
        for role in roles & SECONDARY:
            held[role] += size
    by_roles: dict[frozenset[str], Signals] = {}
    for roles in set(page.roles):
        signals = by_roles[roles] = dict.fromkeys((*roles, *(f"outside {w}" for w in wrappers - roles)), 1)
        if roles & FRAME:
            signals["frame"] = 1
        if secondary := roles & SECONDARY:
            signals["secondary"] = 1
            signals["secondary share"] = min(held[role] for role in secondary) / (page.inner_size.whole + 1)
    for row, roles in zip(rows, page.roles, strict=True):
        row.update(by_roles[roles])


def _add_place(rows: list[Signals], page: Outline, prose: Totals) -> None:
    afterword_level = 0
    for index, (row, block) in enumerate(zip(rows, page.blocks, strict=True)):
        row["prose so far"] = prose.between(0, index) / (prose.whole + 1)
        if page.title is not None and index < page.title:
            row["before title"] = 1
        elif page.title is not None:
            row["close to title"] = 1 / (1 + page.size.between(page.title, index) / 1000)
        if block.level and (not afterword_level or block.level <= afterword_level):
            afterword_level = block.level if row["prose so far"] > 0.15 and _opens_afterword(block) else 0
        if afterword_level:
            row["under afterword"] = 1


def _opens_afterword(heading: RenderedBlock) -> bool:
    return heading.level > 1 and len(heading.text) < 50 and bool(_AFTERWORD.search(heading.text.lower()))


def _add_repeats(rows: list[Signals], page: Outline) -> None:
    counts = Counter(block.text for block in page.blocks)
    seen = set()
    for row, block in zip(rows, page.blocks, strict=True):
        if counts[block.text] > 1:
            row["said before" if block.text in seen else "said again"] = 1
            seen.add(block.text)


def _add_series(rows: list[Signals], page: Outline) -> None:
    """Like siblings are cards or posts: the subject of a listing or a thread, and a distraction elsewhere."""
    links = Totals(row["linked"] > 0.8 for row in rows)
    series: dict[tuple[object, ...], list[Region]] = defaultdict(list)
    for region in page.regions:
        if region.end - region.start > 1:
            first_class = region.element.get("class", "").strip().partition(" ")[0]
            series[region.parent, region.element.tag, first_class].append(region)
    for members in series.values():
        sizes = [page.size.within(member) for member in members]
        if len(members) < 3 or max(sizes) > 0.6 * sum(sizes):
            continue
        share = sum(map(page.inner_size.within, members)) / (page.inner_size.whole + 1)
        name = "cards" if sum(links.within(m) > 0 for m in members) > 0.8 * len(members) else "series"
        for member in members:
            for row in rows[member.start : member.end]:
                row[name] = 1
                row[f"{name} share"] = max(share, row.get(f"{name} share", 0))
