import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.chunk.chunks import chunk_page
from ingest.config.schema import ChunkConfig
from ingest.core.text import AnchorSpan, Passage, Question
from tests.chunk.pages import numbered, paragraph, passages

WORDS = [f"w{number:03}" for number in range(40)]


def chunks(*parts, size=100, overlap=0):
    return chunk_page("Guide", parts, ChunkConfig(method="recursive", size=size, overlap=overlap))


@pytest.mark.parametrize(
    ("markdown", "overlap", "expected"),
    [
        (f"{'a' * 49}\n\n{'b' * 49}\n\n{'c' * 49}", 0, [f"{'a' * 49}\n\n{'b' * 49}", "c" * 49]),
        (" ".join(WORDS), 0, [" ".join(WORDS[:20]), " ".join(WORDS[20:])]),
        (" ".join(WORDS), 20, [" ".join(WORDS[:20]), " ".join(WORDS[15:35]), " ".join(WORDS[30:])]),
        ("阀" * 99 + "门" * 30, 10, ["阀" * 99 + "门", "阀" * 9 + "门" * 30]),
        ("🙂" * 60, 0, ["🙂" * 50, "🙂" * 10]),
    ],
    ids=["paragraphs", "words", "spaces are no overlap", "letters", "UTF-16 units"],
)
def test_the_cuts_are_n8ns(markdown, overlap, expected):
    assert [chunk.text for chunk in chunks(Passage(markdown), overlap=overlap)] == expected


def test_a_chunk_has_the_path_and_anchor_of_its_start_and_no_breadcrumb():
    markdown = f"{paragraph(1)}\n\n## Care\n\n{paragraph(2)}"
    span = AnchorSpan(markdown.index("##"), markdown.index("Care") + 4, "care")
    first, *_, last = chunks(Passage(markdown, (), (span,)))
    assert markdown.startswith(first.text) and markdown.endswith(last.text)
    assert [(c.path, c.anchor) for c in (first, last)] == [((), ""), (("Care",), "care")]


def test_parts_are_cut_as_one_text_with_their_questions():
    asked = Passage("Two years.", questions=(Question("How long?", 0, 10, 0),))
    assert [c.text for c in chunks(asked, Passage("Free."))] == ["Two years.\n\nQ: How long?\n\nFree."]


@settings(max_examples=30)
@given(passages(), st.integers(100, 600), st.floats(0, 0.5))
def test_chunks_fit_and_lose_nothing(passage, size, overlap):
    passage, marks = numbered(passage)
    found = [chunk.text for chunk in chunks(passage, size=size, overlap=int(size * overlap))]
    assert all(0 < len(text) <= size for text in found) and set(marks) <= set("".join(found))


def test_the_default_methods_import_neither_library():
    script = """import sys, ingest.chunk.chunks as c, ingest.embedders.base as e
page = __import__("ingest").extract_page("<p>Open the valve.", "https://acme.example/")
e.split_to_fit(c.chunk_page("", [page.passage], c.ChunkConfig())[0].text, 100, len)
print({"trafilatura", "langchain_text_splitters"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
