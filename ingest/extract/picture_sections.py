"""Finds the pictures that stand in for text: a section, or a whole body, that has little else."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace

from ingest.core.markdown import HeadingScope, read_blocks
from ingest.core.text import Extracted, Passage, Picture

# In bytes of UTF-8, in which a Chinese character counts as three letters.
_A_CAPTION = 60
_A_SHORT_HEADING = 40
_A_NAME_AND_A_PRICE = 120
_A_FEW_LINES = 600
_LEAST_SLICES = 3

_SHOWS = re.compile(
    r"galler|photo|image|video|screenshot|partner|client|customer|brand|trusted|featured|seen (?:in|on)|award"
    r"|sponsor|team|instagram|follow|related|also like|图集|图库|相册|实拍|视频|合作|伙伴|客户|团队|推荐",
    re.IGNORECASE,
)
"""A heading over pictures that are there to be looked at."""
_STATES = re.compile(
    r"\bspec|technical|dimension|\bsiz(?:e|es|ing)\b|compar|(?<![\w-])pric(?:e|es|ing)\b|\bchart|\btable\b"
    r"|data ?sheet|parameter|nutrition|ingredient|schedule|\bmenu\b|compatib"
    r"|(?:product |^\W*)(?:details|description)"
    r"|参数|參數|规格|規格|尺寸|尺码|详情|詳情|(?:产品|商品)(?:介绍|描述)|对比|价格|报价|配置",
    re.IGNORECASE,
)
"""A heading or a tab's label over facts."""
_ALT = re.compile(r"\[image: [^\]\n]*\]")
_DRAWING = re.compile(r"\.(?:svg|gif)(?:$|\?)", re.IGNORECASE)


def with_lone_pictures(page: Extracted) -> Extracted:
    """Gives each picture its heading path, and marks those that are `alone`."""
    blocks = list(read_blocks(Passage(page.markdown, anchor_spans=page.landmarks), page.title))
    if not blocks:
        return replace(page, pictures=tuple(replace(p, alone=_may_hold_text(p)) for p in page.pictures))
    sizes: dict[HeadingScope, int] = defaultdict(int)
    names: dict[HeadingScope, str] = {}
    for block in blocks:
        text = _ALT.sub("", page.markdown[block.start : block.end]).strip()
        if block.kind in ("heading", "term"):
            names[block.scope] = text
        scope = block.scope.parent if block.kind in ("heading", "term") else block.scope
        while scope:
            sizes[scope] += 0 if block.kind == "heading" and not block.scope.path else len(text.encode())
            scope = scope.parent
    slices = sum(map(_may_be_a_slice, page.pictures))
    is_bare = max(sizes.values(), default=0) <= (
        _A_FEW_LINES if slices >= _LEAST_SLICES else _A_NAME_AND_A_PRICE
    )

    starts = [block.start for block in blocks]
    runs: dict[int, int] = defaultdict(int)
    for picture in page.pictures:
        runs[picture.at] += _may_hold_text(picture)

    def judged(picture: Picture) -> Picture:
        index = max(bisect_right(starts, picture.at) - 1, 0)
        block, is_last = blocks[index], index + 1 == len(blocks) or blocks[index + 1].kind == "heading"
        name, size = names.get(block.scope, ""), sizes[block.scope]
        is_section = bool(block.scope.path) and size <= _A_CAPTION and _is_about_facts(name, picture, size)
        is_labelled = _is_label(page.markdown[block.start : block.end]) and (
            runs[picture.at] >= _LEAST_SLICES or (is_last and not picture.leads)
        )
        alone = _may_hold_text(picture) and (is_bare or is_section or is_labelled)
        return replace(picture, path=block.scope.path, anchor=block.scope.anchor, alone=alone)

    return replace(page, pictures=tuple(map(judged, page.pictures)))


def _may_hold_text(picture: Picture) -> bool:
    return picture.may_be_large and not (picture.decorative or _DRAWING.search(picture.address))


def _may_be_a_slice(picture: Picture) -> bool:
    return _may_hold_text(picture) and not picture.alt


def _is_about_facts(heading: str, picture: Picture, size: int) -> bool:
    """A long heading is a slogan or a headline, and the name on a card comes after its picture."""
    if len(heading.encode()) <= _A_CAPTION and _STATES.search(heading):
        return True
    is_topic = len(heading.encode()) <= _A_SHORT_HEADING and not (picture.leads or _SHOWS.search(heading))
    return is_topic and not size and bool(picture.width or not picture.alt or _STATES.search(picture.alt))


def _is_label(line: str) -> bool:
    """Shops put their specifications under a tab's label or a bold line, and seldom under a heading."""
    is_name = len(line.encode()) <= _A_SHORT_HEADING and not any(map(str.isdigit, line))
    return is_name and bool(_STATES.search(line))
