import os

import pytest

from tests.onboard.desk import RunContext


@pytest.fixture
def desk(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("INGEST_", "GEMINI_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    with RunContext(tmp_path) as desk:
        yield desk
