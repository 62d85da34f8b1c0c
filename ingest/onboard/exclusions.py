"""Pages that answer no question, or that say again what another says.

A wrong exclusion loses a page without a sound, so a word counts only in the place where it is clutter:
`/login` is a form, and `/help/login` is an article.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ingest.onboard.paths import everything_in, is_literal, segments_of, split_language

_FORMS = {
    "cart or checkout": re.compile(r"(?:shopping-?)?cart|basket|checkout|wishlist"),
    "login or account": re.compile(
        r"(?:wp-)?log-?(?:in|out)|sign[-_]?(?:in|up|out)|register|(?:my-?)?account|(?:forgot|lost|reset)-password"
    ),
    "search results": re.compile(r"search(?:-results)?"),
}
_EXTENSION = re.compile(r"\.(?:html?|php|aspx?|jsp)$")
_TAGS = frozenset({"tag", "tags", "tagged", "author", "product-tag"})
_JOURNALS = frozenset({"blog", "blogs", "news", "articles", "posts"})
_GENERATED_INDEX = re.compile(r"(genindex|py-modindex|bookindex)(?:-[^.]+)?\.html")
_LATER_PAGES = r"re:./page/\d+/?$"
_TRANSLATED_SHARE = 0.9


def propose_exclusions(
    addresses: Sequence[str], *, section: tuple[str, ...] = (), crawled: bool = False
) -> dict[str, str]:
    """Each rule, with its reason and the number of pages that it takes."""
    found = Counter(filter(None, map(clutter_rule, addresses)))
    paths = {segments_of(address) for address in addresses}
    if not crawled:  # to a crawl, later pages are the way to older articles
        found[_LATER_PAGES, "later pages of a list"] = _later_pages(paths)
    proposed = {rule: f"{why} ({count:,})" for (rule, why), count in sorted(found.items()) if count}
    return proposed | ({} if section else _translations(paths))


def clutter_rule(address: str) -> tuple[str, str] | None:
    """The rule that would leave this page out, and why."""
    segments = segments_of(address)
    if not segments or not is_literal(segments[:-1]):
        return None
    _, path = split_language(segments)
    words = [_EXTENSION.sub("", segment.lower()) for segment in path]
    kinds = [next((kind for kind, form in _FORMS.items() if form.fullmatch(word)), "") for word in words]
    if kinds and all(kinds):
        return "/" + "/".join(segments), kinds[-1]
    for place, word in enumerate(words[:-1]):
        if word in _TAGS and (place == 0 or words[0] in _JOURNALS):
            return everything_in(segments[: len(segments) - len(path) + place + 1]), "lists by tag or author"
    if index := _GENERATED_INDEX.fullmatch(segments[-1]):
        return "/" + "/".join([*segments[:-1], f"{index[1]}*"]), "generated index"
    return None


def _later_pages(paths: set[tuple[str, ...]]) -> int:
    """None, unless the first page of each is there: `/site/page/7` may be an article's own address."""
    later = [path for path in paths if len(path) > 2 and path[-2] == "page" and path[-1].isdigit()]
    return len(later) if all(path[:-2] in paths for path in later) else 0


def _translations(paths: set[tuple[str, ...]]) -> dict[str, str]:
    editions: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
    for language, rest in map(split_language, paths):
        editions[language].add(rest)
    largest = max(map(len, editions.values()), default=0)
    full = [language for language in sorted(editions) if 2 * len(editions[language]) > largest]
    # The edition with no prefix, or else the English one, or else the largest.
    main = max(full, key=lambda e: (not e, "".join(e).lower().startswith("en"), len(editions[e])), default=())
    proposed = {}
    for language, pages in sorted(editions.items()):
        twins = len(pages & editions[main])
        if language not in ((), main) and twins > 1 and twins >= _TRANSLATED_SHARE * len(pages):
            proposed[everything_in(language)] = (
                f"another language ({len(pages):,}); {twins:,} are also under /{''.join(main)}"
            )
    return proposed
