"""Whatever a plan says, no statement changes, moves, doubles or vanishes."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.core.markdown import read_blocks
from ingest.core.text import AnchorSpan, Passage
from ingest.restructure.arrange.plan import LAYOUTS
from tests.chunk.pages import numbered, passages
from tests.restructure.arrange.plans import TITLE, arrange, chunks_of

# Each holds its own number, so that it can be found again.
_STATEMENTS = [
    "Fact {0} is true of the lid.",
    "Fact {0} holds. " + "It goes on at length. " * 12 + "Then it ends.",
    "${0}",
    "{0} mm",
    "Label Z{0}",
    "Label Z{0}:",
    "* Footnote {0}",
    "- Item {0}\n- Its neighbour",
    "| Row | {0} |\n| --- | --- |\n| Cell | Yes |",
    "```\nrun {0}\n```",
    "滤芯 {0} 可以更换。",
]
_HEADINGS = ["# Part {0}", "## Part {0}", "### Part {0}", "###### Part {0}"]
_NUMBER = re.compile(r"9\d{3}")
_numbers = st.integers(-1, 18)
_anything = st.none() | st.booleans() | st.floats() | st.text(max_size=8) | st.lists(_numbers, max_size=2)
_sections = st.fixed_dictionaries(
    {"start": _numbers | _numbers | _anything},
    optional={
        "heading": st.sampled_from(["Overview", "Customer reviews", "Care", "$5 off", "a\n# b"]) | _anything,
        "layout": st.sampled_from(LAYOUTS) | _anything,
        "columns": st.integers(-1, 4) | _anything,
        "questions": st.lists(
            st.sampled_from(["How big is it?", "What is it for?", "$5?"]) | _anything, max_size=4
        ),
        "answers": st.lists(_numbers, max_size=3),
    },
)
_plans = st.tuples(st.lists(_sections | _anything, max_size=8), st.lists(_numbers | _anything, max_size=18))


@st.composite
def _pages(draw):
    forms = draw(st.lists(st.sampled_from([*_STATEMENTS, *_HEADINGS, "Term {0}"]), min_size=1, max_size=16))
    texts = [form.format(9000 + number) for number, form in enumerate(forms)]
    starts = [sum(len(text) + 2 for text in texts[:index]) for index in range(len(texts) + 1)]
    landmarks, free = [], 0
    for index, text in enumerate(texts):
        if text.startswith("#"):
            landmarks.append(AnchorSpan(starts[index], starts[index + 1] - 2, f"a{index}"))
        elif text.startswith("Term") and index >= free:
            free = min(index + draw(st.integers(1, 4)), len(texts))
            landmarks.append(AnchorSpan(starts[index], starts[free] - 2, f"a{index}", text))
    return texts, landmarks


def _places(passage):
    """Each statement's number, with the page's headings above it and its anchor."""
    return [
        (number, [name for name in block.scope.path if _NUMBER.search(name)], block.scope.anchor)
        for block in read_blocks(passage, TITLE)
        for number in _NUMBER.findall(passage.markdown[block.start : block.end])
    ]


@settings(max_examples=300)
@given(_pages(), _plans)
def test_every_statement_stays_once_in_its_words_and_its_place(page, plan):
    (texts, landmarks), (sections, drop) = page, plan
    arranged = arrange(texts, *sections, drop=drop, landmarks=landmarks)
    [passage] = arranged.passages

    assert _places(passage) == _places(Passage("\n\n".join(texts), anchor_spans=tuple(landmarks)))
    for text in (passage.markdown, arranged.text):
        positions = [text.index(statement) for statement in texts]
        assert positions == sorted(positions) and "$5" not in text
    chunks = chunks_of(arranged)
    for statement in texts:
        if not statement.startswith(("#", "Term")):  # those lead each chunk beneath them
            assert sum(statement in chunk.text for chunk in chunks) == 1
    assert sum(chunk.text.count("\nQ: ") for chunk in chunks) == len(passage.questions)


@settings(max_examples=150)
@given(passages(), _plans, st.sampled_from([100, 300, 1000]))
def test_awkward_markdown_loses_no_word_and_no_chunk_outgrows_its_size(passage, plan, size):
    passage, words = numbered(passage)
    texts = [f"Intro.\n\n{passage.markdown}"]
    arranged = arrange(texts, *plan[0], drop=plan[1], size=size)
    chunks = chunks_of(arranged, size)
    assert all(len(chunk.text) <= size for chunk in chunks)
    assert [word for word in words if word in arranged.passages[0].markdown] == words
