"""`extract.method: trafilatura`. Importing this module imports trafilatura."""

import re
import warnings

from lxml.html import HtmlElement

from ingest.extract.dom import parse_html

with warnings.catch_warnings(action="ignore"):  # its downloader, which is not used, warns of PySocks
    import trafilatura


def find_body(root: HtmlElement, url: str) -> HtmlElement:
    """As a new tree. Its own Markdown escapes and emphasizes text, which would hide it from `redact`."""
    html = trafilatura.extract(
        root, url, output_format="html", include_formatting=True, include_images=True, include_links=True
    )
    # It writes `code` as `pre`, even inside a sentence or another `pre`.
    html = re.sub(r"<pre>\s*(<pre>[^<]*</pre>)\s*</pre>", r"<div>\1</div>", html or "")
    return parse_html(re.sub(r"<pre>([^<\n]*)</pre>", r"<code>\1</code>", html))
