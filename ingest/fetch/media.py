"""What a response is, going by its headers and its first bytes."""

import io
import re
import zipfile
from collections.abc import Iterable

from w3lib.encoding import html_to_unicode

from ingest.core.urls import unescape

HTML, MARKDOWN, PLAIN, PDF = "text/html", "text/markdown", "text/plain", "application/pdf"
OFFICE = "application/vnd.openxmlformats-officedocument"
"""Word, Excel or PowerPoint. The first bytes do not say which, and extraction looks for itself."""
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
_BINARY = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|\x1f\x8b")
_PDF_AFTER_NOISE = re.compile(rb"%PDF-\d\.\d\s+(?:%[^\r\n]*[\r\n]\s*+)*+\d+ \d+ obj")
"""A download script may print a warning or a byte order mark first."""
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FIRST_PART = re.compile(rb".{30}(?:\[Content_Types\]\.xml|(?:_rels|docProps|customXml|word|xl|ppt)/)", re.S)
_MAIN_PART = re.compile(r"(?:word/document|xl/workbook|ppt/presentation)\w*\.xml")
_OFFICE_PATHS = (".docx", ".xlsx", ".pptx")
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
    """One of the types that are ingested, or None. A PDF or an Office file is known under any label."""
    label = re.split("[;,]", content_type)[0].strip().lower()
    declared = _DECLARED.get(label)
    path = url.partition("?")[0].lower()
    is_called_office = label.startswith(OFFICE) or path.endswith(_OFFICE_PATHS)
    # A password turns an Office file into a compound file, and extraction says so.
    if start.startswith((_ZIP, _COMPOUND_FILE)):
        return OFFICE if is_called_office or _FIRST_PART.match(start) else None
    if start.lstrip().startswith(b"%PDF-"):
        return PDF
    _, text = html_to_unicode(content_type, start)
    if declared == PDF or (declared not in (MARKDOWN, PLAIN) and _PDF_AFTER_NOISE.search(start)):
        return HTML if _DOCUMENT.match(text) else PDF
    if label.startswith(OFFICE):
        return HTML if _DOCUMENT.match(text) else OFFICE
    if declared is None and not _VAGUE.fullmatch(label):
        return None
    if _BINARY.match(start) or ("\0" in text and not _TAG.search(text)):
        return None
    if declared in (HTML, MARKDOWN):
        return declared
    if _DOCUMENT.match(text):
        return HTML
    if path.endswith((".md", ".markdown")):
        return MARKDOWN
    if declared or path.endswith(".txt"):
        return PLAIN
    return HTML if _TAG.search(text) else None


def is_other_archive(body: bytes) -> bool:
    """Whether what began like an Office file is a sound archive of something else, such as a drawing."""
    try:
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            return not any(map(_MAIN_PART.fullmatch, archive.namelist()))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def is_old_office(content_type: str, url: str) -> bool:
    labels = ("application/msword", "application/vnd.ms-excel", "application/vnd.ms-powerpoint")
    label, path = content_type.partition(";")[0].strip().lower(), url.partition("?")[0].lower()
    return path.endswith((".doc", ".xls", ".ppt")) or (label in labels and not path.endswith(".csv"))


def with_charset(essence: str, content_type: str) -> str:
    label = _CHARSET.search(content_type)
    return f"{essence}; charset={label[1].lower()}" if label and essence.startswith("text/") else essence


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
