import os

import pytest

from tests.onboard.project import Project


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("INGEST_", "GEMINI_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    with Project(tmp_path) as made:
        yield made
