"""A site of any size, whose small pages are made on request."""

from collections import Counter

from tests.servers.base import Answer, LoopbackServer
from tests.servers.website import sitemap_xml
from tests.world import html, prose

PAGES_PER_SITEMAP = 20_000


class GeneratedSite(LoopbackServer):
    def __init__(self, pages, host="127.0.0.1"):
        self.pages = pages
        self.visits = Counter()
        super().__init__(host)

    def sitemaps(self):
        return [f"{self.url}/sitemap/{first}.xml" for first in range(0, self.pages, PAGES_PER_SITEMAP)]

    def respond(self, call):
        self.calls.clear()
        kind, _, name = call.path[1:].partition("/")
        if kind == "sitemap":
            first = int(name.removesuffix(".xml"))
            numbers = range(first, min(first + PAGES_PER_SITEMAP, self.pages))
            listing = sitemap_xml((f"{self.url}/page/{number}", "2026-03-01") for number in numbers)
            return Answer(listing, headers={"Content-Type": "application/xml"})
        if kind != "page":
            return Answer("No such page", 404)
        self.visits[name] += 1
        return Answer(html(f"Article {name}", f"<p>{prose(name)}</p>"))
