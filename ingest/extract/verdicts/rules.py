"""Weighs a page's wording and markup against its length.

A wrong verdict loses a page, so it is certain only where there is little else to read.
"""

import re
from dataclasses import dataclass, replace

from lxml.html import HtmlElement

from ingest.core.text import Verdict
from ingest.extract.dom import by_tag, select, text_of
from ingest.extract.head.title import SEPARATOR
from ingest.extract.verdicts.contents import has_prose, read_contents
from ingest.extract.verdicts.gates import gate_verdict
from ingest.extract.verdicts.notices import (
    CHALLENGE,
    EXPLAINS,
    LOGIN,
    NOTICES,
    SIGN_IN,
    Notice,
    bare,
    folded,
    says_to_wait,
)
from ingest.extract.verdicts.shells import SHELL, shell_verdict
from ingest.extract.verdicts.unfilled import quotes_placeholders, unfilled_verdict
from ingest.extract.visible.platforms import platforms

# Only what a challenge has. Vendors' sensor scripts, and captchas in contact forms, are on real pages too.
_CHALLENGE_IDS = (
    "challenge-form",
    "challenge-running",
    "challenge-error-text",
    "cf-error-details",
    "px-captcha",
)
_CHALLENGE_SCRIPT = re.compile(
    r"_cf_chl_opt|captcha-delivery\.com|AwsWafIntegration\.|gokuProps|acw_sc__v2|__jsl_clearance"
)
_CHALLENGE_FRAME = re.compile(r"_Incapsula_Resource|captcha-delivery\.com")
_LONGEST_CHALLENGE_SCRIPT = 50_000

# In bytes of UTF-8, in which a Chinese character counts as three letters: about what it says.
_AN_OPENING_PHRASE = 18
_A_FEW_WORDS = 60
_A_FEW_SENTENCES = 300
_A_SCREEN = 1200
_OPENING = 8 * _A_SCREEN
"""In characters. It leaves room for the addresses of images, which do not count as text."""

_IMAGE = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)")
_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?] |[。！？]")

_EMPTY = Verdict("empty", "The page has no text. Check `extract.drop`, or exclude the page.")
_FORWARDS = Verdict(
    "empty",
    "The page only forwards the browser with a refresh tag. List its target instead, or redirect with a 301.",
)


@dataclass(frozen=True, slots=True)
class Clues:
    """What a page's markup shows of its kind, noted before the body is read."""

    bot_challenge: bool = False
    password_box: bool = False
    scripts: bool = False
    empty_mount: bool = False
    """The element that a JavaScript framework draws the page into is there, and holds next to nothing."""
    may_be_unfilled: bool = False
    """It is HTML, and shows no placeholder as code."""
    stand_in: Verdict | None = None
    """The shell or the gate that is all there is between the menu and the footer."""


def read_clues(root: HtmlElement, title: str = "", selector: str | None = None) -> Clues:
    ids = set(root.xpath("descendant-or-self::*/@id", smart_strings=False))
    tags = by_tag(root.iter("script", "app-root", "iframe", "input"))
    scripts = [script for script in tags["script"] if "json" not in script.get("type", "")]
    mount_ids = ids.intersection(name[1:] for name in platforms().mounts if name.startswith("#"))
    mounts = [*tags["app-root"], *(e for n in mount_ids for e in root.xpath("//@id[.=$n]/..", n=n))]
    return Clues(
        bot_challenge=not ids.isdisjoint(_CHALLENGE_IDS)
        or any(_CHALLENGE_FRAME.search(frame.get("src", "")) for frame in tags["iframe"])
        or any(
            _CHALLENGE_SCRIPT.search(s.get("src") or (s.text or "")[:_LONGEST_CHALLENGE_SCRIPT])
            for s in scripts[:8]
        ),
        password_box=any(box.get("type", "").lower() == "password" for box in tags["input"]),
        scripts=bool(scripts),
        empty_mount=any(len(text_of(mount).strip()) < 20 for mount in mounts),
        may_be_unfilled=not quotes_placeholders(root),
        stand_in=_stand_in(root, title, selector, scripts=bool(scripts)),
    )


def _stand_in(root: HtmlElement, title: str, selector: str | None, *, scripts: bool) -> Verdict | None:
    if has_prose(root) or (page := read_contents(*root.iterfind("body"))) is None:
        return None
    gate, shell = gate_verdict(page, _parts_of(title)), shell_verdict(page, scripts=scripts)
    # An app that has yet to load has its consent banner too.
    verdict = shell if shell is SHELL and (page.has_loader or page.has_mount) else gate or shell
    if verdict and selector:
        # The selector may name content that was taken for a menu or a footer.
        chosen = read_contents(*select(root, selector))
        known = {line.text for line in page.lines}
        if chosen is None or any(line.text not in known for line in chosen.lines):
            return None
    return verdict


def _parts_of(title: str) -> list[str]:
    return [bare(part) for part in SEPARATOR.split(title[:_A_FEW_SENTENCES])[:20:2]]


def verdict_on(title: str, markdown: str, clues: Clues, *, forwards: bool = False) -> Verdict | None:
    opening = _IMAGE.sub("", markdown[:_OPENING])
    size = max(len(markdown) - _OPENING, 0)
    # Only the wording of a short page is weighed.
    text = " ".join(_HEADING.sub("", folded(opening)).split()) if size <= _A_SCREEN else ""
    size += len(text.encode())
    names = [*_parts_of(title), *_HEADING.findall(folded(opening[:_A_FEW_SENTENCES]))]
    headlines = [bare(name) for name in (*names, *([text] if size <= _A_FEW_WORDS else []))]

    if size <= _A_SCREEN:
        if clues.bot_challenge:
            return CHALLENGE.verdict
        if clues.password_box and any(map(SIGN_IN.fullmatch, headlines)):
            return LOGIN.verdict
    verdicts = [verdict for notice in NOTICES if (verdict := _as_notice(notice, headlines, text, size))]
    if forwards and size <= _A_FEW_SENTENCES:
        verdicts.append(_FORWARDS)
    else:
        unfilled = unfilled_verdict(title, markdown) if clues.may_be_unfilled else None
        verdicts += filter(None, (_lack_of_text(markdown, text, size, clues), clues.stand_in, unfilled))
    return max(verdicts, key=lambda verdict: verdict.certain, default=None)


def _as_notice(notice: Notice, headlines: list[str], text: str, size: int) -> Verdict | None:
    named = any(map(notice.headline.fullmatch, headlines))
    said = size <= _A_SCREEN and any(map(notice.sentence.search, (text, *headlines)))
    if not (named or said):
        return None
    if named and said:
        certain = not any(map(EXPLAINS.search, headlines[:1]))
    elif size > _A_FEW_SENTENCES or any(map(EXPLAINS.search, (text, *headlines))):
        certain = False
    else:
        certain = size <= 2 * _A_FEW_WORDS if named else _opens_a_sentence(notice, [text, *headlines])
    return replace(notice.verdict, certain=certain)


def _opens_a_sentence(notice: Notice, texts: list[str]) -> bool:
    """A notice comes straight to the point. The same words late in a sentence are about something else."""
    sentences = (bare(sentence) for text in texts for sentence in _SENTENCE_END.split(text))
    return any(
        (match := notice.sentence.search(s)) and len(s[: match.start()].encode()) <= _AN_OPENING_PHRASE
        for s in sentences
    )


def _lack_of_text(markdown: str, text: str, size: int, clues: Clues) -> Verdict | None:
    if clues.stand_in and clues.stand_in.kind == "gate":
        return None
    if not any(map(str.isalnum, markdown)):
        return SHELL if clues.scripts else _EMPTY
    if clues.scripts and size <= _A_FEW_SENTENCES:
        if says_to_wait(text):
            return SHELL
        if clues.empty_mount:
            return replace(SHELL, certain=size <= _A_FEW_WORDS)
    return None
