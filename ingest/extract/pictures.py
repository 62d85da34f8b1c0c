"""Takes the pictures' addresses out of a page's Markdown, and notes where each picture stood.

No later step sees an address in the text, so none is embedded or paid for, and a new one changes no text.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from ingest.core.markdown import Line, read_lines
from ingest.core.text import Extracted, Picture, Verdict
from ingest.extract.dom import parse_html, web_address
from ingest.extract.markdown.images import alt_text, clean_alt, picture_of
from ingest.extract.picture_sections import with_lone_pictures

_MARGIN = r"(?:[ >]|[-*+] |\d{1,9}[.)] )*+"
_OWN_LINE = re.compile(rf"^{_MARGIN}(?P<image>!\[(?P<alt>[^\n]*)\]\((?P<target>[^\s()]*)\))$", re.MULTILINE)
"""As HTML's images are written. Inside a line, the same characters are text that the page shows."""
_TARGET = r"(?:[^()\n]|\([^()\n]*+\))*+"
_ANY_IMAGE = re.compile(
    rf"""(?<!`)(?P<ticks>`++)[^\n]*?(?<!`)(?P=ticks)(?!`)
    | (?P<image>(?P<linked>\[(?=!\[[^\[\]\n]*+\](?:\({_TARGET}\)|\[[^\[\]\n]*+\])\]\({_TARGET}\)))?
        (?<!\\)!\[(?P<alt>[^\[\]\n]*+)\](?:\((?P<target>{_TARGET})\)|\[(?P<label>[^\[\]\n]*+)\])?
        (?(linked)\]\({_TARGET}\))
      | (?P<tag><img\b[^<>]*+>))""",
    re.VERBOSE | re.IGNORECASE,
)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]+)\]: +(\S.*)$", re.MULTILINE)
_DESTINATION = re.compile(r"\s*(?:<([^<>]*)>|(\S*))")
_ONLY_MARGIN = re.compile(_MARGIN)
_HEADINGS = re.compile(r"(?:#.*\n+)+")
"""They stay at the margin, even inside a list item."""
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_GALLERY_WORDS = re.compile(
    r"^(?:load image into gallery viewer|(?:photo|image|picture|thumbnail) of)\b"
    r"|\b(?:(?:product|gallery) )?(?:image|photo|picture|thumbnail|slide|view) #?\d\d?(?: ?(?:of|/) ?\d+)?\b"
    r"|\b(?:(?:(?:product|hover|primary|main|profile) )?(?:image|photo|picture)|thumbnail)$|图片?\d{0,2}$"
)
_SERIAL = re.compile(r"^((?: \S+){3,}) \d\d? $")
"""A product's name, and the picture's place in its gallery."""
_REDACTED = re.compile(r"\[(?:email|phone)\]")
_NEIGHBOURS = 2
"""How many lines of text on each side may be a picture's caption. A card has a badge before its name."""
_NO_TEXT = Verdict(
    "empty", "The page has pictures and no text. If a script writes its text, set `fetch.via` to browser."
)
_NO_TEXT_IN_FILE = Verdict("empty", "The file has pictures and no text. Give it text, or leave it out.")


class _Cut(NamedTuple):
    """A span of Markdown, and what takes its place."""

    start: int
    end: int
    text: str = ""
    picture: Picture | None = None


def set_pictures_aside(page: Extracted, url: str, *, from_html: bool) -> Extracted:
    """Each alt text stays, unless the page says the same beside it or has said it for another picture."""
    found = list(_html_images(page) if from_html else _markdown_images(page.markdown, url))
    if not found:
        return page
    page = with_lone_pictures(_apply(page, list(_with_alt_texts(page, found))))
    if not (page.verdict or page.markdown.strip() or any(picture.alone for picture in page.pictures)):
        return replace(page, verdict=_NO_TEXT if from_html else _NO_TEXT_IN_FILE)
    return page


def without_unnamed_pictures(page: Extracted) -> Extracted:
    """With `![alt](address)` only for the pictures that have an alt text."""
    unnamed = [
        cut._replace(picture=None) for cut in _html_images(page) if cut.picture and not cut.picture.alt
    ]
    return _apply(page, unnamed)


def _html_images(page: Extracted) -> Iterator[_Cut]:
    known: dict[str, list[Picture]] = {}
    for picture in reversed(page.pictures):
        known.setdefault(picture.address, []).append(picture)
    for match in _outside_code(_OWN_LINE, page.markdown) if known else ():
        if same := known.get(match["target"]):
            yield _Cut(*match.span("image"), picture=replace(same.pop(), alt=clean_alt(match["alt"])))
        elif match["target"].startswith("http"):  # it has been scrubbed
            yield _Cut(
                *match.span("image"), picture=Picture(_usable(match["target"]), clean_alt(match["alt"]))
            )


def _markdown_images(markdown: str, url: str) -> list[_Cut]:
    if "![" not in markdown and "<img" not in markdown.lower():
        return []
    definitions = {match[1].casefold(): match for match in _outside_code(_DEFINITION, markdown)}
    cuts: dict[int, _Cut] = {}
    for match in _outside_code(_ANY_IMAGE, markdown):
        if match["tag"]:
            picture = _picture_of_tag(match["tag"], url)
        elif match["target"] is not None:
            picture = _picture_at(match["target"], match["alt"], url)
        elif match["image"] and (definition := definitions.get((match["label"] or match["alt"]).casefold())):
            picture = _picture_at(definition[2], match["alt"], url)
            cuts[definition.start()] = _Cut(*definition.span())
        else:
            continue
        cuts[match.start()] = _Cut(*match.span(), picture=picture)
    return sorted(cuts.values())


def _picture_of_tag(tag: str, url: str) -> Picture | None:
    image = parse_html(tag).find(".//img")
    picture = None if image is None else picture_of(image, alt_text(image), url)
    return picture and replace(picture, address=_usable(picture.address))


def _picture_at(target: str, alt: str, url: str) -> Picture:
    destination = _DESTINATION.match(target)
    reference = "".join(filter(None, destination.groups())) if destination else ""
    return Picture(_usable(web_address(reference, url)), clean_alt(alt))


def _usable(address: str) -> str:
    return "" if _REDACTED.search(address) else address


def _outside_code(pattern: re.Pattern[str], markdown: str) -> Iterator[re.Match[str]]:
    has_code = "```" in markdown or "~~~" in markdown
    start = 0
    for line in read_lines(markdown) if has_code else ():
        if line.kind in ("code", "fence"):
            yield from pattern.finditer(markdown, start, line.start)
            start = line.end
    yield from pattern.finditer(markdown, start)


def _with_alt_texts(page: Extracted, cuts: Sequence[_Cut]) -> Iterator[_Cut]:
    markdown = page.markdown
    pieces = zip([0, *(cut.end for cut in cuts)], [*cuts, _Cut(len(markdown), len(markdown))], strict=True)
    blanked = "".join(markdown[start : cut.start] + " " * (cut.end - cut.start) for start, cut in pieces)
    lines = [line for line in read_lines(blanked) if not _ONLY_MARGIN.fullmatch(line.text)]
    starts, title = [line.start for line in lines], _words(page.title)
    said: set[str] = set()
    for cut in cuts:
        if not (cut.picture and (alt := cut.picture.alt)):
            yield cut
            continue
        index = bisect_right(starts, cut.start)
        around = lines[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
        words = _words(_GALLERY_WORDS.sub("", alt.casefold()))
        name = _SERIAL.sub(r"\1 ", words)
        if index and _is_part_of(lines[index - 1], cut, alt):
            yield cut._replace(text=cut.picture.as_text if lines[index - 1].kind == "text" else alt)
        elif words.isspace() or words in said or name in title or any(name in _words(x.text) for x in around):
            yield cut
        else:
            said.add(words)
            yield cut._replace(text=cut.picture.as_text)


def _is_part_of(line: Line, cut: _Cut, alt: str) -> bool:
    """In a table or a sentence, each image counts: the same tick stands in many cells."""
    return cut.end <= line.end and (line.kind == "table" or _words(alt) not in _words(line.text))


def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def _apply(page: Extracted, cuts: Sequence[_Cut]) -> Extracted:
    if not cuts:
        return replace(page, pictures=())
    markdown, places = _spliced(page.markdown, cuts)
    emptied = _emptied_lines(
        markdown, [place for place, cut in zip(places, cuts, strict=True) if not cut.text]
    )
    markdown, _ = _spliced(markdown, emptied)
    first, second = _OffsetMap(cuts), _OffsetMap(emptied)
    landmarks = (
        replace(span, start=second.moved(first.moved(span.start)), end=second.moved(first.moved(span.end)))
        for span in page.landmarks
    )
    pictures = (
        _placed(cut.picture, markdown, second.moved(place), is_written=bool(cut.text))
        for cut, place in zip(cuts, places, strict=True)
        if cut.picture and cut.picture.address
    )
    return replace(page, markdown=markdown, landmarks=tuple(landmarks), pictures=tuple(pictures))


def _placed(picture: Picture, markdown: str, at: int, *, is_written: bool) -> Picture:
    """On a character of its alt text, or else of the text that it goes with."""
    if is_written:
        return replace(picture, at=at, leads=False)
    after, before = at, at - 1
    while after < len(markdown) and markdown[after].isspace():
        after += 1
    while before >= 0 and markdown[before].isspace():
        before -= 1
    leads = before < 0 or (picture.leads and after < len(markdown))
    return replace(picture, at=min(after, max(len(markdown) - 1, 0)) if leads else before, leads=leads)


def _spliced(markdown: str, cuts: Sequence[_Cut]) -> tuple[str, list[int]]:
    """Also where each cut's text starts."""
    pieces: list[str] = []
    end = 0
    for cut in cuts:
        pieces += markdown[end : cut.start], cut.text
        end = cut.end
    return "".join(pieces) + markdown[end:], list(accumulate(map(len, pieces)))[::2]


class _OffsetMap:
    """Where an offset is once the cuts are made."""

    def __init__(self, cuts: Sequence[_Cut]) -> None:
        self._cuts, self._starts = cuts, [cut.start for cut in cuts]
        self._totals = list(accumulate(len(cut.text) - cut.end + cut.start for cut in cuts))

    def moved(self, offset: int) -> int:
        index = bisect_left(self._starts, offset) - 1
        return max(offset, self._cuts[index].end) + self._totals[index] if index >= 0 else offset


def _emptied_lines(markdown: str, places: Sequence[int]) -> list[_Cut]:
    """Each run of lines that held only pictures, with the gaps around it."""
    margins: dict[int, str] = {}
    for start in dict.fromkeys(markdown.rfind("\n", 0, place) + 1 for place in places):
        margin = _ONLY_MARGIN.match(markdown, start)
        if margin and markdown[margin.end() : margin.end() + 1] in ("", "\n"):
            margins[start] = margin[0]
    cuts: list[_Cut] = []
    for start in margins:
        if not cuts or start > cuts[-1].end:
            cuts += _closed_gap(markdown, start, margins)
    return cuts


def _closed_gap(markdown: str, start: int, margins: Mapping[int, str]) -> list[_Cut]:
    """A list item that opened with a picture hands its marker on to its first text."""
    end, marker = start, ""
    while end < len(markdown) and (end in margins or markdown[end] == "\n"):
        marker = margins[end] if margins.get(end, "").strip("> ") else marker
        end += len(margins.get(end, "")) + 1
    first, end = start, min(end, len(markdown))
    while first and markdown[first - 1] == "\n":
        first -= 1
    if not first or end == len(markdown):
        gap = ""
    else:
        is_tight = markdown[end - 2] != "\n" and (start - first == 1 or margins[start].isspace())
        gap = "\n" if is_tight else "\n\n"
    text = headings.end() if (headings := _HEADINGS.match(markdown, end)) else end
    if not marker or text in margins or not markdown.startswith(re.sub("[^>]", " ", marker), text):
        return [_Cut(first, end, gap)]
    if text == end:
        return [_Cut(first, end + len(marker), markdown[first:start] + marker)]
    return [_Cut(first, end, gap), _Cut(text, text + len(marker), marker)]
