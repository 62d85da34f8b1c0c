"""The end of a move from n8n: its leftovers are counted, shown, pruned and put back."""

import asyncio
import io
import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from ingest.app.prune import prune_site
from ingest.stores.pinecone.store import PineconeStore
from tests.servers.vectors import word_vector
from tests.world import article

V50 = "The Board V50 is in stock."


@pytest.fixture
def old(world):
    """Writes a record as n8n does, and returns its id."""

    def put(path, text=V50, key="product_url", **more):
        id_, url = f"uuid-{len(written)}", world.site.url + path if path.startswith("/") else path
        metadata = {key: url, **more} | ({"text": text} if text else {})
        world.records()[id_] = {"id": id_, "values": word_vector(text, 128), "metadata": metadata}
        written.append(id_)
        return id_

    written = []
    world.pinecone.add_index("acme", 128)
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.settings["store"]["take_over"] = True
    world.fill(2)
    return put


def theirs(world):
    return {id_ for id_ in world.records() if id_.startswith("uuid")}


def test_leftovers_are_shown_until_pruned_and_no_command_reads_a_vector(ingest, world, old, monkeypatch):
    old("/p0/")
    retired = {old("/v50"), old("/v50", "More."), old("/p1?utm_source=mail#top", "Old.", key="url")}
    kept = {old("https://other.example/v50", "Gardening."), old("/v50", "Theirs.", site="other")}
    kept.add(old("blob", "An upload.", key="source"))

    assert "retrieves 3 records" in ingest("run", "acme", "--dry-run").out
    (command,) = [w.split("`")[1] for w in ingest("run", "acme", "--json").json["warnings"] if "prune" in w]
    assert theirs(world) == retired | kept
    assert ingest("verify", "acme", "--json", code=1).json["leftovers"]["records"] == 3
    assert world.status()["verdict"] == "attention"
    assert "agree" not in ingest("verify", "acme", "--repair", code=1).out
    assert "WARN   leftovers" in ingest("doctor", "acme").out
    assert V50 not in ingest("search", "acme", V50).out
    (hit,) = ingest("search", "acme", V50, "--everything", "-k", 1, "--json").json
    assert (hit["url"], hit["text"], hit["site"]) == (f"{world.site.url}/v50", V50, None)

    assert "/v50  (2 records)" in ingest("prune", "acme", "--dry-run", "--yes").out
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    assert "--yes" in ingest("prune", "acme", code=2).err
    assert theirs(world) == retired | kept
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    monkeypatch.chdir(world.home)
    assert "deleted 3 records" in ingest(*shlex.split(command)[1:]).out
    assert world.status()["verdict"] == "in_sync"
    assert theirs(world) == kept and "agree" in ingest("verify", world.file).out

    shutil.rmtree(world.home / "sites")
    (world.home / "state.sqlite").unlink()
    assert not [w for w in ingest("run", world.file, "--json").json["warnings"] if "another tool" in w]
    ingest("remove", world.file, "--yes")
    assert world.records().keys() == kept and world.pinecone.vector_bytes_read == 0


def test_without_take_over_leftovers_fail_nothing(ingest, world, old):
    world.settings["store"]["take_over"] = False
    old("/p0")
    assert "take_over" in ingest("run", "acme").out
    said = ingest("verify", "acme").out
    assert "ingest prune" in said and "agree" not in said


def test_another_websites_records_are_read_once(world, old):
    for page in range(30):
        old(f"https://other.example/{page}", "Long. " * 500)
    world.run()
    world.pinecone.bytes_read = 0
    assert not world.run().warnings
    assert world.pinecone.bytes_read < 10_000
    old("/late")
    assert "1 record" in world.run().warnings[0]


def test_records_that_were_just_deleted_are_not_counted(world, old):
    old("/p0")
    world.pinecone.lag = 0.3
    assert not [warning for warning in world.run().warnings if "prune" in warning]
    assert not world.verify().leftovers.message


@pytest.mark.parametrize("state", ["kept", "lost"])
def test_a_page_that_is_not_in_yet_keeps_its_records_in_any_spelling(ingest, world, old, state):
    world.site.publish("/说明", "Down", status=500)
    world.site.redirect("/moved", "/%E8%AF%B4%E6%98%8E")
    world.site.publish("/gone", status=404)
    world.site.redirect("/queued", "http://127.0.0.2:9/queue", status=302)
    world.run("attention")
    world.site.publish("/new", article("new"))
    https = world.site.url.replace("http:", "HTTPS:")
    spellings = ["/说明", "/%e8%af%b4%e6%98%8e/", f"{https}/说明?utm_source=x#top", "/moved", "/New/"]
    spellings.append("/queued")
    spared, listed_but_gone = set(map(old, spellings)), old("/gone")
    old("/retired")
    if state == "lost":
        shutil.rmtree(world.home)
        spared.add(listed_but_gone)
    assert ingest("prune", "acme", "--yes", "--json").json["spared"] == len(spared)
    assert theirs(world) == spared


@pytest.mark.parametrize("cause", ["the sitemap fails", "links are yet to be followed"])
def test_while_pages_may_be_unknown_only_what_is_excluded_goes(ingest, world, old, cause):
    world.settings["exclude"] = ["/cart"]
    unknown = old("/unknown")
    old("/cart")
    if cause == "the sitemap fails":
        world.site.publish("/sitemap.xml", "Busy", status=500, listed=False)
        assert any("spares 1 record" in warning for warning in world.run("attention").warnings)
    else:
        world.run()
        world.settings["follow_links"] = 1
    assert "Not all of the site's pages are known" in ingest("prune", "acme", "--yes").out
    assert theirs(world) == {unknown}

    world.site.withdraw("/sitemap.xml")
    world.run()
    ingest("prune", "acme", "--yes")
    assert not theirs(world)


def test_prune_waits_for_no_run_and_deletes_only_what_was_shown(ingest, world, old):
    old("/v50")
    with world.state() as state, state.lock("acme", local=False):
        ingest("prune", "acme", "--yes", code=4)
    shown = asyncio.run(prune_site(world.load(), dry_run=True))
    later = old("/v60")
    assert asyncio.run(prune_site(world.load(), shown=shown)).records == 1
    assert theirs(world) == {later}


def test_nothing_is_deleted_unless_it_is_saved(ingest, world, old):
    record = old("/v50")
    world.home.mkdir()
    (world.home / "sites").write_text("in the way")
    assert "Nothing was deleted" in ingest("prune", "acme", "--yes", code=2).err
    assert theirs(world) == {record}


def test_the_printed_command_puts_the_records_back(ingest, world, old):
    old("/v50", "会议平板 V50", tags=["a", "b"], price=1999.5, sold=True)
    textless = old("/picture", "")
    before = dict(world.records())
    undo = shlex.split(ingest("prune", "acme", "--yes").out.splitlines()[-1])
    assert not world.records()

    saved = Path(undo[-1]).read_text()
    Path("damaged.jsonl").write_text(saved + json.dumps({"id": "x", "metadata": {}}))
    assert "line 3" in ingest("prune", "acme", "--restore", "damaged.jsonl", code=2).err
    assert not world.records()
    ingest(*undo[1:])
    assert {i: r["metadata"] for i, r in world.records().items()} == {
        i: r["metadata"] for i, r in before.items()
    }
    assert world.records()[textless]["values"] == pytest.approx(before[textless]["values"])
    assert ingest("search", "acme", "会议平板 V50", "--everything", "--json").json[0]["score"] > 0.99


def test_files_of_no_page_are_listed_and_trashed_on_request(ingest, world, old):
    world.settings["mirror"] = world.drive.config().model_dump()
    world.site.publish("/down", "Down", status=500)
    for name in ("p0.txt", "down.txt", "v50.txt", "prices.pdf"):
        world.drive.add_file(name, "From n8n.")
    world.drive.add_file("folder.txt", "", mimeType="application/vnd.google-apps.folder")
    world.run("attention")
    names = {name for name, _ in world.drive.texts()}
    assert [file["name"] for file in ingest("prune", "acme", "--yes", "--json").json["files"]] == ["v50.txt"]
    ingest("prune", "acme", "--trash-files", "--dry-run")
    assert {name for name, _ in world.drive.texts()} == names
    ingest("prune", "acme", "--trash-files", "--yes")
    assert {name for name, _ in world.drive.texts()} == names - {"v50.txt"}


@pytest.mark.parametrize(
    ("embed", "result", "words"),
    [
        ({"dimensions": 3072}, "ok", "no known obstacle"),
        ({"dimensions": 768}, "warning", "3072 wide"),
        ({"dimensions": 3072, "model": "gemini-embedding-2"}, "warning", "prefix"),
    ],
)
def test_doctor_warns_of_an_index_that_n8n_cannot_ask(ingest, world, embed, result, words):
    world.fill(1)
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.settings["embed"] |= embed
    (check,) = [check for check in ingest("doctor", "acme", "--json").json if check["name"] == "n8n"]
    assert check["result"] == result and words in check["detail"]


def test_records_that_one_listing_misses_are_left_for_another_prune(ingest, world, old, monkeypatch):
    listing = PineconeStore.unowned_metadata

    async def only_the_first(store, addresses):
        return dict(list((await listing(store, addresses)).items())[:1])

    old("/v50")
    old("/v50", "More.")
    monkeypatch.setattr(PineconeStore, "unowned_metadata", only_the_first)
    assert "still shows 1 record of" in ingest("prune", "acme", "--yes", code=1).out
    assert "Prune again" not in ingest("prune", "acme", "--yes").out and not theirs(world)
