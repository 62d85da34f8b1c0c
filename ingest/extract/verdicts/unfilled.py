"""A template that was sent, or drawn, with no values in it."""

import re
from dataclasses import replace
from itertools import islice

from lxml.html import HtmlElement

from ingest.core.text import Verdict
from ingest.extract.dom import text_of
from ingest.extract.verdicts.notices import ABOUT_TEMPLATES

_UNFILLED = Verdict(
    "unfilled",
    "The page shows placeholders, such as {{ name }} or undefined, where its values belong. "
    "If a script fills them, set `fetch.via` to browser or crawl4ai, with `fetch.wait_for`. "
    "If not, fix the site's template.",
)
_SIGNS = ("{", "<%", "%%", "[[", "[\\[", "undefined", "NaN", "[object ", "Invalid Date")
_CODE = re.compile(r"^(`{3,}|~{3,}).*?(?:^\1|\Z)|`[^`\n]+`|\]\([^()\n]*\)", re.MULTILINE | re.DOTALL)
_PLACEHOLDER = re.compile(
    r"\{\{[^{}\n]{1,200}\}\}\}?|\$\{[^{}\n]{1,200}\}|<%[^<\n]{1,200}?%>|\{%[^{}\n]{1,200}%\}|\{\$[\w.]{1,60}\}"
    r"|%%[A-Za-z_][\w.]{1,60}%%|\\?\[\\?\[ [\w.]{1,60} \\?\]\\?\]"
    # Single braces are common in prose and in paths, so these count only as all of a line or of a value.
    r"|(?:^|(?<=[#:] )|(?<=：))\{[A-Za-z_][\w.]{2,60}(?::\w[^{}\n]{1,100})?\}$"
    r"|\[object Object\]|Invalid Date"
    # As a value, and not as a word of a sentence.
    r"|(?:(?<![A-Za-z] )(?<![A-Za-z])(?:undefined|NaN)(?![A-Za-z])|\b(?:undefined|NaN)(?= *(?:$|\|)))",
    re.MULTILINE,
)
_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)

# In bytes of UTF-8, of letters and digits.
_A_LABEL = 24
_BESIDE_A_VALUE = 40
_A_FEW_SENTENCES = 250
_A_SCREEN = 1000
_LONGEST = 20_000
_MOST_SAMPLES = 50


def quotes_placeholders(root: HtmlElement) -> bool:
    """Whether it shows one as code, as a manual does."""
    samples = islice(root.iter("code", "pre", "kbd", "samp", "tt"), _MOST_SAMPLES)
    return _has_placeholder("\n".join(text_of(sample)[:_A_SCREEN] for sample in samples))


def unfilled_verdict(title: str, markdown: str) -> Verdict | None:
    """Certain where the placeholders stand for most of what the page would say."""
    if len(markdown) > _LONGEST or not any(sign in markdown for sign in _SIGNS):
        return None
    text = _CODE.sub("", markdown)
    if not _has_placeholder(text):
        return None
    rest, count = _PLACEHOLDER.subn("", text)
    heading = next(iter(_HEADING.findall(text)), "")
    is_nameless = bool(heading) and not _size(_PLACEHOLDER.sub("", heading))
    about = rest if is_nameless else f"{_PLACEHOLDER.sub('', title)} {rest}"
    if ABOUT_TEMPLATES.search(about.lower()):
        return None
    size = _size(_HEADING.sub("", rest))
    if is_nameless:
        certain = size <= (_A_SCREEN if count > 1 else _A_FEW_SENTENCES)
    else:
        # One in the middle of a sentence may be what the sentence is about.
        lines = (_PLACEHOLDER.subn("", line) for line in re.split(r"[|\n]", text))
        values = sum(found for label, found in lines if _size(label) <= _A_LABEL)
        certain = values > 0 and size <= _BESIDE_A_VALUE * values
    return replace(_UNFILLED, certain=certain) if certain or is_nameless or count > 2 else None


def _has_placeholder(text: str) -> bool:
    """The pattern is slow, so it is tried only on the lines that have a sign of one."""
    signs = [sign for sign in _SIGNS if sign in text]
    lines = text.split("\n") if signs else []
    return any(_PLACEHOLDER.search(line) for sign in signs for line in lines if sign in line)


def _size(text: str) -> int:
    return len("".join(filter(str.isalnum, text)).encode())
