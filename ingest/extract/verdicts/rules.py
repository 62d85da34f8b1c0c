"""Weighs a page's wording and markup against its length.

A wrong verdict loses a page, so it is certain only where there is little else to read.
"""

import re
from dataclasses import dataclass, replace

from lxml.html import HtmlElement

from ingest.core.text import Verdict
from ingest.extract.dom import text_of
from ingest.extract.head.title import SEPARATOR
from ingest.extract.verdicts.notices import CHALLENGE, EXPLAINS, LOGIN, NOTICES, SIGN_IN, WAITING, Notice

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
_MOUNT_IDS = frozenset({"root", "app", "__next", "__nuxt", "___gatsby", "q-app", "svelte"})

# In bytes of UTF-8, in which a Chinese character counts as three letters: about what it says.
_AN_OPENING_PHRASE = 18
_A_FEW_WORDS = 60
_A_FEW_SENTENCES = 300
_A_SCREEN = 1200

_IMAGE = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)")
_HEADING = re.compile(r"^#{1,6} (.*)", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?] |[。！？]")
_APOLOGY = re.compile(r"^(?:\W*(?:(?:wh)?oo+ps|(?:we're )?sorry|uh.oh|很?抱歉|对不起|對不起|哎呀))*\W*")

_SHELL = Verdict(
    "script_shell", "The page has no text until its JavaScript runs. Set `fetch.via` to browser or crawl4ai."
)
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


def read_clues(root: HtmlElement) -> Clues:
    ids = set(root.xpath("//@id", smart_strings=False))
    scripts = [script for script in root.iter("script") if "json" not in script.get("type", "")]
    mounts = [*root.iter("app-root")]
    mounts += [mount for name in ids & _MOUNT_IDS for mount in root.xpath("//@id[.=$name]/..", name=name)]
    return Clues(
        bot_challenge=not ids.isdisjoint(_CHALLENGE_IDS)
        or any(_CHALLENGE_FRAME.search(frame.get("src", "")) for frame in root.iter("iframe"))
        or any(
            _CHALLENGE_SCRIPT.search(s.get("src") or (s.text or "")[:_LONGEST_CHALLENGE_SCRIPT])
            for s in scripts[:8]
        ),
        password_box=any(box.get("type", "").lower() == "password" for box in root.iter("input")),
        scripts=bool(scripts),
        empty_mount=any(len(text_of(mount).strip()) < 20 for mount in mounts),
    )


def verdict_on(title: str, markdown: str, clues: Clues, *, forwards: bool = False) -> Verdict | None:
    opening = _IMAGE.sub("", markdown[: 8 * _A_SCREEN]).lower().replace("’", "'")
    text = " ".join(_HEADING.sub("", opening).split())
    size = len(text.encode()) + max(len(markdown) - 8 * _A_SCREEN, 0)
    names = [
        *SEPARATOR.split(title[:_A_FEW_SENTENCES].lower().replace("’", "'"))[:20:2],
        *_HEADING.findall(opening[:_A_FEW_SENTENCES]),
    ]
    headlines = [_bare(name) for name in (*names, *([text] if size <= _A_FEW_WORDS else []))]

    if size <= _A_SCREEN:
        if clues.bot_challenge:
            return CHALLENGE.verdict
        if clues.password_box and any(map(SIGN_IN.fullmatch, headlines)):
            return LOGIN.verdict
    verdicts = [verdict for notice in NOTICES if (verdict := _as_notice(notice, headlines, text, size))]
    if forwards and size <= _A_FEW_SENTENCES:
        verdicts.append(_FORWARDS)
    elif lack := _lack_of_text(markdown, text, size, clues):
        verdicts.append(lack)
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
    sentences = (_bare(sentence) for text in texts for sentence in _SENTENCE_END.split(text))
    return any(
        (match := notice.sentence.search(s)) and len(s[: match.start()].encode()) <= _AN_OPENING_PHRASE
        for s in sentences
    )


def _lack_of_text(markdown: str, text: str, size: int, clues: Clues) -> Verdict | None:
    if not any(map(str.isalnum, markdown)):
        return _SHELL if clues.scripts else _EMPTY
    if clues.scripts and size <= _A_FEW_SENTENCES:
        if WAITING.fullmatch(_bare(text)):
            return _SHELL
        if clues.empty_mount:
            return replace(_SHELL, certain=size <= _A_FEW_WORDS)
    return None


def _bare(headline: str) -> str:
    """Without the apology before it and the marks around it."""
    return _APOLOGY.sub("", headline[: 2 * _A_FEW_SENTENCES]).rstrip(" .!?…。！？~～)）:：")
