"""Takes the colours out of highlighted code before a page is parsed.

A highlighter wraps every token in a `span`. On a page of documentation those are a third of the elements,
and nothing reads them, since code is taken as plain text.
"""

import re
from collections.abc import Iterable

# Pygments, Rouge and Chroma use short classes. Those that start with `ln` are for line numbers, which go.
_TOKEN_CLASS = r"(?!ln)[a-z][a-z0-9]{0,2}|hljs-(?!ln)[a-z_]++|token [a-z-]++"
_TOKEN_TAG = rf'<span class="(?:{_TOKEN_CLASS})">|</span>|<span>'
_HIGHLIGHTED = [
    re.compile(rf"<{tag}(?: [^<>]*+)?>[^<]*+(?:(?:{_TOKEN_TAG})[^<]*+)++</{tag}>") for tag in ("pre", "code")
]
"""Code that holds only text and tokens. Any other markup may hide a part of it, or end a line."""
_OPENING_TAG = re.compile("<span[^>]*>")
_MAY_MATCH_A_TOKEN = re.compile(
    rf"\bspan\b|[*:]|\[\s*class|\.(?:{_TOKEN_CLASS}|token)(?![\w-])", re.IGNORECASE
)


def without_highlighting(html: str, selectors: Iterable[str]) -> str:
    """Unless one of the site's selectors may depend on it, as `.gp` does to drop a shell's prompts."""
    if not any(map(_MAY_MATCH_A_TOKEN.search, selectors)):
        for code in _HIGHLIGHTED:
            html = code.sub(lambda match: _OPENING_TAG.sub("", match[0].replace("</span>", "")), html)
    return html
