"""The evidence on each block, as named numbers for the model to weigh."""

import re
from collections import Counter
from collections.abc import Iterator
from math import log

from ingest.extract.body.outline import Outline, Region, Totals
from ingest.extract.markdown.blocks import Block
from ingest.extract.markdown.spacing import CURRENCIES

Signals = dict[str, float]

PRICE = re.compile(rf"[{CURRENCIES}] ?\d|\d ?(?:[€元]|USD|EUR)")
_SITE_TALK = re.compile(
    r"cookie|©|copyright|rights reserved|privacy|terms of|subscribe|newsletter|sign (?:up|in)|log ?in|"
    r"affiliate|commission|javascript|your (?:browser|cart|inbox|email)|版权|备案|隐私|登录|注册|订阅"
)
_CALL = re.compile(
    r"(?:read|learn|see|view|show|load) (?:more|all)|share|follow|add to|shop|skip|back to|click|contact|"
    r"related|previous|next|get |book |download|查看|了解更多|分享|返回|上一|下一"
)
_AFTERWORD = re.compile(
    r"related|you (?:may|might)|also (?:like|read|bought)|more (?:from|like|articles|stories|posts)|similar|"
    r"recommended|recent|latest|popular|trending|comments?\b|leave a|about the author|reviews|newsletter|"
    r"subscribe|(?:keep|continue) reading|read (?:next|more)|share|table of contents|on this page|相关|推荐|热门|评论"
)
_SENTENCE_END = tuple('.!?:。！？：”"')
_SCALES = {"near": 150, "around": 700, "wide": 3000}
_PROSE = 80
_WRAPPER_SHARE = 0.6


def first_signals(page: Outline) -> list[Signals]:
    """What can be seen of a block and of the elements around it."""
    linked = [size * block.linked / len(block.text) for block, size in zip(page.blocks, page.sizes, strict=True)]
    prose = Totals(size - link if size - link >= _PROSE else 0 for size, link in zip(page.sizes, linked, strict=True))
    rows = [_own(block, size) for block, size in zip(page.blocks, page.sizes, strict=True)]
    _add_roles(rows, page, prose)
    _add_place(rows, page, prose)
    _add_repeats(rows, page)
    _add_shares(rows, page, "links", Totals(linked))
    _add_shares(rows, page, "prose", prose)
    return rows


def second_signals(page: Outline, first: list[float]) -> list[Signals]:
    """How the first look at a block agrees with that at its neighbours, and at the page as a whole."""
    liked = Totals(size * chance for size, chance in zip(page.sizes, first, strict=True))
    rows: list[Signals] = [{"first look": chance} for chance in first]
    _add_shares(rows, page, "liked", liked)
    cores = {name: _core(page, liked, share) for name, share in (("core", 0.6), ("body", 0.8), ("bulk", 0.93))}
    best = max(page.regions, key=lambda region: liked.within(region) - 0.5 * page.size.within(region))
    flow = _flow(page, liked)
    for index, row in enumerate(rows):
        row["liked before"] = liked.between(index - 3, index) / (page.size.between(index - 3, index) + 1)
        row["liked after"] = liked.between(index + 1, index + 4) / (page.size.between(index + 1, index + 4) + 1)
        row["next liked"] = first[index + 1] if index + 1 < len(first) else 0
        row["previous liked"] = first[index - 1] if index else 0
        row["liked so far"] = so_far = liked.between(0, index) / liked.whole
        row["at the tail"] = max(0, so_far - 0.8) * 5
        row["page liked"] = log(liked.whole / 5000 + 0.05)
        for name, core in (*cores.items(), ("best", best)):
            row[f"in {name}"] = core.start <= index < core.end
        inside = flow[0].start <= index < flow[0].end
        row["in flow" if inside else "before flow" if index < flow[0].start else "after flow"] = flow[1]
    return rows


def _flow(page: Outline, liked: Totals) -> tuple[Region, float]:
    """The region whose own paragraphs hold most of the liked text, and their share of it."""
    held: Counter[Region] = Counter()
    for index, home in enumerate(page.homes):
        region = home
        while region.parent and (region.end - region.start < 3 or "item" in region.roles):
            region = region.parent
        held[region] += liked.between(index, index + 1)
    region, amount = held.most_common(1)[0]
    return region, amount / liked.whole


def _core(page: Outline, liked: Totals, share: float) -> Region:
    return [region for region in page.regions if liked.within(region) >= share * liked.whole][-1]


def _own(block: Block, size: float) -> Signals:
    text = block.text
    row: Signals = {"bias": 1, block.kind: 1, "length": log(min(size, 600) / 60), "linked": block.linked / len(text)}
    lowered = text[:300].lower()
    if size < 25:
        row["short"] = 1
    if block.level == 1:
        row["title"] = 1
    if text.endswith(_SENTENCE_END):
        row["sentence"] = 1
    if text.endswith(("...", "…", "…]")):
        row["teaser"] = 1
    if text.endswith(("?", "？")):
        row["question"] = 1
    if PRICE.search(lowered):
        row["price"] = 1
    if _SITE_TALK.search(lowered):
        row["site talk"] = 1
    if size < 80 and _CALL.match(lowered):
        row["call to act"] = 1
    if block.element.tag == "p":
        row["in p"] = 1
    return row


def _add_roles(rows: list[Signals], page: Outline, prose: Totals) -> None:
    """An element around most of the prose is a wrapper, whatever it is called."""
    inherited: dict[Region | None, frozenset[str]] = {None: frozenset()}
    for region in page.regions:
        roles = region.roles
        if roles and prose.within(region) > _WRAPPER_SHARE * prose.whole:
            roles = frozenset(f"big {role}" for role in roles & {"main", "article", "named body", "named content", "named article", "named main"})
        inherited[region] = inherited[region.parent] | roles if roles else inherited[region.parent]
    present = frozenset().union(*inherited.values())
    for row, home in zip(rows, page.homes, strict=True):
        roles = inherited[home]
        row.update(dict.fromkeys(roles, 1))
        for role in ("big main", "big article", "big named body"):
            if role in present and role not in roles:
                row[f"outside {role}"] = 1


def _add_place(rows: list[Signals], page: Outline, prose: Totals) -> None:
    title = next((index for index, block in enumerate(page.blocks) if block.level == 1), None)
    afterword = 0
    footer = False
    for index, (row, block) in enumerate(zip(rows, page.blocks, strict=True)):
        row["prose so far"] = prose.between(0, index) / (prose.whole + 1)
        if title is not None:
            if index < title:
                row["before title"] = 1
            else:
                row["close to title"] = 1 / (1 + page.size.between(title, index) / 1000)
        if block.level and (not afterword or block.level <= afterword):
            afterword = block.level if block.level > 1 and len(block.text) < 50 and _AFTERWORD.search(block.text.lower()) else 0
        if afterword:
            row["under afterword"] = 1
        footer = footer or ("footer" in row and "outside big main" in row and index > (title or 0))
        if footer:
            row["after footer"] = 1


def _add_repeats(rows: list[Signals], page: Outline) -> None:
    counts = Counter(block.text for block in page.blocks)
    seen = set()
    for row, block in zip(rows, page.blocks, strict=True):
        if counts[block.text] > 1:
            row["said before" if block.text in seen else "said again"] = 1
            if counts[block.text] > 3:
                row["said often"] = 1
            seen.add(block.text)


def _add_shares(rows: list[Signals], page: Outline, name: str, part: Totals) -> None:
    for scale, size in _SCALES.items():
        key = f"{name} {scale}"
        for row, region in zip(rows, page.enclosing(size), strict=True):
            row[key] = part.within(region) / page.size.within(region)
