"""The site that `write.py` gives to a release, and that the tests give to today's code."""

import time
from dataclasses import replace

from ingest.core.errors import TransientError
from ingest.core.web import Download, Fetched
from tests.servers.openai import OpenAiServer
from tests.servers.website import sitemap_xml
from tests.world import World, html, prose

ORIGIN = "https://acme.example"
BEGUN_AT = 1_800_000_000.0
NOINDEX = {f"/hidden{number}" for number in range(6)}
FAILING = {f"/broken{number}" for number in range(3)}
UNLISTED, HALF_WRITTEN = "/unlisted", "/edited"
PATHS = {*NOINDEX, *FAILING, UNLISTED, HALF_WRITTEN, "/sound0", "/sound1", "/sound2"}


class CannedSite:
    """Stands in for the fetcher, since a loopback server's port would change the docIds from run to run."""

    def __init__(self):
        self.pages, self.listed = {}, {}
        for path in sorted(PATHS):
            self.publish(path, "2026-03-01")

    def publish(self, path, lastmod, edition="first", head=""):
        self.pages[path] = html(path[1:], f"<p>This is the {edition} edition. {prose(path, 2)}</p>", head)
        self.listed[path] = lastmod

    def decay(self):
        self.listed.pop(UNLISTED, None)
        for path in NOINDEX:
            self.publish(path, "2026-04-01", head='<meta name="robots" content="noindex">')
        for path in FAILING:
            self.pages[path], self.listed[path] = None, "2026-04-01"

    def edit(self):
        self.publish(HALF_WRITTEN, "2026-04-01", "second")

    async def download(self, url):
        return Download(url, sitemap_xml((ORIGIN + path, day) for path, day in self.listed.items()).encode())

    async def fetch(self, url, validators=None):
        if page := self.pages[url.removeprefix(ORIGIN)]:
            return Fetched(url, page.encode(), "text/html")
        raise TransientError(f"{url} answered HTTP 500")

    async def close(self):
        pass


class Installation(World):
    """A data folder with a local index and a folder mirror, or else a database with a pgvector table."""

    def __init__(self, folder, database_url=None):
        super().__init__(folder)
        self.canned, self.openai = CannedSite(), self.enter_context(OpenAiServer(needs_key=False))
        self.ahead = BEGUN_AT - time.time()
        model = {"provider": "openai", "model": "small", "base_url": self.openai.url}
        self.settings |= {
            "start": f"{ORIGIN}/sitemap.xml",
            "restructure": model,
            "embed": model | {"dimensions": 8},
            "store": {"provider": "pgvector", "index": "acme"} if database_url else "local",
            "mirror": "none" if database_url else "folder",
        }
        if database_url:
            self.env["INGEST_DATABASE_URL"] = database_url

    def load(self):
        return replace(super().load(), path=None)  # or the state would hold a path of the writer's machine
