import pytest

from ingest.core.markdown import escape_markup, read_blocks, read_headings, read_lines
from ingest.core.text import Passage
from ingest.restructure.grounding.check import check_rewrite

READINGS = {
    "a heading may be indented by three spaces": ("Text\n   ## Care\nMore", "text heading text"),
    "but not by four": ("    ## Care", "text"),
    "a fence may follow a list marker": ("1. ```sh\n   # make\n   ```\n## Care", "fence code fence heading"),
    "or stand in a quotation": ("> ```\n> make\n> ```\n> Done", "fence code fence text"),
    "whose end closes it": ("> ```\n> make\n\n## Care", "fence code blank heading"),
    "a quoted fence closes no other": ("```\n> ```\n# make\n```", "fence code code fence"),
    "nor does a mixed or shorter one": ("````\n````~\n```\n# make\n`````", "fence code code code fence"),
    "tildes allow backticks after them": ("~~~ `sh`\n# make\n~~~", "fence code fence"),
    "backticks do not": ("```make```\n## Care", "text heading"),
    "a box's label opens no section": ("### Warning\nHot.", "label text"),
}


@pytest.mark.parametrize(("markdown", "kinds"), READINGS.values(), ids=READINGS)
def test_lines_blocks_and_headings_are_read_alike(markdown, kinds):
    lines = list(read_lines(markdown))
    assert [line.kind for line in lines] == kinds.split()
    headings = [line for line in lines if line.level]
    assert list(read_headings(markdown)) == headings
    blocks = read_blocks(Passage(markdown), "")
    assert [block.start for block in blocks if block.kind == "heading"] == [line.start for line in headings]


def test_escaped_text_holds_no_heading_and_no_code():
    text = escape_markup("# a\n  ## b\n```\n  ~~~\n- ```\n> ```\n#1 choice")
    assert {line.kind for line in read_lines(text)} == {"text"}
    assert text.endswith("\n#1 choice")


def test_a_rewrite_that_puts_code_in_a_list_item_is_not_taken_for_cut_off():
    source = "Build the pump driver.\n\n```sh\nmake driver\n```"
    assert check_rewrite(source, "Build the pump driver.\n\n- ```sh\n  make driver\n  ```") == []
