"""The site files, the example .env, the workflow and the reference that come with the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from ingest.config.load import load_site
from ingest.discover.routing import Router

ROOT = Path(__file__).parents[2]


@pytest.fixture
def sites(project):
    """A copy, so that a developer's own .env stays out of it."""
    for folder in ("sites", "config"):
        shutil.copytree(ROOT / folder, project.root / folder)
    shutil.copy(ROOT / ".env.example", project.root / ".env")
    return project.root / "sites"


@pytest.mark.parametrize("name", ["nearhub", "nearstream"])
def test_each_site_has_its_own_index_and_folder(sites, monkeypatch, name):
    assert load_site(sites / name, local=True).config.store.provider == "local"
    monkeypatch.setenv(f"{name.upper()}_DRIVE_FOLDER", "https://drive.google.com/drive/folders/1aB")
    config = load_site(sites / name).config
    assert (config.store.index, config.mirror.folder) == (name, "1aB")
    assert (config.extract.selector, config.fetch.batch_size) == ("#website-content", 3)


@pytest.mark.parametrize(
    ("name", "path", "category", "product"),
    [
        ("nearstream", "/usb-xlr-condenser-microphone-am25x", "products", "NearStream AM25X"),
        ("nearstream", "/products/vm20/", "products", "NearStream VM20"),
        ("nearstream", "/blog/am25x-review", "blog", None),
        ("nearstream", "/solutions/podcast", "solutions", None),
        ("nearstream", "/about-us", "other", None),
        ("nearhub", "/interactive-whiteboard-S55", "products", "NearHub Board S55"),
        ("nearhub", "/product/board-s55-pro?colour=grey", "products", "NearHub Board S55 Pro"),
        ("nearhub", "/compare/s55-vs-s65", "compare", None),
        ("nearhub", "/help-center", "help-center", None),
        ("nearhub", "/search-tips", "other", None),
    ],
)
def test_pages_are_routed(sites, name, path, category, product):
    route = Router(load_site(sites / name, local=True).config).route(f"https://www.{name}.us{path}")
    assert (route.included, route.category, route.product) == (True, category, product)


@pytest.mark.parametrize("path", ["/cart", "/account/orders", "/search?q=board", "/blog/tag/news"])
def test_what_holds_no_answers_is_excluded(sites, path):
    assert (
        not Router(load_site(sites / "nearhub", local=True).config)
        .route(f"https://www.nearhub.us{path}")
        .included
    )


def test_the_example_env_lists_the_variables_in_use_and_sets_none():
    example = (ROOT / ".env.example").read_text()
    source = "".join(path.read_text("utf-8") for path in (ROOT / "ingest").rglob("*.py"))
    site_files = "".join((ROOT / "sites" / f"{name}.yaml").read_text() for name in ("nearhub", "nearstream"))
    used = re.findall(r'"(INGEST_[A-Z_]+|[A-Z][A-Z\d_]+_(?:API_KEY|TOKEN|SECRET|CREDENTIALS))"', source)
    used += re.findall(r"\$\{(\w+)", site_files)
    assert set(re.findall(r"^(?:# )?(\w+)=", example, re.MULTILINE)) == set(used)
    assert not re.search(r"^\w+=.", example, re.MULTILINE)


def test_the_reference_is_current_and_a_stale_one_is_noticed(tmp_path):
    def check(*arguments):
        command = [sys.executable, ROOT / "scripts" / "site_file_reference.py", "--check", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    assert check().stderr == ""
    (tmp_path / "old.md").write_text("# The site file\n")
    assert check("--page", tmp_path / "old.md").returncode == 1


@pytest.mark.parametrize(
    ("settings", "flags"),
    [({}, []), ({"INGEST_DATABASE_URL": "postgresql://db", "ACCEPT": "true"}, ["--worker", "--accept"])],
)
def test_the_workflow_runs_every_site_and_saves_its_state_whatever_the_exit(sites, tmp_path, settings, flags):
    workflow = YAML().load(ROOT / "config" / "github-actions.yml")
    *_, restore, run, save = workflow["jobs"]["run"]["steps"]
    assert restore["with"]["path"] == save["with"]["path"] == "${{ env.INGEST_HOME }}"
    assert save["if"].startswith("always()")

    (tmp_path / "ingest").write_text('#!/bin/sh\necho "$@"\nexit 3')
    (tmp_path / "ingest").chmod(0o755)
    env = dict.fromkeys(run["env"], "") | settings | {"PATH": f"{tmp_path}:{os.defpath}"}
    env |= {
        "GOOGLE_DRIVE_JSON": '{"key": "a\\n$b"}',
        "GOOGLE_DRIVE_CREDENTIALS": str(tmp_path / "drive.json"),
    }
    done = subprocess.run(
        ["bash", "-ec", run["run"]], cwd=sites.parent, env=env, capture_output=True, text=True
    )
    assert done.stdout.split() == ["run", "sites/nearhub.yaml", "sites/nearstream.yaml", *flags]
    assert done.returncode == 3 and (tmp_path / "drive.json").read_text().strip() == env["GOOGLE_DRIVE_JSON"]
    assert {name for file in sites.iterdir() for name in re.findall(r"\$\{(\w+)", file.read_text())} <= {*env}
