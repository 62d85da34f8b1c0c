"""What a response is, going by its headers and its first bytes."""

import re
from collections.abc import Iterable

from w3lib.encoding import html_to_unicode

from ingest.core.urls import unescape

HTML, MARKDOWN, PLAIN, PDF = "text/html", "text/markdown", "text/plain", "application/pdf"
SNIFFED_BYTES = 1024

_DECLARED = {
    HTML: HTML,
    "application/xhtml+xml": HTML,
    MARKDOWN: MARKDOWN,
    "text/x-markdown": MARKDOWN,
    PLAIN: PLAIN,
    PDF: PDF,
    "application/x-pdf": PDF,
}
_VAGUE = re.compile(r"[^/]*|\*/\*|\w+/(?:octet-stream|unknown|(?:x-|force-)?download)")
_DOCUMENT = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html)\b", re.I | re.S)
_TAG = re.compile(r"<(?:html|head|body|title|meta|div|p|h1|script)[\s>]", re.IGNORECASE)
_BINARY = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|PK\x03\x04|\x1f\x8b")
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w:.-]{1,40})""", re.IGNORECASE | re.ASCII)
_RULES_WITH_A_VALUE = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")

_LARGEST_STUB = 4096
_INERT = re.compile(r"<!--.*?-->|<(noscript|script|pre|textarea)\b.*?</\1", re.IGNORECASE | re.DOTALL)
_REFRESH = re.compile(
    r"""<meta(?=[^>]*http-equiv\s*=\s*["']?refresh)[^>]*content\s*=\s*["']?\s*0\s*[;,]\s*"""
    r"""(?:url\s*=\s*)?['"]?([^"'>\s]+)""",
    re.IGNORECASE,
)


def media_type(content_type: str, url: str, start: bytes) -> str | None:
    """One of the four types that are ingested, or None."""
    label = re.split("[;,]", content_type)[0].strip().lower()
    declared = _DECLARED.get(label)
    if declared is None and not _VAGUE.fullmatch(label):
        return None
    _, text = html_to_unicode(content_type, start)
    if declared == PDF or start.lstrip().startswith(b"%PDF-"):
        return HTML if _DOCUMENT.match(text) else PDF
    if _BINARY.match(start) or ("\0" in text and not _TAG.search(text)):
        return None
    if declared in (HTML, MARKDOWN):
        return declared
    if _DOCUMENT.match(text):
        return HTML
    path = url.partition("?")[0].lower()
    if path.endswith((".md", ".markdown")):
        return MARKDOWN
    if declared or path.endswith(".txt"):
        return PLAIN
    return HTML if _TAG.search(text) else None


def with_charset(essence: str, content_type: str) -> str:
    label = _CHARSET.search(content_type)
    return f"{essence}; charset={label[1].lower()}" if label and essence != PDF else essence


def says_noindex(robots_tags: Iterable[str], robot: str) -> bool:
    """Each `X-Robots-Tag` is for everyone, until it names a robot, as in `googlebot: noindex`."""
    for tag in robots_tags:
        applies = True
        for rule in tag.lower().split(","):
            name, colon, rest = (part.strip() for part in rule.partition(":"))
            if colon and " " not in name and name not in _RULES_WITH_A_VALUE:
                applies, name = name in (robot, "*"), rest
            if applies and (name == "none" or "noindex" in name.replace(";", " ").split()):
                return True
    return False


def refresh_target(body: bytes, content_type: str) -> str | None:
    """Where a stub leads at once. Static sites, which cannot send a 301, redirect in this way."""
    if len(body) > _LARGEST_STUB or b"refresh" not in body.lower():
        return None
    refresh = _REFRESH.search(_INERT.sub("", html_to_unicode(content_type, body)[1]))
    return unescape(refresh[1]) if refresh else None
