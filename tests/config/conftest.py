import os

import pytest

from ingest.config.load import load_site
from ingest.core.errors import ConfigError

START = "start: https://example.com/sitemap.xml\n"


class Project:
    """A folder with `sites/`, and a working directory elsewhere."""

    def __init__(self, root):
        self.root = root

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load_whole(self, content, **options):
        return load_site(self.write("sites/acme.yaml", content), **options)

    def load(self, lines="", **options):
        """The lines come after `start`, so the first of them is line 2."""
        return self.load_whole(START + lines, **options)

    def refusal(self, lines, **options):
        with pytest.raises(ConfigError) as refused:
            self.load(lines, **options)
        return str(refused.value)


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(
            ("INGEST_HOME", "INGEST_DATA", "NEARHUB_", "NEARSTREAM_", "GOOGLE_")
        ) or name.endswith(("_KEY", "_TOKEN")):
            monkeypatch.delenv(name)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    return Project(tmp_path.resolve())
