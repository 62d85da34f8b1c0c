import json
import logging
import sys
from typing import NamedTuple

import pytest

from ingest.cli.main import main


class Result(NamedTuple):
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def ingest(world, monkeypatch, capsys):
    """Runs a command line in this process, and checks its exit code."""

    def command(*arguments, code=0):
        world.load()
        monkeypatch.setattr(sys, "argv", ["ingest", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        result = Result(*capsys.readouterr())
        assert (exit_.value.code or 0) == code, result
        return result

    yield command
    logging.getLogger("ingest").handlers.clear()
