"""What a released version stored opens whole, and its hashes still hold.

`state/N.sql` is the state that version wrote for `PAGES`, and `state/N.json` its records.
Never edit one. For a new format, add the next with: python -m tests.released.test_state N
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from ingest.app.services import connect
from ingest.core.web import Download, Fetched, Validators
from ingest.sync.context import RunRequest
from ingest.sync.engine import sync_site
from tests.servers.website import sitemap_xml
from tests.world import World, article

RELEASED = Path(__file__).parent / "state"
ORIGIN = "https://acme.example"
PAGES = {f"{ORIGIN}/p{number}": article(number) for number in range(2)}
WRITTEN_AT = 1_800_000_000.0


class CannedFetcher:
    """A loopback server's port would change the docIds from run to run."""

    async def download(self, url):
        return Download(url, sitemap_xml((page, "2026-03-01") for page in PAGES).encode())

    async def fetch(self, url, validators=None):
        return Fetched(url, PAGES[url].encode(), "text/html", Validators(url, '"1"'))


def run(world, **request):
    async def sync():
        world.settings |= {"start": f"{ORIGIN}/sitemap.xml"}
        async with connect(replace(world.load(), path=None)) as services:
            return await sync_site(
                replace(services, fetcher=CannedFetcher(), clock=lambda: WRITTEN_AT + world.ahead),
                RunRequest(**request),
            )

    return asyncio.run(sync())


def metadata(world):
    return {id_: record["metadata"] for id_, record in world.records().items()}


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*.sql")), ids=lambda path: path.stem)
def test_a_released_state_refills_its_index_and_mirror_at_no_cost(world, dump):
    world.home.mkdir()
    with closing(sqlite3.connect(world.home / "state.sqlite")) as database:
        database.executescript(dump.read_text())
    world.wait(60)
    assert run(world, recheck=True).status == "ok"
    assert metadata(world) == json.loads(dump.with_suffix(".json").read_text())
    assert len(world.drive.texts()) == len(PAGES)

    # This builds the page anew, from its stored reply and vectors.
    world.settings["categories"] = {"news": ["/p0"]}
    world.wait(60)
    assert run(world).pages.updated == 1
    assert not world.gemini.calls


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as fresh:
        fresh.settings["mirror"] = "none"
        run(fresh)
        with closing(sqlite3.connect(fresh.home / "state.sqlite")) as written:
            (RELEASED / f"{sys.argv[1]}.sql").write_text("\n".join(written.iterdump()) + "\n")
        (RELEASED / f"{sys.argv[1]}.json").write_text(json.dumps(metadata(fresh), indent=1) + "\n")
