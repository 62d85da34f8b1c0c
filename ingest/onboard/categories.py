"""Groups a site's pages by the folders in their addresses."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ingest.onboard.paths import everything_in, is_literal, segments_of, split_language

_MOST_CATEGORIES = 12
_FEWEST_PAGES = 2
_NEARLY_ALL = 0.9
_YEAR = re.compile(r"(?:19|20)\d\d")

Groups = dict[str, list[tuple[str, ...]]]
"""For each name, the folder of each of its pages."""


def propose_categories(addresses: Sequence[str]) -> dict[str, list[str]]:
    """Largest first. Where one folder holds nearly all, as `/docs` may, its subfolders are the groups."""
    paths = [segments_of(address) for address in addresses]
    depth, groups = 0, _groups(paths, 0)
    while any(len(pages) >= _NEARLY_ALL * len(paths) for pages in groups.values()):
        depth += 1
        deeper = _groups(paths, depth)
        if not deeper or "posts" in deeper:
            break
        groups = deeper
    largest = sorted(groups, key=lambda name: (-len(groups[name]), name))[:_MOST_CATEGORIES]
    return {name: [everything_in(folder) for folder in sorted(set(groups[name]))] for name in largest}


def _groups(paths: Sequence[tuple[str, ...]], depth: int) -> Groups:
    groups: Groups = defaultdict(list)
    has_children = set()
    for language, rest in map(split_language, paths):
        if len(rest) <= depth or not is_literal(rest[: depth + 1]):
            continue
        name, folder = rest[depth].lower(), rest[: depth + 1]
        if _YEAR.fullmatch(name):
            name, folder = "posts", (*folder[:-1], "[12][09][0-9][0-9]")
        groups[name].append((*language, *folder))
        if len(rest) > depth + 1:
            has_children.add(name)
    return {
        name: pages for name, pages in groups.items() if name in has_children and len(pages) >= _FEWEST_PAGES
    }
