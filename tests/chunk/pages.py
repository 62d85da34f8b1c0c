"""Pages for the chunking tests: seeded prose, and a strategy for awkward Markdown."""

import random

from hypothesis import strategies as st

from ingest.core.text import AnchorSpan, Passage

WORDS = ["valve", "pump", "seal", "pressure", "flow", "steel", "holds", "needs", "keeps", "under", "warm"]


def sentence(seed):
    return f"Item {seed} {' '.join(random.Random(seed).choices(WORDS, k=9))}."


def paragraph(seed, sentences=4):
    return " ".join(sentence(f"{seed}x{index}") for index in range(sentences))


def definition(markdown, term, last_words, anchor=""):
    """The anchor span of the definition that runs from `term` to the end of `last_words`."""
    return AnchorSpan(markdown.index(term), markdown.index(last_words) + len(last_words), anchor, term)


_PIECES = [
    "a",
    "Bc",
    "阀门",
    " ",
    " ",
    ". ",
    "。",
    ", ",
    ":",
    "|",
    "`",
    "#",
    "-",
    "\t",
    "\r",
    "x" * 150,
    "Go on. " * 30,
]
_line = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=12).map("".join)
_lines = st.lists(_line, min_size=1, max_size=8)
_block = st.one_of(
    _line,
    st.builds(lambda level, name: f"{'#' * level} {name}", st.integers(1, 6), _line),
    _lines.map(lambda items: "\n".join(f"- {item}" for item in items)),
    _lines.map(lambda rows: "\n".join([f"| {rows[0]} |", "|---|", *(f"| {row} |" for row in rows[1:])])),
    st.builds(lambda lines, end: "\n".join(["```sh", *lines, end]), _lines, st.sampled_from(["```", ""])),
)


@st.composite
def passages(draw):
    markdown, anchor_spans = "", []
    for block in draw(st.lists(_block, max_size=12)):
        if block.strip() and "\n" not in block and draw(st.integers(0, 3)) == 0:
            end = len(markdown) + len(block) + draw(st.integers(0, 900))
            anchor_spans.append(AnchorSpan(len(markdown), end, "term", block.strip()))
        markdown += block + draw(st.sampled_from(["\n\n", "\n\n", "\n"]))
    return Passage(markdown, tuple(draw(st.lists(_line, max_size=2))), tuple(anchor_spans))


def numbered(passage):
    """The passage with a distinct character in place of each `Bc`, and those characters."""
    pieces = passage.markdown.split("Bc")
    words = [chr(0xAC00 + index) * 2 for index in range(len(pieces) - 1)]
    markdown = "".join(piece + word for piece, word in zip(pieces, [*words, ""], strict=True))
    return Passage(markdown, passage.path, passage.anchor_spans), [word[0] for word in words]
