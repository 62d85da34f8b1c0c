import asyncio
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import ingest as package
from tests.extract.files import docx
from tests.world import article, html, prose

RETURNS = html("Returns", "<p>Send the parcel back within thirty days and we refund the full price.</p>")


@pytest.fixture
def site(world):
    world.fill(2)
    world.site.publish("/returns", RETURNS)
    return world.site


def test_run_logs_with_its_id_and_ends_with_a_summary(ingest, site):
    out, err = ingest("run", "acme")
    assert "acme: in sync" in out and "3 added" in out and "tokens in" in out and "$" in out
    assert all("[acme 2" in line for line in err.splitlines())


def test_the_json_report_has_the_documented_keys(ingest, site):
    report = ingest("run", "acme", "--json").json
    assert {"site", "status", "pages", "chunks", "llm", "cost_usd", "changes", "problems", "warnings"} <= {
        *report
    }
    assert report["changes"][0] == {"url": f"{site.url}/p0", "change": "added", "reason": "new"}


def test_one_broken_site_does_not_stop_the_others(ingest, site, world):
    (world.file.parent / "broken.yaml").write_text("strat: x")
    (world.file.parent / "paused.yaml").write_text(f"start: {site.url}/p0\nenabled: false")
    broken, acme, paused = ingest("run", "broken", "acme", "paused", "--json", code=2).json
    assert "start" in broken["problems"][0]["reason"] and acme["pages"]["added"] == 3
    assert "paused" in paused["warnings"][0]


def test_a_named_page_must_be_the_sites_own(ingest, site, website):
    assert "hosts" in ingest("run", "acme", "--url", f"{website.url}/x", code=2).err
    assert not website.calls
    spellings = ["--url", "/p0", "--url", "p1", "--url", f"{site.url.removeprefix('http://')}/returns"]
    assert ingest("run", "acme", *spellings, "--json").json["pages"]["added"] == 3


def test_no_secret_reaches_the_output_or_the_state(ingest, site, world):
    world.env["STAGING"] = "hunter2-hunter2"
    world.settings["fetch"]["headers"] = {"X-Token": "${STAGING}"}
    world.settings["start"] += "?token=${STAGING}"
    site.publish("/p0", "denied", status=403)
    said = "".join([*ingest("run", "acme", code=1), *ingest("status"), *ingest("failed", "acme")]).encode()
    stored = b"".join(path.read_bytes() for path in world.home.glob("state.sqlite*"))
    for secret in ("hunter2-hunter2", world.gemini.KEY, world.pinecone.KEY, world.drive.KEY):
        assert secret.encode() not in said + stored


def test_search_cites_its_sources_and_names_the_modes(ingest, site):
    assert "ingest run" in ingest("search", "acme", "refund", code=2).err
    ingest("run", "acme")
    (hit,) = ingest("search", "acme", "parcel refund", "-k", 1, "--json").json
    assert hit["url"] == f"{site.url}/returns" and set(hit) == {"url", "title", "text", "score"}
    assert "only dense" in ingest("search", "acme", "refund", "--mode", "hybrid", code=2).err
    assert "Nothing was found" in ingest("search", "acme", "refund", "--category", "none").out


def test_preview_reads_an_office_file(ingest, site):
    site.publish("/terms.docx", docx("<w:p><w:r><w:t>The warranty lasts two years.</w:t></w:r></w:p>"))
    assert "The warranty lasts two years." in ingest("preview", "acme", "terms.docx").out


def test_a_pages_text_cannot_steer_the_terminal(ingest, site):
    site.publish("/notes.txt", f"Clear \x1b[2J screen. {prose(1)}", headers={"Content-Type": "text/plain"})
    assert "\x1b" not in ingest("preview", "acme", "/notes.txt").out


def test_urls_needs_no_keys_and_requests_no_page(ingest, site, world):
    world.env = {"INGEST_HOME": str(world.home)}
    world.settings |= {"exclude": ["/p1", "/nothing"], "categories": {"help": ["/returns"]}}
    result = ingest("urls", "acme", "--json")
    assert [(row["included"], row["category"]) for row in result.json] == [
        (True, "other"),
        (False, "other"),
        (True, "help"),
    ]
    assert "/nothing" in result.err and not world.requested()


def test_preview_shows_each_step_and_writes_nothing(ingest, site, world):
    world.gemini.model = lambda text, model: text.replace("Send", "Post")
    page = ingest("preview", "acme", f"{site.url}/returns", "--json").json
    assert (
        "Send" in page["extracted"] and "Post" in page["restructured"] and "Post" in page["chunks"][0]["text"]
    )
    assert not world.pinecone.calls and not world.drive.calls and not world.gemini.embedded
    assert ingest("status", "--json").json == []


def test_preview_marks_what_a_plan_added_dropped_and_lost(ingest, site, world):
    world.settings["restructure"]["mode"] = "arrange"
    site.publish("/k", html("Kettle", f"<p>{prose(1, 8)}</p><p>Slide 1 of 3</p>"))
    plan = {"sections": [{"start": 1, "heading": "Overview", "questions": ["Is it free?"]}], "drop": [3]}
    world.gemini.model = lambda text, model: json.dumps(plan)
    shown = ingest("preview", "acme", "/k").out
    assert "+ ## Overview" in shown and "- Slide 1 of 3" in shown and "! question “Is it free?”" in shown
    marks = [piece["mark"] for piece in ingest("preview", "acme", "/k", "--json").json["arranged"]]
    assert marks == ["kept", "added", "kept", "dropped", "left out"]


def test_doctor_recommends_arrange_to_a_site_that_names_no_mode(ingest, site, world):
    assert "mode: arrange" in ingest("doctor", "acme").out
    world.settings["restructure"]["mode"] = "rewrite"
    assert "mode: arrange" not in ingest("doctor", "acme").out


def test_failed_shows_the_saved_html_and_retry_repairs(ingest, site):
    site.publish("/p0", "<h1>Database error</h1>", status=500)
    ingest("run", "acme", code=1)
    (page,) = ingest("failed", "acme", "--json").json
    assert (page["state"], page["step"], page["attempts"]) == ("waiting", "fetch", 1)
    assert "Database error" in Path(page["saved_html"]).read_text()
    assert "[waiting for a retry, fetch step, 1 attempt, next at" in ingest("failed", "acme").out
    assert "2 pages indexed, 1 waiting for a retry" in ingest("status", "acme").out
    site.publish("/p0", article(0))
    ingest("retry", "acme")
    assert "No page needs attention" in ingest("failed", "acme").out


def test_a_dry_run_and_verify_say_what_they_list(ingest, site, world):
    assert "Changes that a run would make:" in ingest("run", "acme", "--dry-run").out
    ingest("run", "acme")
    world.drive.files.popitem()
    assert ": 1 missing file in the mirror" in ingest("verify", "acme", code=1).out


def test_export_is_what_the_index_holds(ingest, site, world):
    ingest("run", "acme")
    lines = [json.loads(line) for line in ingest("export", "acme").out.splitlines()]
    assert {line.pop("id"): line for line in lines} == {i: r["metadata"] for i, r in world.records().items()}


def test_eval_names_the_step_that_lost_each_answer(ingest, site, world):
    site.publish("/broken", "", status=500)
    ingest("run", "acme", code=1)
    questions = [
        {"question": "parcel refund", "page": "/returns", "evidence": "thirty days"},
        {"question": "parcel refund", "page": "/p0"},
        {"question": "rights", "page": "/p0", "evidence": "All rights reserved"},
        {"question": "anything", "page": "/broken"},
        {"question": "anything", "page": "/unknown"},
    ]
    file = world.folder / "questions.jsonl"
    file.write_text("\r\n".join(map(json.dumps, questions)), "utf-8-sig")
    result = ingest("eval", "acme", file, "-k", 1, "--fail-under", 0.5, "--json", code=1).json
    assert (result["hit_rate"], result["mrr"]) == (0.2, 0.2)
    assert [miss["step"] for miss in result["misses"]] == ["search", "extract", "fetch", "discover"]
    file.write_text('{"question": "no page"}')
    assert "line 1" in ingest("eval", "acme", file, code=2).err


def test_remove_asks_first(ingest, site, world, monkeypatch):
    ingest("run", "acme")
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    assert "--yes" in ingest("remove", "acme", code=2).err
    assert world.records()
    ingest("remove", "acme", "--yes")
    assert not world.records()


def test_doctor_reports_every_fault_and_writes_nothing(ingest, site, world):
    assert "will be created" in ingest("doctor", "acme").out
    world.env |= {"GEMINI_API_KEY": "a-wrong-key", "PINECONE_API_KEY": "another-wrong-key"}
    out = ingest("doctor", "acme", code=1).out
    assert "GEMINI_API_KEY" in out and "PINECONE_API_KEY" in out and "wrong-key" not in out
    assert not world.pinecone.indexes and not world.drive.writes() and not world.gemini.prompts


@pytest.mark.parametrize("status", [404, 401, 500])
def test_doctor_fails_a_site_only_if_most_samples_fail_in_whatever_way(ingest, site, world, status):
    world.settings |= {"restructure": "none", "mirror": "none"}

    def pages(code):
        return next(c for c in ingest("doctor", "acme", "--json", code=code).json if c["name"] == "pages")

    site.publish("/p0", "", status=status)
    one = pages(code=0)
    assert one["result"] == "ok" and all(
        part in one["detail"] for part in ("2 of 3", "/p0", f"HTTP {status}")
    )
    site.publish("/p1", article(1).replace('id="content"', ""))
    two = pages(code=1)
    assert two["result"] == "failed" and "/p0" in two["detail"] and "matches nothing" in two["detail"]


def test_status_keeps_its_keys_and_says_the_counts_plainly(ingest, site):
    site.publish("/gone", "", status=404)
    ingest("run", "acme")
    shown = ingest("status", "acme").out
    assert "3 pages indexed, 1 skipped" in shown and "by step" not in shown
    status = ingest("status", "acme", "--json").json
    assert " ".join(status) == (
        "site local verdict concerns synced_at index indexed chunks steps conditions categories "
        "needing_a_look awaiting_rewrite awaiting_mirror next_retry_at drift spend cost_usd runs"
    )
    assert " ".join(status["runs"][0]) == "id status started_at seconds seconds_left pages cost_usd"


def test_the_demo_answers_its_questions(ingest):
    from ingest.demo.serve import QUESTIONS

    demo = ingest("demo", "--json").json
    assert demo["second_run"]["pages"]["unchanged"] == demo["first_run"]["pages"]["added"] > 10
    for question, answer in zip(QUESTIONS, demo["answers"], strict=True):
        assert question.path in answer["url"] and question.evidence in answer["text"]


def test_help_imports_nothing_heavy():
    probe = "import sys, ingest.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"sqlalchemy", "pydantic", "httpx", "lxml", "numpy", "rich", "asyncio"} & set(loaded)


def test_the_public_surface_is_small_and_declared():
    functions = {"run", "search", "normalize_url", "doc_id", "parse_sitemap", "extract_page"}
    assert set(package.__all__) == functions | {"IngestError", "ConfigError", "SiteBusyError"}
    assert all(callable(getattr(package, name)) for name in package.__all__)


def test_the_python_api_works_inside_an_event_loop_too(site, world):
    world.load()
    assert package.run(world.file).pages.added == 3

    async def as_in_a_notebook():
        return package.search("acme", "parcel refund", k=1)

    assert asyncio.run(as_in_a_notebook())[0].title == "Returns"


@pytest.mark.parametrize("command", ["run", "retry"])
def test_a_run_that_is_its_own_worker_needs_the_database(ingest, site, command):
    assert "INGEST_DATABASE_URL is not set" in ingest(command, "acme", "--worker", code=2).err
    assert "Choose one" in ingest(command, "acme", "--worker", "--local", code=2).err
    assert not site.calls
