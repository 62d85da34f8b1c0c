"""The evidence on each block, by name, for the model to weigh. A change here calls for a new fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress

from ingest.extract.body.outline import Outline, Region, Totals
from ingest.extract.body.roles import FRAME, SECONDARY
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.paragraph import CURRENCIES

Marks = frozenset[str]
Measures = dict[str, list[float]]

SHORTEST_PROSE = 80
NEAR = 150
"""About the size of a card."""
_AROUND = 700
_WIDE = 3000

_CODES = "usd|eur|gbp|chf|cad|aud|rmb|cny|kr|zł"
_PRICE = re.compile(rf"[{CURRENCIES}] ?\d|\d ?(?:[€元円]|(?:{_CODES})\b)|\b(?:{_CODES}|rs)\.? ?\d")
_DIGIT = re.compile(r"\d")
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
_TOPICS = {
    "under reviews": re.compile("review|rating|customers|testimonial|评价"),
    "under details": re.compile("descri|detail|spec|feature|overview|material|dimension|详情|参数|规格"),
    "under questions": re.compile("faq|question|[?？]|问题"),
}
_BUYING = ("add to cart", "add to bag", "add to basket", "buy now", "加入购物车", "立即购买")
_MAIN_WRAPPERS = frozenset({"wrapper main", "wrapper article", "wrapper named body"})


@dataclass(frozen=True, slots=True)
class Signals:
    marks: list[Marks]
    """What is true of each block, such as `price` or `named footer`."""
    measures: Measures
    """Each has a number for each block."""
    page: dict[str, float]
    """Numbers that tell the kind of page: links and scraps are clutter on an article, but all of a listing."""


def signals_of(page: Outline) -> Signals:
    """What can be seen of each block, of the elements around it, and of the page."""
    prose = Totals(
        size if inner and size >= SHORTEST_PROSE else 0
        for size, inner in zip(page.unlinked_sizes, page.inner, strict=True)
    )
    own = list(map(_own_marks, page.blocks, page.sizes))
    _mark_repeats(own, page)
    _mark_sections(own, page, prose)
    by_roles = _role_marks(page)
    marks = [by_roles[roles].union(found) for roles, found in zip(page.roles, own, strict=True)]
    prices = Totals("price" in found for found in marks)
    measures = {
        "size": page.sizes,
        "linked": [block.linked / len(block.text) for block in page.blocks],
        "secondary share": _secondary_share(page),
        **_place(page, prose),
        **_surroundings(page, marks, prose, prices),
        **_lookalikes(page),
        **_series(page, prices),
    }
    return Signals(marks, measures, _of_page(page, marks, measures, prose))


def _own_marks(block: RenderedBlock, size: float) -> list[str]:
    text = block.text
    start = text[:300].lower()
    has_digit = _DIGIT.search(start)
    marks: list[str] = [block.kind]
    if block.element.tag == "p":
        marks.append("in p")
    if not block.element.get("class"):
        marks.append("no class")
    if text.endswith(_SENTENCE_END):
        marks.append("sentence")
    if text.endswith(("...", "…", "…]")):
        marks.append("teaser")
    if has_digit and _PRICE.search(start):
        marks.append("price")
    if _SITE_TALK.search(start):
        marks.append("site talk")
    if size < SHORTEST_PROSE and not has_digit and _CALL_TO_ACT.match(start):
        marks.append("call to act")
    if start.startswith(_BUYING):
        marks.append("buying")
    if start.startswith("i ") or " i " in start or " my " in start:
        marks.append("first person")
    return marks


def _mark_repeats(marks: list[list[str]], page: Outline) -> None:
    counts = Counter(block.text for block in page.blocks)
    seen = set()
    for found, block in zip(marks, page.blocks, strict=True):
        if counts[block.text] > 1:
            found += ("repeated", "said before" if block.text in seen else "said again")
            seen.add(block.text)


def _mark_sections(marks: list[list[str]], page: Outline, prose: Totals) -> None:
    """What the headings above a block announce."""
    open_levels: dict[str, int] = {}
    for index, (found, block) in enumerate(zip(marks, page.blocks, strict=True)):
        if block.level:
            topics = _topics(block, is_late=prose.between(0, index) > 0.15 * (prose.whole + 1))
            still_open = {topic: level for topic, level in open_levels.items() if level < block.level}
            open_levels = dict.fromkeys(topics, block.level) | still_open
        found += open_levels


def _topics(heading: RenderedBlock, *, is_late: bool) -> list[str]:
    if heading.level == 1 or len(heading.text) >= 50:
        return []
    text = heading.text.lower()
    topics = [topic for topic, words in _TOPICS.items() if words.search(text)]
    return [*topics, "under afterword"] if is_late and _AFTERWORD.search(text) else topics


def _role_marks(page: Outline) -> dict[frozenset[str], Marks]:
    is_inner = dict(zip(page.roles, page.inner, strict=True))
    wrappers = _MAIN_WRAPPERS & frozenset().union(*is_inner)
    marks = {}
    for roles, inner in is_inner.items():
        groups = {"inner": inner, "frame": roles & FRAME, "secondary": roles & SECONDARY}
        marks[roles] = roles.union(compress(groups, groups.values()), (f"outside {w}" for w in wrappers - roles))
    return marks


def _secondary_share(page: Outline) -> list[float]:
    """Comments or reviews that fill most of a page are its subject."""
    held: dict[str, float] = defaultdict(float)
    for roles, size in compress(zip(page.roles, page.sizes, strict=True), page.inner):
        for role in roles & SECONDARY:
            held[role] += size / page.inner_size.whole
    shares = {roles: min((held[role] for role in roles & SECONDARY), default=0) for roles in set(page.roles)}
    return [shares[roles] for roles in page.roles]


def _place(page: Outline, prose: Totals) -> Measures:
    title = page.title or 0
    depth: dict[Region | None, int] = {None: 0}
    shared: dict[Region | None, float] = {}
    for region in page.regions:
        above = region.parent
        depth[region] = depth[above] + (above is None or above.end - above.start > region.end - region.start)
        has_title = region.start <= title < region.end
        shared[region] = page.unlinked.within(region) / (page.unlinked.whole + 1) if has_title else shared[above]
    title_depth = depth[page.innermost[title]]
    since_heading: list[float] = []
    for block in page.blocks:
        since_heading.append(since_heading[-1] + 1 if since_heading and not block.level else 0)
    return {
        "prose so far": prose.shares_before(),
        "inner so far": page.inner_size.shares_before(),
        "blocks from title": [index - title for index in range(len(page.blocks))],
        "blocks from heading": since_heading,
        "depth below title": [depth[region] - title_depth for region in page.innermost],
        "region shared with title": [shared[region] for region in page.innermost],
    }


def _surroundings(page: Outline, marks: list[Marks], prose: Totals, prices: Totals) -> Measures:
    """What the smallest region of a given size around each block is made of."""

    def ratio(part: Totals, whole: Totals, size: float) -> list[float]:
        regions = page.enclosing(size)
        ratios = {region: part.within(region) / whole.within(region) for region in set(regions)}
        return [ratios[region] for region in regions]

    count = Totals([1] * len(marks))
    repeated = page.size_of(["repeated" in found for found in marks])
    personal = page.size_of(["first person" in found for found in marks])
    return {
        "prose near": ratio(prose, page.size, NEAR),
        "prose around": ratio(prose, page.size, _AROUND),
        "unlinked near": ratio(page.unlinked, page.size, NEAR),
        "unlinked wide": ratio(page.unlinked, page.size, _WIDE),
        "repeated near": ratio(repeated, page.size, NEAR),
        "repeated wide": ratio(repeated, page.size, _WIDE),
        "first person wide": ratio(personal, page.size, _WIDE),
        "block size near": ratio(page.size, count, NEAR),
        "block size wide": ratio(page.size, count, _WIDE),
        "prices wide": ratio(prices, count, _WIDE),
        "headings wide": ratio(Totals(block.level > 0 for block in page.blocks), count, _WIDE),
    }


def _lookalikes(page: Outline) -> Measures:
    """Blocks in the same markup play the same part: an article's paragraphs, or each post's date."""
    styles = [(region.style, region.parent and region.parent.style) for region in page.innermost]
    counts = Counter(styles)
    sizes = dict.fromkeys(counts, 0.0)
    unlinked = dict.fromkeys(counts, 0.0)
    for style, size, unlinked_size in zip(styles, page.sizes, page.unlinked_sizes, strict=True):
        sizes[style] += size
        unlinked[style] += unlinked_size
    return {
        "lookalikes": [counts[style] for style in styles],
        "lookalikes share": [sizes[style] / page.size.whole for style in styles],
        "lookalikes size": [sizes[style] / counts[style] for style in styles],
        "lookalikes unlinked": [unlinked[style] / sizes[style] for style in styles],
    }


def _series(page: Outline, prices: Totals) -> Measures:
    """Like siblings are cards or posts: the subject of a listing or a thread, and a distraction elsewhere."""
    links = Totals(block.linked > 0.8 * len(block.text) for block in page.blocks)
    series: dict[tuple[object, ...], list[Region]] = defaultdict(list)
    for region in page.regions:
        if region.end - region.start > 1:
            tag, classes = region.style
            series[region.parent, tag, classes.strip().partition(" ")[0]].append(region)
    names = ("cards share", "series share", "series length", "series priced")
    measures = {name: [0.0] * len(page.blocks) for name in names}
    for members in series.values():
        sizes = [page.size.within(member) for member in members]
        if len(members) < 3 or max(sizes) > 0.6 * sum(sizes):
            continue
        name = "cards share" if _share_having(links, members) > 0.8 else "series share"
        share = sum(map(page.inner_size.within, members)) / (page.inner_size.whole + 1)
        found = {
            name: max(share, measures[name][members[0].start]),
            "series length": len(members),
            "series priced": _share_having(prices, members),
        }
        for name, value in found.items():
            for member in members:
                measures[name][member.start : member.end] = [value] * (member.end - member.start)
    return measures


def _share_having(part: Totals, regions: list[Region]) -> float:
    return sum(part.within(region) > 0 for region in regions) / len(regions)


def _of_page(page: Outline, marks: list[Marks], measures: Measures, prose: Totals) -> dict[str, float]:
    inner = list(compress(marks, page.inner))
    size = page.inner_size.whole + 1

    def share(mark: str) -> float:
        return sum(mark in found for found in inner) / (len(inner) + 1)

    return {
        "page size": size,
        "page block size": size / (len(inner) + 1),
        "page prose": prose.whole / size,
        "page unlinked": sum(compress(page.unlinked_sizes, page.inner)) / size,
        "page prices": share("price"),
        "page product": share("named product"),
        "page filters": share("named filter"),
        "page buying": sum("buying" in found for found in marks),
        "page cards": max(measures["cards share"]),
        "page series": max(measures["series share"]),
        "page has title": page.title is not None,
    }
