"""Whatever a release offered is still there. `write.py` lists a release's interface."""

from pathlib import Path

import pytest

pytest.importorskip("fastapi", reason="the `server` extra is not installed")

from tests.released.interface import interface

LISTS = sorted(Path(__file__).parent.glob("*/interface.txt"))


@pytest.mark.parametrize("released", LISTS, ids=lambda path: path.parent.name)
def test_no_command_flag_key_route_or_python_name_is_gone(released):
    assert sorted(set(released.read_text().splitlines()) - interface()) == []
