"""Today's code goes on from a data folder, and from a database, in which a release was killed mid-write.

Each holds failed pages, removals that two brakes hold, drift and an unfinished write: see `write.py`.
"""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ingest
from ingest.app import adapters
from ingest.cli.main import app
from tests.released.scenario import FAILING, HALF_WRITTEN, NOINDEX, ORIGIN, PATHS, UNLISTED, Installation
from tests.world import DAY, HOUR

RELEASED = Path(__file__).parent / "39c8175"
HELD = {*NOINDEX, UNLISTED}


def restore_folder(home):
    shutil.copytree(RELEASED / "home", home)
    for dump in list(home.rglob("*.sql")):
        with closing(sqlite3.connect(dump.with_suffix(""))) as database:
            database.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {dump.read_text()} COMMIT;")
        dump.unlink()


def restore_database(url):
    import psycopg

    with psycopg.connect(url) as connection:
        connection.execute((RELEASED / "postgres.sql").read_text())


@pytest.fixture(params=["folder", "postgres"])
def upgraded(request, tmp_path, monkeypatch, quick_retries):
    url = request.getfixturevalue("postgres_database") if request.param == "postgres" else None
    with Installation(tmp_path, url) as installation:
        for name in (*installation.env, "INGEST_DATABASE_URL", "OPENAI_API_KEY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(adapters, "build_fetcher", lambda *_: installation.canned)
        if url:
            restore_database(url)
        else:
            restore_folder(installation.home)
        installation.canned.decay()
        installation.canned.edit()
        installation.wait(DAY + 120)
        yield installation


def indexed(installation):
    """What the index itself holds, by id."""

    async def read():
        store = adapters.build_store(installation.load())
        try:
            assert await store.open(None)
            return await store.metadata([id_ async for page in store.ids() for id_ in page])
        finally:
            await store.close()

    return asyncio.run(read())


def texts(records):
    by_path = {record["url"].removeprefix(ORIGIN): record["text"] for record in records.values()}
    assert len(by_path) == len(records), "each page is one chunk, so a second record is a stale one"
    return by_path


def mirrored(installation):
    return {f"/{file.stem}": file.read_text() for file in installation.home.rglob("mirror/*.txt")}


def status(installation):
    installation.load()
    return json.loads(CliRunner().invoke(app, ["status", str(installation.file), "--json"]).stdout)


def problems(report, step):
    return {p.url.removeprefix(ORIGIN): p.reason for p in report.problems if p.step == step}


def test_an_upgrade_loses_nothing_holds_what_was_held_and_pays_for_new_text_alone(upgraded):
    has_mirror = upgraded.settings["mirror"] != "none"
    before, files, was = indexed(upgraded), mirrored(upgraded), status(upgraded)
    assert texts(before).keys() == PATHS and "first edition" in texts(before)[HALF_WRITTEN]
    assert (was["indexed"], was["conditions"]["waiting"]) == (len(PATHS), len(FAILING))
    assert was["drift"] == ["The failure rate of the site has moved from 0% to 21%"]
    assert [run["status"] for run in was["runs"]] == ["running", "attention", "ok"] and was["spend"]

    report = upgraded.run("attention")
    assert [(change.change, change.url) for change in report.changes] == [("updated", ORIGIN + HALF_WRITTEN)]
    after = indexed(upgraded)
    assert "second edition" in texts(after)[HALF_WRITTEN] and len(before.keys() & after) == len(PATHS) - 1
    assert problems(report, "remove").keys() - {""} == HELD and not problems(report, "extract")
    brakes = sorted(p.reason for p in report.problems if p.step == "remove" and not p.url)
    assert len(brakes) == 2 and "1 page found" in brakes[0] and "6 pages of the site's 14" in brakes[1]
    assert status(upgraded)["drift"] == was["drift"]
    if has_mirror:
        assert "second edition" in mirrored(upgraded)[HALF_WRITTEN]
        assert mirrored(upgraded) | {HALF_WRITTEN: files[HALF_WRITTEN]} == files

    assert not upgraded.run("attention", recheck=True).changes
    assert indexed(upgraded) == after and not upgraded.openai.calls

    mended, *others = sorted(FAILING)
    upgraded.canned.publish(mended, "2026-04-01", "mended")
    for path in others:
        upgraded.canned.publish(path, "2026-04-01")
    upgraded.wait(HOUR)
    report = upgraded.run(accept=True)
    assert (report.pages.removed, report.pages.updated) == (len(HELD), 1)
    assert texts(indexed(upgraded)).keys() == PATHS - HELD
    assert mirrored(upgraded).keys() == (PATHS - HELD if has_mirror else set())
    paid = upgraded.openai.prompts + upgraded.openai.embedded
    assert ["mended edition" in text for text in paid] == [True, True]
    assert not upgraded.verify().differences and not status(upgraded)["drift"]
    (hit,) = ingest.search(upgraded.file, "sound1", 1, "hybrid")
    assert hit.url == f"{ORIGIN}/sound1"


def test_a_removal_stays_held_in_a_run_that_does_not_fetch_its_page(upgraded):
    """A fetch would store the reason's code anew, so this rests on the migration alone."""
    report = upgraded.run("attention", retry="all")
    assert any("found in the index" in problem.reason for problem in report.problems)
    assert texts(indexed(upgraded)).keys() == PATHS


def test_only_a_local_index_may_be_left_for_another_without_accept(upgraded):
    was_local = upgraded.settings["store"] == "local"
    upgraded.settings["store"] = {"provider": "pinecone", "index": "acme", "base_url": upgraded.pinecone.url}
    if was_local:
        upgraded.run("attention")
        urls = {record["metadata"]["url"] for record in upgraded.records().values()}
        assert urls == {ORIGIN + path for path in PATHS}
    else:
        assert "--accept" in upgraded.run("stopped").stopped_because
        assert not upgraded.records()
    # The recovered page's vector went with the state that was lost, so only the old index has it.
    assert not upgraded.openai.prompts and all("unlisted" in text for text in upgraded.openai.embedded)
