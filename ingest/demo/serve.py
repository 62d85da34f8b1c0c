"""Builds the demo site and serves it on this machine, with its settings and some questions to ask."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from ingest.core.errors import ConfigError
from ingest.core.hashing import digest

_SITE = Path(__file__).parent / "site"
_END_OF_HEAD = "<!-- body -->\n"


class File(NamedTuple):
    media_type: str
    text: str


class DemoQuestion(NamedTuple):
    text: str
    path: str
    """The page that answers it."""
    evidence: str
    """Words of the answer, as they stand on that page."""


QUESTIONS = (
    DemoQuestion("How long does the soil probe's battery last?", "/products/soil-probe-p2", "26 months"),
    DemoQuestion("Can I get my money back if I change my mind?", "/help/returns", "45 days"),
    DemoQuestion("What does a blinking amber light on the hub mean?", "/help/hub-lights", "no internet"),
    DemoQuestion("At what temperature should I set a frost alert?", "/blog/frost-alerts", "3 °C"),
    DemoQuestion("可以开增值税专用发票吗？", "/zh/invoices", "增值税专用发票"),
)


def demo_settings(base_url: str) -> dict[str, Any]:
    """What the site's file would hold. There is no selector: the body is found, and the template learned."""
    return {
        "name": "demo",
        "start": f"{base_url}/sitemap.xml",
        "exclude": ["/blog/tag/**"],
        "categories": {
            "product": ["/products/**", "/zh/soil-probe-p2"],
            "blog": ["/blog/**"],
            "help": ["/help/**", "/zh/**"],
        },
        "products": {
            "Soil Probe P2": ["/products/soil-probe-p2", "/zh/soil-probe-p2"],
            "Weather Mast W5": ["/products/weather-mast-w5"],
            "Valve V1": ["/products/valve-v1"],
            "Hub H3": ["/products/hub-h3", "/help/hub-lights"],
        },
        "fields": {"price": {"type": "number", "json_ld": "offers.price", "categories": ["product"]}},
        "fetch": {"batch_size": 4, "delay": 0},
    }


@contextmanager
def serve_demo(port: int = 0) -> Iterator[str]:
    """Yields the site's base URL, without a trailing slash. Port 0 is any that is free."""
    try:
        server = _Server(port)
    except (OSError, OverflowError) as error:
        raise ConfigError(f"The demo site cannot listen on port {port} ({error}). Choose another") from None
    with server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        try:
            yield server.base_url
        finally:
            server.shutdown()
            thread.join()


class _Server(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.base_url = f"http://127.0.0.1:{self.server_port}"
        self.files = build_site(self.base_url)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        file = self.server.files.get(self.path.partition("?")[0].rstrip("/") or "/")
        if file is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._send(file)

    def log_message(self, format: str, *args: object) -> None:
        """The run reports its own progress."""

    def _send(self, file: File) -> None:
        body, etag = file.text.encode(), f'"{digest(file.text)}"'
        is_known = self.headers.get("If-None-Match") == etag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_known else HTTPStatus.OK)
        self.send_header("ETag", etag)
        self.send_header("Content-Type", f"{file.media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if not is_known:
            self.wfile.write(body)


def build_site(base_url: str) -> dict[str, File]:
    """The site's files by path: each page of `site/pages` inside the layout, a sitemap and robots.txt."""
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
