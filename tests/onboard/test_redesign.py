import asyncio
import json
import shutil
import subprocess

import pytest
from typer.testing import CliRunner

from ingest.app.runs import run_site
from ingest.cli.main import app
from ingest.config.load import load_site
from ingest.onboard.redesign import check_selector, config_patch
from ingest.sync.context import RunRequest
from tests.onboard.project import page
from tests.world import prose


@pytest.fixture
def indexed(project):
    project.fill("blog", "help", count=4)
    project.defaults["embed"] = {"provider": "gemini", "dimensions": 128, "base_url": project.gemini.url}
    project.script()
    project.init()
    assert run(project).pages.added == 8
    return project


@pytest.fixture
def patch():
    program = shutil.which("patch") or pytest.skip("no `patch` on PATH")
    return lambda file, diff: subprocess.run([program, "-s", "--binary", file], input=diff, check=True)


def run(project):
    return asyncio.run(run_site(load_site(project.file), RunRequest(recheck=True)))


def check(project):
    return asyncio.run(check_selector(load_site(project.file)))


def test_doctor_proposes_a_diff_that_repairs_a_redesign_for_free(indexed, patch):
    assert check(indexed).result == "ok"
    for path in indexed.site.listed:
        # Longer than the old text, so that only a comparison can tell which of the two is the body.
        advert = f'<article id="story"><h2>Offers</h2><p>{prose(path, 30)}</p></article>'
        wrap = f'<main>{advert}<div class="css-8d7f6g copy">{{}}</div></main>'
        indexed.site.publish(path, page(path[1:].replace("/", " "), wrap=wrap))
    assert run(indexed).status == "attention"

    before = indexed.file.read_text()
    doctor = CliRunner().invoke(app, ["doctor", str(indexed.file)])
    assert doctor.exit_code == 1 and "100%" in doctor.stdout and indexed.file.read_text() == before
    as_json = json.loads(CliRunner().invoke(app, ["doctor", str(indexed.file), "--json"]).stdout)
    assert as_json[-1]["selector"] == ".copy" and as_json[-1]["diff"] in doctor.stdout

    patch(indexed.file, doctor.stdout_bytes)
    assert indexed.file.read_text() == before.replace("#site-body", ".copy")
    report = run(indexed)
    assert (report.status, report.chunks.embedded) == ("ok", 0)


def test_where_one_template_changed_the_old_selector_stays_beside_the_new(indexed):
    indexed.fill("help", count=4, wrap='<div id="answer">{}</div>')
    found = check(indexed)
    assert (found.result, found.selector) == ("failed", "#site-body, #answer")


def test_chinese_pages_in_a_legacy_charset_are_compared_too(project):
    def publish(wrap):
        for name, fact in {
            "电池": "充满一次可用两年",
            "外壳": "能够防水防尘",
            "天线": "最远覆盖五百米",
        }.items():
            text = f"<h1>{name}</h1><p>{f'{name}{fact}，详见{name}说明。' * 8}</p>"
            html = f"<nav>首页 产品 帮助</nav>{wrap.format(text)}".encode("gbk")
            project.site.publish(f"/{name}", html, headers={"Content-Type": "text/html; charset=gbk"})

    publish('<div id="zhengwen">{}</div>')
    project.defaults["embed"] = {"provider": "gemini", "dimensions": 128, "base_url": project.gemini.url}
    project.script()
    project.init()
    assert (project.config.extract.selector, run(project).pages.added) == ("#zhengwen", 3)
    publish('<div class="neirong">{}</div>')
    assert check(project).selector == ".neirong"


def test_nothing_is_proposed_where_the_old_text_is_gone(indexed):
    for path in indexed.site.listed:
        indexed.site.publish(path, page(f"Other {path}", wrap='<div id="new">{}</div>'))
    found = check(indexed)
    assert (found.result, found.selector, found.diff) == ("failed", None, "")


@pytest.mark.parametrize(
    "written",
    [
        'extract:\n  selector: "#old"  # mine\nlimit: 5\n',
        '\ufeff# 注释\r\nextract:\r\n    selector: "#old"\r\nlimit: 5',
        "extract:\n  drop:\n  - .ad\n  # mine\n  selector: >-\n    #old\nlimit: 5\nkeywords: [${W:-a}]\n",
        '{"extract": {"selector": "#old"}, "limit": 5}',
    ],
)
def test_the_diff_fits_the_file_however_it_is_written(project, patch, written):
    project.defaults["start"] = project.site.url
    project.set_up()
    project.file.parent.mkdir()
    project.file.write_bytes(written.encode())
    patch(project.file, config_patch(project.file, {"selector": "#new", "drop": [".ad", "nav"]}).encode())
    config = project.config
    assert (config.extract.selector, config.extract.drop, config.limit) == ("#new", [".ad", "nav"], 5)
    assert project.file.read_text().count("# mine") == written.count("# mine")
