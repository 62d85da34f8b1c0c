"""Merges the hits that are one text, repeated for each locale or version of a page.

Two products may share a sentence and still be two answers, so the same text is not enough: the pages must
also have the same name. Where that is in doubt, both hits stay.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from ingest.core.records import Hit

_LANGUAGES = "ar|cs|da|de|el|en|es|fi|fr|he|hu|id|it|ja|ko|nb|nl|no|pl|pt|ro|ru|sv|th|tr|vi|zh"
_REGIONS = (
    "ae|apac|at|au|be|br|ca|ch|cn|de|dk|emea|es|eu|fr|gb|hk|ie|in|it|jp|kr|mx|my|nl|nz|ph|se|sg|tw|uk|us|usa|"
    "za"
)
_REGION_NAMES = (
    "Asia|Australia|Canada|China|Deutschland|English|Europe|France|Germany|Global|Hong Kong|India|"
    "International|Ireland|Italy|Japan|Malaysia|Mexico|Netherlands|New Zealand|Singapore|South Africa|Spain|"
    "Taiwan|United Kingdom|United States"
)
_LOCALE = rf"(?:{_LANGUAGES})(?:[-_](?:[a-z]{{2}}|han[st]|\d{{3}}))*|(?:{_REGIONS})(?:[-_](?:{_LANGUAGES}))?"
_VERSION = r"v\d+(?:\.[\dx]+)*|\d+(?:\.[\dx]+)+"

_REGION_IN_TITLE = re.compile(
    rf"\b(?:{_REGIONS.upper()}|{_REGION_NAMES})\b|中国大陆|中国|中國|香港|台湾|台灣|澳门|澳門|新加坡|马来西亚"
)
_VERSION_IN_TITLE = re.compile(rf"(?<![A-Za-z\d])(?:{_VERSION})")
_TITLE_SEPARATOR = re.compile(r"\s[-–—·•»/]\s|[|｜(（]|(?<=[\u3400-\u9fff])[-_—]")
_VARIANT_IN_ADDRESS = re.compile(
    rf"/(?:{_LOCALE}|global|intl)(?=[/?])"
    rf"|/(?:(?:version-)?(?:{_VERSION})|(?<=/docs/)\d+|latest|stable|current|next|dev)(?=/)"
    r"|(?<=[?&])(?:lang|language|locale|hl|country|region|version)=[^&]*&?",
    re.IGNORECASE,
)
_LINK_TARGET = re.compile(r"(?<=\]\()(?:https?://[^/)\s]+)?([^)\s]*)")


def merge_copies(hits: Sequence[Hit]) -> list[Hit]:
    """The best hit of each text, in the same order, with the others as its `copies`."""
    groups: list[list[Hit]] = []
    group_of: dict[tuple[str, ...], list[Hit]] = {}
    for hit in hits:
        text = _own_text(hit)
        keys = [(text, *name) for name in _page_names(hit)]
        group = next((group_of[key] for key in keys if key in group_of), [])
        if not group:
            groups.append(group)
        group.append(hit)
        for key in keys:
            group_of.setdefault(key, group)
    # Of equal scores the shortest address wins, as it is usually the one with no locale.
    ranked = (sorted(group, key=lambda hit: (-round(hit.score, 6), len(hit.url))) for group in groups)
    return [replace(best, copies=tuple(copies)) for best, *copies in ranked]


def _own_text(hit: Hit) -> str:
    """The hit's text without its leading title, which may be shortened, and without locales in its links."""
    shortened, ellipsis, rest = hit.text.partition("…")
    text = rest if ellipsis and hit.title.startswith(shortened) else hit.text.removeprefix(hit.title)
    return " ".join(_LINK_TARGET.sub(lambda link: _VARIANT_IN_ADDRESS.sub("", link[1]), text).split())


def _page_names(hit: Hit) -> list[tuple[str, ...]]:
    """Two keys for the hit's page. Pages that share either key are locales or versions of one page."""
    name, *suffix = _TITLE_SEPARATOR.split(hit.title)
    address = urlsplit(hit.url)
    place = _VARIANT_IN_ADDRESS.sub("", f"{address.path.rstrip('/')}?{address.query}").rstrip("&")
    # "Returns | Acme UK" is "Returns | Acme" anywhere, but "Adapter UK" is "Adapter" only at a like address.
    return [
        ("title", _words(name), _words(_REGION_IN_TITLE.sub("", " ".join(suffix)))),
        ("address", place, _words(_VERSION_IN_TITLE.sub("", _REGION_IN_TITLE.sub("", name)))),
    ]


def _words(title: str) -> str:
    return " ".join(re.findall(r"[\w+#]+", title.casefold()))
