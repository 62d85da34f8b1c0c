"""What a model is told about a site: its folders, and a glimpse of one page of each kind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ingest.config.schema import ExtractConfig
from ingest.core.text import Extracted
from ingest.core.urls import path_of
from ingest.extract.dom import drop_concealed, text_of
from ingest.extract.head.json_ld import read_json_ld
from ingest.extract.scrub import scrubbed
from ingest.onboard.naming import selectors_for
from ingest.onboard.paths import segments_of, split_language
from ingest.onboard.sampling import Sample

_MOST_FOLDERS = 80
_MOST_TOP_PAGES = 60
_MOST_VALUES = 25
_SHORT = 80
_OPENING = 500


def folders_of(addresses: Sequence[str]) -> dict[str, Any]:
    """The largest, two deep, each with its count and a few of its pages."""
    folders = defaultdict(list)
    for address in addresses:
        language, rest = split_language(segments_of(address))
        folders["/" + "/".join([*language, *rest[:-1][:2]])].append(path_of(address)[: 2 * _SHORT])
    largest = sorted(folders, key=lambda name: -len(folders[name]))[:_MOST_FOLDERS]
    return {
        name: {"pages": len(folders[name]), "such_as": folders[name][: _MOST_TOP_PAGES if name == "/" else 3]}
        for name in sorted(largest)
    }


def glimpse_of(sample: Sample, config: ExtractConfig) -> dict[str, Any]:
    text = sample.text
    glimpse: dict[str, Any] = {
        "path": path_of(sample.address),
        "title": text.title[:_SHORT],
        "language": text.language,
        "opening": text.markdown[:_OPENING],
    }
    if not sample.is_html:
        return glimpse
    root = sample.tree()
    described = [pair for thing in read_json_ld(root) for pair in _leaves(thing, "")]
    drop_concealed(root)
    marked = [
        (name, words)
        for element in root.xpath("body//*[@id or @class or @itemprop][not(ancestor-or-self::nav)]")
        if len(element) <= 2 and 0 < len(words := " ".join(text_of(element).split())) <= _SHORT
        for name in list(selectors_for(element))[:1]
    ]
    for key, pairs in (("json_ld", described), ("selectors", marked)):
        some = list(dict(pairs).items())[:_MOST_VALUES]
        glimpse[key] = {name[:_SHORT]: redacted(value, config)[:_SHORT] for name, value in some}
    return glimpse


def redacted(text: str, config: ExtractConfig) -> str:
    """`extract.redact` holds for all that leaves the machine."""
    return scrubbed(Extracted("", text), config.redact).markdown


def _leaves(value: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        yield from _leaves(value[0], path) if value else ()
    elif isinstance(value, dict):
        for key, item in value.items():
            if not key.startswith("@") and path.count(".") < 3:
                yield from _leaves(item, f"{path}.{key}" if path else key)
    elif value is not None:
        yield path, str(value)
