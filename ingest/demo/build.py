"""Puts the demo site together: each file in `site/pages` inside the layout, a sitemap and robots.txt."""

from pathlib import Path
from string import Template
from typing import NamedTuple

_SITE = Path(__file__).parent / "site"
_END_OF_HEAD = "<!-- body -->\n"


class File(NamedTuple):
    media_type: str
    text: str


def build_site(base_url: str) -> dict[str, File]:
    """The site's files by path."""
    layout = Template((_SITE / "layout.html").read_text("utf-8"))
    pages = {}
    for source in sorted((_SITE / "pages").rglob("*.html")):
        path = "/" + source.relative_to(_SITE / "pages").with_suffix("").as_posix().removesuffix("index")
        head, _, body = source.read_text("utf-8").partition(_END_OF_HEAD)
        language = "zh-CN" if path.startswith("/zh/") else "en"
        html = layout.substitute(head=head, body=body, language=language, url=base_url + path)
        pages[path] = File("text/html", html)
    entries = "".join(f"  <url><loc>{base_url}{path}</loc></url>\n" for path in pages)
    sitemap = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</urlset>\n'
    robots = f"User-agent: *\nDisallow: /cart\n\nSitemap: {base_url}/sitemap.xml\n"
    return {
        **pages,
        "/sitemap.xml": File("application/xml", sitemap),
        "/robots.txt": File("text/plain", robots),
    }
