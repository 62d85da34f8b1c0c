"""The evidence on each block, by name, for the model to weigh. A change here calls for a new fit."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, compress

import numpy as np

from ingest.extract.body.outline import Numbers, Outline, Region, Totals
from ingest.extract.body.roles import FRAME, SECONDARY
from ingest.extract.markdown.blocks import RenderedBlock
from ingest.extract.markdown.paragraph import CURRENCIES

Marks = frozenset[str]
Measures = dict[str, Numbers]

SHORTEST_PROSE = 80
LINK_SHARE = 0.8
"""A block with more of its text in links is a link."""
NEAR = 150
"""About the size of a card."""
_AROUND = 700
_WIDE = 3000

_CODES = "usd|eur|gbp|chf|cad|aud|rmb|cny|kr|zł"
_PRICE = re.compile(rf"[{CURRENCIES}] ?\d|\d ?(?:[€元円]|(?:{_CODES})\b)|\b(?:{_CODES}|rs)\.? ?\d")
_MONEY = (
    *CURRENCIES,
    "元",
    "円",
    *_CODES.split("|"),
    "rs.",
    "rs ",
    *(f"rs{digit}" for digit in range(1, 10)),
)
"""Only a block that has one of these is searched for a price."""
_DIGIT = re.compile(r"\d")
_SITE_TALK = (
    *("cookie", "©", "copyright", "rights reserved", "privacy", "terms of", "subscribe", "newsletter"),
    *("sign up", "sign in", "log in", "login", "affiliate", "commission", "javascript", "your browser"),
    *("your cart", "your inbox", "your email", "版权", "备案", "icp备", "隐私", "登录", "注册", "订阅"),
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
    """Numbers that tell the kind of page: links are clutter on an article, but all of a listing."""


def signals_of(page: Outline) -> Signals:
    """What can be seen of each block, of the elements around it, and of the page."""
    prose = Totals(page.unlinked_sizes * page.inner * (page.unlinked_sizes >= SHORTEST_PROSE))
    own = _own_marks(page)
    _mark_repeats(own, page)
    _mark_sections(own, page, prose)
    by_roles = _role_marks(page)
    marks = [by_roles[roles].union(found) for roles, found in zip(page.roles, own, strict=True)]
    prices = Totals(["price" in found for found in marks])
    measures = {
        "size": page.sizes,
        "linked": page.linked,
        "secondary share": _secondary_share(page),
        **_place(page, prose),
        **_surroundings(page, marks, prose, prices),
        **_lookalikes(page),
        **_series(page, prices),
    }
    return Signals(marks, measures, _of_page(page, marks, measures, prose))


def _own_marks(page: Outline) -> list[list[str]]:
    starts = [block.text[:300].lower() for block in page.blocks]
    rows = list(
        map(_plain_marks, page.blocks, page.innermost, starts, (page.sizes < SHORTEST_PROSE).tolist())
    )
    search = _Search(starts)
    for index in search.having(_SITE_TALK):
        rows[index].append("site talk")
    for index in search.having(("\0i ", " i ", " my ")):
        rows[index].append("first person")
    for index in search.having(_MONEY):
        if _DIGIT.search(starts[index]) and _PRICE.search(starts[index]):
            rows[index].append("price")
    return rows


class _Search:
    """Looks for a phrase in all the texts at once, which is far quicker than a pattern tried on each."""

    def __init__(self, texts: list[str]) -> None:
        self._joined = "\0" + "\0".join(texts)
        self._ends = list(accumulate(len(text) + 1 for text in texts))

    def having(self, phrases: Iterable[str]) -> set[int]:
        return {index for phrase in phrases for index in self._find(phrase)}

    def _find(self, phrase: str) -> Iterator[int]:
        start = 0
        while (at := self._joined.find(phrase, start)) >= 0:
            index = bisect_right(self._ends, at)
            yield index
            start = self._ends[index]


def _plain_marks(block: RenderedBlock, region: Region, start: str, is_short: bool) -> list[str]:
    marks: list[str] = [block.kind]
    tag, classes = region.style
    if tag == "p":
        marks.append("in p")
    if not classes:
        marks.append("no class")
    if block.text.endswith(_SENTENCE_END):
        marks.append("sentence")
    if block.text.endswith(("...", "…", "…]")):
        marks.append("teaser")
    if is_short and _CALL_TO_ACT.match(start) and not _DIGIT.search(start):
        marks.append("call to act")
    if start.startswith(_BUYING):
        marks.append("buying")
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
    for found, block, before in zip(marks, page.blocks, prose.shares_before().tolist(), strict=True):
        if block.level:
            topics = _topics(block, is_late=before > 0.15)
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
        marks[roles] = roles.union(
            compress(groups, groups.values()), (f"outside {w}" for w in wrappers - roles)
        )
    return marks


def _secondary_share(page: Outline) -> Numbers:
    """Comments or reviews that fill most of a page are its subject."""
    sizes: dict[frozenset[str], float] = defaultdict(float)
    for roles, size in compress(zip(page.roles, page.sizes.tolist(), strict=True), page.inner):
        sizes[roles] += size
    held: dict[str, float] = defaultdict(float)
    for roles, size in sizes.items():
        for role in roles & SECONDARY:
            held[role] += size / page.inner_size.whole
    shares = {roles: min((held[role] for role in roles & SECONDARY), default=0) for roles in set(page.roles)}
    return np.array([shares[roles] for roles in page.roles], np.float64)


def _place(page: Outline, prose: Totals) -> Measures:
    title = page.title or 0
    indexes, depths = np.arange(len(page.blocks), dtype=np.float64), page.depths().astype(np.float64)
    last_headings = np.maximum.accumulate(indexes * [block.level > 0 for block in page.blocks])
    return {
        "prose so far": prose.shares_before(),
        "inner so far": page.inner_size.shares_before(),
        "blocks from title": indexes - title,
        "blocks from heading": indexes - last_headings,
        "depth below title": depths - depths[title],
        "region shared with title": page.unlinked.within_each(page.shared_with(title))
        / (page.unlinked.whole + 1),
    }


def _surroundings(page: Outline, marks: list[Marks], prose: Totals, prices: Totals) -> Measures:
    """What the smallest region of a given size around each block is made of."""
    near, around, wide = map(page.enclosing, (NEAR, _AROUND, _WIDE))
    size_near, size_around, size_wide = map(page.size.within_each, (near, around, wide))
    blocks_near, blocks_wide = near[1] - near[0], wide[1] - wide[0]
    repeated = page.size_of(["repeated" in found for found in marks])
    personal = page.size_of(["first person" in found for found in marks])
    headings = Totals([block.level > 0 for block in page.blocks])
    return {
        "prose near": prose.within_each(near) / size_near,
        "prose around": prose.within_each(around) / size_around,
        "unlinked near": page.unlinked.within_each(near) / size_near,
        "unlinked wide": page.unlinked.within_each(wide) / size_wide,
        "repeated near": repeated.within_each(near) / size_near,
        "repeated wide": repeated.within_each(wide) / size_wide,
        "first person wide": personal.within_each(wide) / size_wide,
        "block size near": size_near / blocks_near,
        "block size wide": size_wide / blocks_wide,
        "prices wide": prices.within_each(wide) / blocks_wide,
        "headings wide": headings.within_each(wide) / blocks_wide,
    }


def _lookalikes(page: Outline) -> Measures:
    """Blocks in the same markup play the same part: an article's paragraphs, or each post's date."""
    numbers: dict[object, int] = {}
    styles = np.array(
        [numbers.setdefault((r.style, r.parent and r.parent.style), len(numbers)) for r in page.innermost]
    )
    counts, sizes, unlinked = (
        np.bincount(styles, weights)[styles].astype(np.float64)
        for weights in (None, page.sizes, page.unlinked_sizes)
    )
    return {
        "lookalikes": counts,
        "lookalikes share": sizes / page.size.whole,
        "lookalikes size": sizes / counts,
        "lookalikes unlinked": unlinked / sizes,
    }


def _series(page: Outline, prices: Totals) -> Measures:
    """Like siblings are cards or posts: the subject of a listing or a thread, and a distraction elsewhere."""
    links = Totals((page.linked > LINK_SHARE).tolist())
    series: dict[tuple[object, ...], list[Region]] = defaultdict(list)
    for region in page.regions:
        if region.end - region.start > 1:
            tag, classes = region.style
            series[region.parent, tag, classes.strip().partition(" ")[0]].append(region)
    names = ("cards share", "series share", "series length", "series priced")
    measures = {name: np.zeros(len(page.blocks)) for name in names}
    for members in (members for members in series.values() if len(members) >= 3):
        sizes = [page.size.within(member) for member in members]
        if max(sizes) > 0.6 * sum(sizes):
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
                measures[name][member.start : member.end] = value
    return measures


def _share_having(part: Totals, regions: list[Region]) -> float:
    return sum(part.within(region) > 0 for region in regions) / len(regions)


def _of_page(page: Outline, marks: list[Marks], measures: Measures, prose: Totals) -> dict[str, float]:
    inner = Counter(compress(marks, page.inner))
    blocks = inner.total() + 1
    size = page.inner_size.whole + 1

    def share(mark: str) -> float:
        return sum(count for found, count in inner.items() if mark in found) / blocks

    return {
        "page size": size,
        "page block size": size / blocks,
        "page prose": prose.whole / size,
        "page unlinked": page.unlinked_sizes[page.inner].sum() / size,
        "page prices": share("price"),
        "page product": share("named product"),
        "page filters": share("named filter"),
        "page buying": sum("buying" in found for found in marks),
        "page cards": measures["cards share"].max(),
        "page series": measures["series share"].max(),
        "page has title": page.title is not None,
    }
