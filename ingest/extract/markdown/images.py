"""What an `img` shows."""

import re

from lxml.html import HtmlElement

from ingest.extract.dom import web_address

_FILE_NAME = re.compile(r"\S+\.(?:png|jpe?g|gif|webp|svg|avif)", re.IGNORECASE)


def alt_text(image: HtmlElement) -> str:
    alt = " ".join(image.get("alt", "").split())
    return "" if _FILE_NAME.fullmatch(alt) else alt.replace("[", "(").replace("]", ")")


def image_markdown(image: HtmlElement, alt: str, base: str) -> str:
    # Lazy loaders keep the real address aside, and a placeholder in `src`.
    sources = (image.get(name, "") for name in ("data-src", "data-lazy-src", "data-original", "src"))
    address = next((found for source in sources if (found := web_address(source, base))), "")
    return f"![{alt}]({address})"
