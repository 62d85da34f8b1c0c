"""A website whose pages a test edits."""

import hashlib
from html import escape
from urllib.parse import quote, unquote

from tests.servers.base import Answer, LoopbackServer


def sitemap_xml(entries):
    """From (url, lastmod or None) pairs."""
    urls = (
        f"<url><loc>{escape(url)}</loc>" + (f"<lastmod>{lastmod}</lastmod>" if lastmod else "") + "</url>"
        for url, lastmod in entries
    )
    return '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">' + "\n".join(urls) + "</urlset>"


class Website(LoopbackServer):
    """Serves `pages` with ETags. /sitemap.xml names those in `listed`, unless it is a page itself."""

    def __init__(self, host="127.0.0.1"):
        self.pages = {}
        self.listed = {}
        super().__init__(host)

    def publish(self, path, body="", *, status=200, headers=None, lastmod="2026-03-01", listed=True):
        self.pages[path] = Answer(body, status, headers or {})
        if listed:
            self.listed[path] = lastmod

    def redirect(self, path, target, *, status=301, **listing):
        self.publish(path, status=status, headers={"Location": target}, **listing)

    def withdraw(self, path):
        self.pages.pop(path, None)
        self.listed.pop(path, None)

    def split_sitemap(self, **children):
        """Makes /sitemap.xml an index. Each child has its paths, or None if it is to fail."""
        entries = "".join(f"<sitemap><loc>{self.url}/{name}.xml</loc></sitemap>" for name in children)
        self.publish("/sitemap.xml", f"<sitemapindex>{entries}</sitemapindex>", listed=False)
        for name, paths in children.items():
            listing = sitemap_xml((self.url + path, self.listed.get(path)) for path in paths or ())
            self.publish(f"/{name}.xml", listing, status=503 if paths is None else 200, listed=False)

    def page_calls(self):
        return [call for call in self.calls if call.path not in ("/robots.txt", "/sitemap.xml")]

    def respond(self, call):
        page = self.pages.get(unquote(call.target))
        if page is None and call.path == "/sitemap.xml":
            entries = ((self.url + quote(path, safe="/?&="), day) for path, day in self.listed.items())
            return Answer(sitemap_xml(entries), headers={"Content-Type": "application/xml"})
        if page is None:
            return Answer("No such page", 404)
        if page.status != 200 or not isinstance(page.body, str | bytes):
            return page
        data = page.body.encode() if isinstance(page.body, str) else page.body
        tag = {"ETag": f'"{hashlib.md5(data).hexdigest()}"'}
        if call.headers.get("If-None-Match") == tag["ETag"]:
            return Answer(status=304, headers=tag)
        return Answer(data, headers=tag | page.headers)
