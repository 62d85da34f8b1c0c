"""The site's identity, and an index or a data folder that is not as it was left."""

import asyncio
import shutil

import pytest

from ingest.app.runs import remove_site
from ingest.core.errors import ConfigError
from ingest.core.urls import doc_id
from ingest.sync import verify as verification
from tests.servers.website import Website
from tests.world import DAY, article


@pytest.fixture
def indexed(world, monkeypatch):
    monkeypatch.setattr(verification, "_LAG_WAITS", (0.0,))
    world.fill(4)
    world.run()
    return world


def put(world, id_, **metadata):
    world.records()[id_] = {"id": id_, "values": [1.0] * 128, "metadata": {"text": "theirs", **metadata}}


def test_the_same_name_on_other_hosts_stops_until_accepted(indexed):
    with Website() as elsewhere:
        elsewhere.publish("/p0", article(0))
        indexed.settings["start"] = f"{elsewhere.url}/sitemap.xml"
        assert "--accept" in indexed.run("stopped").stopped_because
        assert not elsewhere.calls
        indexed.run(accept=True)
        assert indexed.paths() == {f"{elsewhere.url}/p0"}


def test_a_new_index_name_stops_until_accepted_and_costs_nothing(indexed):
    before = dict(indexed.records())
    indexed.settings["store"]["index"] = "acme-2"
    assert "acme-2" in indexed.run("stopped").stopped_because
    indexed.run(accept=True)
    assert indexed.records() == before == indexed.pinecone.records("acme")
    assert not indexed.gemini.calls


def test_a_renamed_site_stops_until_accepted_and_then_has_no_duplicates(indexed):
    count = len(indexed.records())
    indexed.settings["name"] = "zenith"
    for _ in range(2):
        assert "under the name acme" in indexed.run("stopped").stopped_because
    indexed.run(accept=True)
    assert [r["metadata"]["site"] for r in indexed.records().values()] == ["zenith"] * count
    assert ["Site: zenith" in text for _, text in indexed.drive.texts()] == [True] * 4
    assert not indexed.gemini.calls


def test_another_embedding_model_needs_another_index(indexed):
    indexed.settings["embed"]["model"] = "gemini-embedding-2"
    assert "gemini-embedding-001" in indexed.run("stopped").stopped_because
    assert indexed.paid_nothing()
    indexed.settings["store"]["index"] = "acme-2"
    indexed.run(accept=True)
    assert {r["metadata"]["embedding_model"] for r in indexed.records().values()} == {"gemini-embedding-2"}
    assert len(indexed.paths()) == 4 and not indexed.gemini.prompts


@pytest.mark.parametrize("loss", ["emptied", "deleted"])
def test_a_lost_index_is_filled_from_stored_outputs(indexed, loss):
    before = dict(indexed.records())
    (indexed.records() if loss == "emptied" else indexed.pinecone.indexes).clear()
    assert any("had lost" in warning for warning in indexed.run().warnings)
    assert indexed.records() == before and not indexed.gemini.calls and not indexed.requested()


def test_a_lost_data_folder_is_rebuilt_from_the_index_and_the_mirror(indexed):
    files = set(indexed.drive.files)
    shutil.rmtree(indexed.home)
    indexed.site.withdraw("/p3")
    indexed.site.publish("/p0", article(0, "second"))
    report = indexed.run()
    assert any("Keep the data folder" in warning for warning in report.warnings)
    assert (report.pages.updated, report.pages.unchanged, report.pages.removed) == (1, 2, 1)
    assert set(indexed.drive.files) == files and len(indexed.drive.texts()) == 3
    assert not indexed.verify().differences


def test_a_page_that_another_site_holds_is_a_conflict(indexed):
    url = f"{indexed.site.url}/shared"
    put(indexed, f"{doc_id(url)}#theirs", site="other", url=url)
    indexed.site.publish("/shared", article("shared"))
    assert "Conflict" in indexed.run("attention").problems[0].reason
    assert indexed.text("/shared") == "theirs"


def test_records_of_n8n_are_mentioned_and_taken_over_on_request(world):
    world.pinecone.add_index("acme", 128)
    put(world, "uuid-1", product_url=f"{world.site.url}/p0/")
    put(world, "uuid-2", product_url=f"{world.site.url}/elsewhere")
    world.fill(1)
    assert any("take_over" in warning for warning in world.run().warnings)
    assert "uuid-1" in world.records()
    world.settings["store"]["take_over"] = True
    world.run()
    assert [id_ for id_ in world.records() if id_.startswith("uuid")] == ["uuid-2"]


def test_verify_finds_and_repairs_each_kind_of_difference(indexed):
    records, files = dict(indexed.records()), indexed.drive.texts()
    put(indexed, "ffffffffffffffff#1", site="other", url="https://other.example/")
    lost = indexed.records().pop(min(records))
    put(indexed, lost["id"][:17] + "old", site="acme")
    put(indexed, "0123456789abcdef#1", site="acme", url=f"{indexed.site.url}/orphan")
    indexed.drive.files.pop(min(indexed.drive.files))

    found = {(finding.where, finding.kind) for finding in indexed.verify().differences}
    assert found == {("index", "missing"), ("index", "stale"), ("index", "orphaned"), ("mirror", "missing")}
    indexed.forget_traffic()
    result = indexed.verify(repair=True)
    assert len(result.repaired) == 4 and not result.differences and not indexed.gemini.calls
    assert indexed.records().keys() == {*records, "ffffffffffffffff#1"} and indexed.drive.texts() == files


def test_verify_allows_for_an_index_that_lags(world):
    world.pinecone.lag = 0.7
    world.fill(2)
    world.settings["mirror"] = "none"
    world.run()
    assert not world.verify().differences


def test_verify_without_a_data_folder_calls_nothing_an_orphan(indexed):
    shutil.rmtree(indexed.home)
    with pytest.raises(ConfigError, match="ingest run"):
        indexed.verify(repair=True)


@pytest.mark.parametrize("data_folder", ["kept", "lost"])
def test_remove_takes_out_this_site_alone(indexed, data_folder):
    put(indexed, "ffffffffffffffff#1", site="other", url="https://other.example/")
    if data_folder == "lost":
        shutil.rmtree(indexed.home)
    assert asyncio.run(remove_site(indexed.load())).files == 4
    assert list(indexed.records()) == ["ffffffffffffffff#1"] and not indexed.drive.texts()
    assert indexed.run().pages.added == 4


def test_a_move_to_a_host_that_is_down_removes_nothing(indexed):
    with Website() as elsewhere:
        elsewhere.publish("/sitemap.xml", "Busy", status=500)
        indexed.settings["start"] = f"{elsewhere.url}/sitemap.xml"
        indexed.run("attention", accept=True)
    assert len(indexed.paths()) == 4


def test_unlisted_pages_outlive_a_lost_data_folder_until_accepted(indexed):
    shutil.rmtree(indexed.home)
    indexed.site.listed.pop("/p3")
    indexed.run("attention")
    indexed.wait(DAY)
    assert "added with --url" in indexed.run("attention").problems[0].reason
    assert indexed.run(accept=True).pages.removed == 1
