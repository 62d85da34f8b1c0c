"""The title, meta and link tags. They may be anywhere, since one stray element ends the head early."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml.html import HtmlElement

from ingest.core.urls import try_resolve_url
from ingest.extract.dom import by_tag, is_inside, text_of

_LONGEST_VALUE = 2000
_ROBOTS = ("robots", "ingest")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8}){0,3}(?![\w-])", re.IGNORECASE)
_REFRESH = re.compile(r"""[\d.]*\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
# `max-image-preview: none` is not the directive `none`.
_VALUED_DIRECTIVE = re.compile(r"max-[a-z-]{1,20}\s*:\s*[\w-]+")


@dataclass(frozen=True, slots=True)
class Head:
    title: str
    meta: Mapping[str, str]
    """The first content given for each name or property, which is in lower case."""
    language: str = ""
    canonical: str = ""
    refresh: str = ""
    """Where a `refresh` tag sends the browser."""
    noindex: bool = False
    nofollow: bool = False

    def first(self, *names: str) -> str:
        return next((self.meta[name] for name in names if name in self.meta), "")

    @property
    def currency(self) -> str:
        return self.first("product:price:currency", "og:price:currency")


def read_head(root: HtmlElement, base: str) -> Head:
    meta: dict[str, str] = {}
    directives: set[str] = set()
    tags = by_tag(root.iter("meta", "title", "link"))
    for tag in tags["meta"]:
        content = " ".join(tag.get("content", "").split())[:_LONGEST_VALUE]
        if not content or is_inside(tag, "noscript", "template"):
            continue
        for name in filter(None, map(tag.get, ("name", "property", "http-equiv"))):
            meta.setdefault(name.strip().lower(), content)
            if name.strip().lower() in _ROBOTS:
                directives.update(re.split(r"[\s,;]+", _VALUED_DIRECTIVE.sub("", content.lower())))
    titles = (text_of(tag) for tag in tags["title"] if not is_inside(tag, "svg", "template"))
    refresh = _REFRESH.match(meta.get("refresh", ""))
    return Head(
        title=" ".join(next(titles, "").split())[:_LONGEST_VALUE],
        meta=meta,
        language=_language(
            root.get("lang"), root.get("xml:lang"), *map(meta.get, ("content-language", "og:locale"))
        ),
        canonical=_canonical(tags["link"], base),
        refresh=try_resolve_url(refresh[1], base) if refresh else "",
        noindex=not directives.isdisjoint({"noindex", "none"}),
        nofollow=not directives.isdisjoint({"nofollow", "none"}),
    )


def _language(*declared: str | None) -> str:
    """As a BCP 47 tag in its usual case, such as `zh-CN` or `zh-Hant`."""
    for text in declared:
        if match := _LANGUAGE.match((text or "").strip()):
            language, *rest = re.split("[-_]", match[0].lower())
            return "-".join([language, *(p.upper() if len(p) == 2 else p.title() for p in rest)])
    return ""


def _canonical(links: list[HtmlElement], base: str) -> str:
    """Links that contradict each other say nothing."""
    canonical = (link for link in links if "canonical" in link.get("rel", "").lower().split())
    addresses = {try_resolve_url(link.get("href", ""), base) for link in canonical} - {""}
    return addresses.pop() if len(addresses) == 1 else ""
