"""What a site's URLs tell: its folders and languages, and from those its `categories` and `exclude`.

Excluded are pages that answer no question, or that repeat another. Nobody notices a wrongly excluded page,
so a word counts only in the place where it is clutter: `/login` is a form, and `/help/login` is an article.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from ingest.core.urls import path_of

_LANGUAGE = re.compile(
    r"(?:ar|bg|cn|cs|da|de|el|en|es|fi|fr|he|hi|hk|hu|id|it|ja|jp|ko|kr|ms|nb|nl|no|pl|pt|ro|ru|sk|sv|th|tr|tw"
    r"|uk|vi|zh)(?:[-_](?:[a-z]{2}|han[st]))?",
    re.IGNORECASE,
)
_FILE = re.compile(r".*\.[a-z][a-z\d]{1,4}", re.IGNORECASE)
_LITERAL = re.compile(r"[\w.~@+-]+")
_MOST_CATEGORIES = 12
_FEWEST_PAGES = 2
_NEARLY_ALL = 0.9
_YEAR = re.compile(r"(?:19|20)\d\d")
_FORMS = {
    "cart or checkout": re.compile(r"(?:shopping-?)?cart|basket|checkout|wishlist"),
    "login or account": re.compile(
        r"(?:wp-)?log-?(?:in|out)|sign[-_]?(?:in|up|out)|register|(?:my-?)?account|(?:forgot|lost|reset)-password"
    ),
    "search results": re.compile(r"search(?:-results)?"),
}
_EXTENSION = re.compile(r"\.(?:html?|php|aspx?|jsp)$")
_TAGS = frozenset({"tag", "tags", "tagged", "author", "product-tag"})
_BLOG_FOLDERS = frozenset({"blog", "blogs", "news", "articles", "posts"})
_GENERATED_INDEX = re.compile(r"(genindex|py-modindex|bookindex)(?:-[^.]+)?\.html")
_LATER_PAGES = r"re:./page/\d+/?$"
_TRANSLATED_SHARE = 0.9

Groups = dict[str, list[tuple[str, ...]]]
"""For each name, the folder of each of its pages."""


def segments_of(url: str) -> tuple[str, ...]:
    return tuple(unquote(segment) for segment in path_of(url).partition("?")[0].split("/") if segment)


def folder_of(url: str) -> tuple[str, ...]:
    """The URL's folder, which is `docs` for `/docs/`, `/docs` and `/docs/index.html`.

    It is empty if a glob could not spell it.
    """
    segments = segments_of(url)
    folder = segments[:-1] if segments and _FILE.fullmatch(segments[-1]) else segments
    return folder if _is_literal(folder) else ()


def split_language(segments: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Splits a path into its language prefix, such as `zh-cn`, and the rest. The prefix may be empty."""
    cut = 1 if segments and _LANGUAGE.fullmatch(segments[0]) else 0
    return segments[:cut], segments[cut:]


def is_document(url: str) -> bool:
    return path_of(url).partition("?")[0].lower().endswith((".pdf", ".docx", ".xlsx", ".pptx"))


def _is_literal(segments: Sequence[str]) -> bool:
    """Whether these segments can go in a glob unescaped."""
    return all(map(_LITERAL.fullmatch, segments))


def everything_in(folder: Sequence[str]) -> str:
    return "/" + "/".join([*folder, "**"])


def propose_categories(addresses: Sequence[str]) -> dict[str, list[str]]:
    """A category for each large folder, largest first.

    If one folder holds nearly all pages, its subfolders are used.
    """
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
        if len(rest) <= depth or not _is_literal(rest[: depth + 1]):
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


def propose_exclusions(
    addresses: Sequence[str], *, section: tuple[str, ...] = (), crawled: bool = False
) -> dict[str, str]:
    """Rules for `exclude`, each with its reason and the number of pages that it leaves out."""
    found = Counter(filter(None, map(clutter_rule, addresses)))
    paths = {segments_of(address) for address in addresses}
    if not crawled:  # a crawl needs a list's later pages to reach older articles
        found[_LATER_PAGES, "later pages of a list"] = _later_pages(paths)
    proposed = {rule: f"{why} ({count:,})" for (rule, why), count in sorted(found.items()) if count}
    return proposed | ({} if section else _translations(paths))


def clutter_rule(address: str) -> tuple[str, str] | None:
    """The rule that would leave this page out, and why."""
    segments = segments_of(address)
    if not segments or not _is_literal(segments[:-1]):
        return None
    _, path = split_language(segments)
    words = [_EXTENSION.sub("", segment.lower()) for segment in path]
    kinds = [next((kind for kind, form in _FORMS.items() if form.fullmatch(word)), "") for word in words]
    if kinds and all(kinds):
        return "/" + "/".join(segments), kinds[-1]
    for place, word in enumerate(words[:-1]):
        if word in _TAGS and (place == 0 or words[0] in _BLOG_FOLDERS):
            return everything_in(segments[: len(segments) - len(path) + place + 1]), "lists by tag or author"
    if index := _GENERATED_INDEX.fullmatch(segments[-1]):
        return "/" + "/".join([*segments[:-1], f"{index[1]}*"]), "generated index"
    return None


def _later_pages(paths: set[tuple[str, ...]]) -> int:
    """How many paths are later pages of a list, such as `/blog/page/2`.

    It is 0 unless each list's first page exists too, since `/site/page/7` may be an article's own address.
    """
    later = [path for path in paths if len(path) > 2 and path[-2] == "page" and path[-1].isdigit()]
    return len(later) if all(path[:-2] in paths for path in later) else 0


def _translations(paths: set[tuple[str, ...]]) -> dict[str, str]:
    """Rules, with their reasons, for each language that only repeats the main language's pages."""
    by_language: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
    for language, rest in map(split_language, paths):
        by_language[language].add(rest)
    largest = max(map(len, by_language.values()), default=0)
    full = [language for language in sorted(by_language) if 2 * len(by_language[language]) > largest]
    # The main language is the one with no prefix. Failing that it is English, and then the largest.
    main = max(
        full, key=lambda e: (not e, "".join(e).lower().startswith("en"), len(by_language[e])), default=()
    )
    proposed = {}
    for language, pages in sorted(by_language.items()):
        shared = len(pages & by_language[main])
        if language not in ((), main) and shared > 1 and shared >= _TRANSLATED_SHARE * len(pages):
            proposed[everything_in(language)] = (
                f"another language ({len(pages):,}); {shared:,} are also under /{''.join(main)}"
            )
    return proposed
