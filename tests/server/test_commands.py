"""The commands that the dashboard prints, run by a shell that has nothing of the server's."""

import ast
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from starlette.testclient import TestClient
from typer.main import get_command

import ingest
from ingest.app.triggers import whole_site
from ingest.cli.main import app
from ingest.server.application import build_application
from ingest.server.dashboard.commands import PURPOSES, marked_up, pieces_of
from tests.server.harness import article, bearer, read

AWKWARD = """Jo's "new"  $HOME `sites` 站点"""


@pytest.fixture
def shell(tmp_path):
    """Its working directory has a `.env` of another project's."""
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / ".env").write_text("INGEST_HOME=wrong\nINGEST_DATABASE_URL=wrong\nINDEX=wrong\n")

    def run(command, typed="", **variables):
        env = {"PATH": os.defpath, "HOME": str(elsewhere), "PYTHONPATH": str(Path(ingest.__path__[0]).parent)}
        options = {"cwd": elsewhere, "env": env | variables, "input": typed, "text": True}
        done = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
        )
        return done.stdout

    return run


def printed(page, words):
    commands = (code.text for code in page.cssselect("code.command"))
    return next(command for command in commands if set(words.split()) <= set(shlex.split(command)))


def test_they_act_on_the_servers_own_index_and_pay_for_nothing(sites, tmp_path, monkeypatch, shell):
    monkeypatch.setenv("INGEST_HOME", f"data of {AWKWARD}")
    (tmp_path / AWKWARD).mkdir()
    sites.folder = sites.folder.rename(tmp_path / AWKWARD / "files")
    website, paths = sites.website, [f"/p{number}" for number in range(6)]
    for path in paths:
        website.publish(path, article(path, f"The long first text of {path}. " * 40))
    sites.run(local=True)
    for path in paths:
        website.publish(path, article(path, f"Only a little is left of the text of {path}."), lastmod=None)
    website.publish("/down", status=403)
    report = sites.run(local=True)

    with sites.backend(local=True) as backend, TestClient(build_application(backend)) as client:
        failed = printed(read(client, "/sites/acme"), "failed")
        assert f"{website.url}/down  [" in shell(failed)
        page = read(client, f"/sites/acme/run?id={report.run_id}")
        assert "Only a little is left of the text of /p0" in shell(printed(page, "preview"))
        [held] = read(client, f"/sites/acme/page?url={website.url}/p0").cssselect("#held")
        assert "Only a little is left" in held.text_content()
        assert "6 updated" in shell(printed(page, "accept"), "y\n")
        assert not read(client, "/sites/acme").cssselect("#holds form")

        sites.write(exclude=["/p0"])
        assert "1 removed" in shell(printed(read(client, "/sites/acme/commands"), "run --accept"))
        [said] = client.post("/ask", data={"message": "status acme"}, headers=bearer()).json()["pieces"]
        assert ["command", failed] in said
    assert not sites.models.calls


def test_a_variable_that_only_the_server_has_is_asked_for_and_not_shown(sites, client, monkeypatch, shell):
    monkeypatch.setenv("INDEX", "the-secret-value")
    sites.write(keywords=["${INDEX:-another}"])
    command = printed(read(client, "/sites/acme/commands"), "status")
    assert "the-secret-value" not in command and "INDEX: parameter" in shell(command)
    assert "has not been run" in shell(command, INDEX="the-secret-value")
    Path(".env").write_text("INDEX=the-secret-value")
    assert "INDEX" not in printed(read(client, "/sites/acme/commands"), "status")


def test_they_use_the_database_that_the_server_uses(sites, monkeypatch, postgres_database, shell):
    def status(**options):
        with sites.backend(**options) as backend, TestClient(build_application(backend)) as client:
            backend.inbox.accept(whole_site(backend.catalog.named("acme")))
            return printed(read(client, "/sites/acme/commands"), "status")

    monkeypatch.setenv("INGEST_DATABASE_URL", postgres_database)
    command = status()
    assert postgres_database not in command and "INGEST_DATABASE_URL: parameter" in shell(command)
    sites.write(embed="local")  # so that --local replaces nothing
    Path(".env").write_text("INGEST_DATABASE_URL=not-for-local-runs")
    assert "waiting for its turn" in shell(status(local=True))


def test_the_command_line_takes_each_listed_command(client):
    lines = [shlex.split(code.text) for code in read(client, "/sites/acme/commands").cssselect(".command")]
    assert len(lines) == len(PURPOSES)
    for command, words in zip(PURPOSES, lines, strict=True):
        name = command.split()[0]
        parsed = get_command(app).commands[name].make_context(name, words[words.index(name) + 1 :]).params
        assert Path(parsed.get("site") or parsed["sites"][0]).is_file()


@pytest.mark.parametrize("code", ["ingest remove --yes", "ingest accept --yes", "ingest run --force", "ls"])
def test_a_page_cannot_have_another_command_made_ready(backend, code):
    assert ("code", code) in pieces_of(backend, f"Its title is `{code}`", backend.catalog.named("acme"))


def test_each_command_that_the_engine_names_is_written_out(backend):
    """Apart from those that concern no one site."""
    source, entry = Path(ingest.__path__[0]), backend.catalog.named("acme")
    files = [
        file for folder in ("sync", "state", "stores", "mirrors") for file in (source / folder).rglob("*.py")
    ]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    named = {text for message in texts for kind, text in marked_up(message) if kind == "code"}
    commands = {code for code in named if code.startswith("ingest ") and not code.startswith("ingest auth")}
    assert "ingest failed" in commands
    assert not [code for code in commands if ("code", code) in pieces_of(backend, f"`{code}`", entry)]
