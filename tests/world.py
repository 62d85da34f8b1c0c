"""A site, the three cloud services and a data folder, with a clock that a test can move."""

import asyncio
import json
import random
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import sqlalchemy as sa

from ingest.app.runs import run_site, verify_site
from ingest.app.services import connect, open_state
from ingest.app.status import read_statuses
from ingest.config.load import load_site
from ingest.core.urls import doc_id
from ingest.state.tables import outputs
from ingest.sync.context import RunRequest
from ingest.sync.engine import Controls, sync_site
from tests.servers.drive import DriveServer
from tests.servers.gemini import GeminiServer
from tests.servers.pinecone import PineconeServer
from tests.servers.website import Website

HOUR = 3600
DAY = 24 * HOUR
_WORDS = (  # noqa: SIM905
    "board camera stylus meeting screen mount cable firmware lens speaker sensor battery studio bracket "
    "remote signal panel frame tripod adapter window garden river market harbour lantern meadow orchard"
).split()


def prose(seed, sentences=4):
    """The same text for the same seed, and another for any other."""
    pick = random.Random(str(seed))
    return " ".join(f"The {' '.join(pick.choices(_WORDS, k=9))} works." for _ in range(sentences))


def html(title, body, head="", footer="All rights reserved"):
    return (
        f'<html lang="en"><head><title>{title}</title>{head}</head><body><nav><a href="/">Home</a></nav>'
        f'<div id="content"><h1>{title}</h1>{body}</div><footer>{footer}</footer></body></html>'
    )


def article(number, version="first", **more):
    opening = f"<p>This is the {version} edition. {prose((number, version))}</p>"
    return html(f"Article {number}", f"{opening}<h2>Details</h2><p>{prose(number, 8)}</p>", **more)


class World(ExitStack):
    def __init__(self, folder, site=None):
        super().__init__()
        self.site = site or self.enter_context(Website())
        self.gemini, self.pinecone, self.drive = (
            self.enter_context(server()) for server in (GeminiServer, PineconeServer, DriveServer)
        )
        self.folder, self.home, self.file = folder, folder / "home", folder / "sites" / "acme.yaml"
        self.file.parent.mkdir(parents=True)
        self.ahead = 0.0
        self.env = {
            "INGEST_HOME": str(self.home),
            "GEMINI_API_KEY": self.gemini.KEY,
            "PINECONE_API_KEY": self.pinecone.KEY,
            "GOOGLE_DRIVE_CREDENTIALS": str(self.drive.write_credentials(folder / "drive.json")),
        }
        self.settings = {
            "start": f"{self.site.url}/sitemap.xml",
            "fetch": {"delay": 0, "batch_size": 8},
            "extract": {"selector": "#content"},
            "restructure": {"provider": "gemini", "base_url": self.gemini.url},
            "embed": {"provider": "gemini", "dimensions": 128, "base_url": self.gemini.url},
            "store": {"provider": "pinecone", "index": "acme", "base_url": self.pinecone.url},
            "mirror": self.drive.config().model_dump(),
        }

    def fill(self, count, version="first", **listing):
        listing.setdefault("lastmod", "2026-03-01" if version == "first" else "2026-04-01")
        for number in range(count):
            self.site.publish(f"/p{number}", article(number, version), **listing)

    def load(self):
        self.file.write_text(json.dumps(self.settings))
        (self.folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in self.env.items()))
        return load_site(self.file)

    async def sync(self, controls=None, run_id=None, **request):
        if request.get("dry_run"):
            return await run_site(self.load(), RunRequest(**request))
        async with connect(self.load()) as services:
            on_our_clock = replace(services, clock=lambda: time.time() + self.ahead)
            return await sync_site(on_our_clock, RunRequest(**request), controls or Controls(), run_id=run_id)

    def run(self, status="ok", **request):
        """Also forgets the traffic so far, so that what the services have seen is this run's alone."""
        self.forget_traffic()
        report = asyncio.run(self.sync(**request))
        assert status in (None, report.status), report.problems
        return report

    def status(self):
        site = self.load()
        return read_statuses(site, site.env, local=False)[0]

    def verify(self, *, repair=False):
        return asyncio.run(verify_site(self.load(), repair=repair))

    def start_command(self, *arguments, **options):
        self.load()
        command = [sys.executable, "-m", "ingest", *map(str, arguments)]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.folder, text=True, **pipes | options)

    def wait(self, seconds):
        self.ahead += seconds

    def forget_traffic(self):
        for service in (self.site, self.gemini, self.pinecone, self.drive):
            service.calls.clear()
        for seen in (self.gemini.prompts, self.gemini.models, self.gemini.embedded, self.gemini.pictures):
            seen.clear()

    @contextmanager
    def state(self):
        with open_state(self.load().env) as state:
            yield state

    def damage_outputs(self, kind):
        """Cuts every stored output of this kind short, as a failing disk might."""
        cut = outputs.update().values(value=sa.func.substr(outputs.c.value, 1, 40))
        with self.state() as state:
            return state.database.change(cut.where(outputs.c.key.startswith(f"{kind}:")))

    def page(self, path):
        with self.state() as state:
            return state.site(state.sites.every()[0].id).pages.get(self.site.url + path)

    def records(self):
        index = self.settings["store"]["index"]
        return self.pinecone.records(index) if index in self.pinecone.indexes else {}

    def paths(self):
        return {r["metadata"].get("url", "").removeprefix(self.site.url) for r in self.records().values()}

    def text(self, path=None):
        prefix = doc_id(self.site.url + path) if path else ""
        return "\n".join(r["metadata"]["text"] for id_, r in self.records().items() if id_.startswith(prefix))

    def requested(self):
        return sorted(call.path for call in self.site.page_calls())

    def paid_nothing(self):
        return not (self.gemini.calls or self.pinecone.writes() or self.drive.writes())
