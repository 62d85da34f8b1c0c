"""The address of the picture itself, behind lazy loaders, thumbnails and resizing services."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qs, urlsplit

from lxml.html import HtmlElement

from ingest.extract.dom import web_address

_ORIGINALS = ("data-orig-file", "data-large_image", "data-zoom-image", "data-zoom-src", "data-full-url")
"""Jetpack, WooCommerce and zoom scripts name the full-size file."""
_LAZY_SETS = ("data-srcset", "data-lazy-srcset", "nitro-lazy-srcset")
_LAZY = (
    *("data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-ks-lazyload"),
    *("data-actualsrc", "data-echo", "data-orig-src", "data-image", "lazy-src", "lay-src", "nitro-lazy-src"),
)
_BEST_FIRST = (*_ORIGINALS, *_LAZY_SETS, *_LAZY, "srcset", "src")
# An address may have commas in it, as those of Wix and Cloudinary do.
_CANDIDATE = re.compile(r"([^\s,](?:,*+[^\s,]++)*+)(?:,*\s+(\d+(?:\.\d+)?)[wx]\b(?:\s+\d+h)?|,+\s|,*\s*$)")
_PLACEHOLDER = re.compile(
    r"(?:.*[-_])?(?:spacer|spaceball|lazy(?:[-_]?load)?|spinner|placeholder)(?:[-_]?[\dx]+)?\.\w+"
    r"|(?:blank|transparent|clear|pixel|1x1|1px|gr[ae]y|loading|(?:ajax-)?loader|dummy)\d?\.(?:gif|png|svg)",
    re.IGNORECASE,
)
"""A file's whole name, because `case-clear.png` shows a product."""
_RESIZER = re.compile(r"/_(?:next|vercel)/image/?\?|/\.netlify/images\?")
_WIX_TRANSFORM = re.compile(r"(//static\.wixstatic\.com/media/[^/]+)/v1/.*")
_SHOPIFY_WIDTH = re.compile(r"\{width\}|%7Bwidth%7D", re.IGNORECASE)
_WIDTH_ASKED_FOR = "2048"
_TEMPLATE = re.compile(r"\{\{|\$\{|%7B%7B")
_LONGEST_ADDRESS = 2000


def image_address(image: HtmlElement, base: str) -> str:
    """Of the largest version that the markup names. Empty if there is only a placeholder or inline data."""
    for reference in filter(None, _references(image)):
        if reference.startswith("data:") or len(reference) > _LONGEST_ADDRESS or _TEMPLATE.search(reference):
            continue
        address = _original(web_address(reference, base))
        if address and not _PLACEHOLDER.fullmatch(address.partition("?")[0].rpartition("/")[2]):
            return address
    return ""


def is_lazy(image: HtmlElement) -> bool:
    return any(name in image.attrib for name in (*_LAZY_SETS, *_LAZY))


def _references(image: HtmlElement) -> Iterator[str | None]:
    """The best first. Where there is a lazy loader, `src` is a placeholder or a blurred preview."""
    written = dict(image.items())
    for name in filter(written.__contains__, _BEST_FIRST):
        yield _largest(written[name]) if name.endswith("srcset") else written[name]
    parent = image.getparent()
    # libxml2 does not know that `source` is empty, and puts the image inside it.
    for picture in image.iterancestors("picture"):
        parent = picture
        for source in sorted(picture.iter("source"), key=lambda s: "max-width" in s.get("media", "")):
            yield from (_largest(source.get(name)) for name in (*_LAZY_SETS, "srcset"))
    for holder in (image,) if parent is None else (image, parent):
        for beside in (holder.getnext(), holder.getprevious()):
            if beside is not None and beside.tag == "noscript":
                for fallback in beside.iter("img"):
                    yield _largest(fallback.get("srcset")) or fallback.get("src")


def _largest(srcset: str | None) -> str:
    if not srcset or len(srcset) > 20 * _LONGEST_ADDRESS or srcset.startswith("data:"):
        return ""
    return max(_CANDIDATE.findall(srcset), key=lambda found: float(found[1] or 1), default=("",))[0]


def _original(address: str) -> str:
    if _RESIZER.search(address):
        return web_address(parse_qs(urlsplit(address).query).get("url", [""])[0], address)
    return _SHOPIFY_WIDTH.sub(_WIDTH_ASKED_FOR, _WIX_TRANSFORM.sub(r"\1", address))
