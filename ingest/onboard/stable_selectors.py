"""CSS selectors for an element that are likely to outlast the site's next build."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

_LANDMARKS = frozenset({"main", "article", "nav", "footer", "aside", "dialog", "summary"})
_ROLES = frozenset({"main", "navigation", "contentinfo", "banner", "complementary", "dialog", "tab"})
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{1,40}")
_BY_A_LIBRARY = re.compile(r"(?:css|sc|jsx|jss|svelte|astro|emotion|ng|framer|comp)-|_[^_]")
_CSS_MODULE = re.compile(r"(\w+?_[A-Za-z-]+__)[\w-]{5}|([a-z][A-Za-z]{3,}_)(?=.*[A-Z\d])[A-Za-z\d]{4}")
_FOR_LOOKS = re.compile(
    r"(?:[mp][trblxyse]?|w|h|d|max|min|col|text|bg|flex|grid|gap|items|justify|align|font|border|overflow|is|has)"
    r"-.*|flex|grid|row|col|block|relative|absolute|hidden|clearfix|active|selected|open|show|collapsed|grow"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_VOWEL = re.compile(r"[aeiouy]", re.IGNORECASE)


def selectors_for(element: HtmlElement) -> Iterator[str]:
    """Selectors for the element, the most durable first: an id, a landmark tag, a role, a class."""
    if is_stable(name := element.get("id", "")):
        yield f"#{name}"
    if element.tag in _LANDMARKS:
        yield str(element.tag)
    if (role := element.get("role")) in _ROLES:
        yield f"[role={role}]"
    if is_stable(name := element.get("itemprop", "")):
        yield f"[itemprop={name}]"
    for name in element.get("class", "").split():
        if module := _CSS_MODULE.fullmatch(name):  # the author's name for it, then a hash
            if _IDENTIFIER.fullmatch(prefix := module[1] or module[2]):
                yield f"[class*={prefix}]"
        elif is_stable(name) and not _FOR_LOOKS.fullmatch(name):
            yield f".{name}"


def is_stable(name: str) -> bool:
    """Whether a person chose this id or class, and not a build tool or a database."""
    if not _IDENTIFIER.fullmatch(name) or _BY_A_LIBRARY.match(name) or re.search(r"\d.|[-_]\d", name):
        return False
    parts = [_WORD.findall(part) for part in re.split(r"[-_]+", name)]
    return all(_is_word(word, camel_case=len(words) > 1) for words in parts for word in words)


def _is_word(word: str, *, camel_case: bool) -> bool:
    if camel_case:
        return len(word) > 2 and bool(_VOWEL.search(word))
    return len(word) < 5 or bool(_VOWEL.search(word))
