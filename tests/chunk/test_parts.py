from statistics import mean

from hypothesis import given
from hypothesis import strategies as st

from ingest.chunk.chunks import chunk_page
from ingest.chunk.parts import PART_SIZE, split_parts
from ingest.config.schema import ChunkConfig
from ingest.core.text import AnchorSpan, Passage
from tests.chunk.pages import definition, numbered, paragraph, passages


def prose(seed, count):
    return "\n\n".join(paragraph(f"{seed}p{n}") for n in range(count))


def test_a_short_page_is_one_part():
    passage = Passage(f"## One\n\n{prose(1, 6)}\n\n## Two\n\n{prose(2, 6)}")
    assert split_parts(passage) == [passage]


def test_a_long_page_is_cut_at_headings():
    sections = [f"## Topic {n}\n\n{prose(n, 4)}" for n in range(20)]
    parts = split_parts(Passage("\n\n".join(sections)))
    assert all(part.markdown.startswith("## Topic") for part in parts)
    assert "\n\n".join(part.markdown for part in parts) == "\n\n".join(sections)


def test_parts_are_not_needlessly_small():
    sizes = [len(part.markdown) for part in split_parts(Passage(prose(1, 400)))]
    assert min(sizes) >= PART_SIZE / 4 and mean(sizes) >= PART_SIZE * 0.6


def test_a_part_knows_its_path_and_anchor_without_the_title():
    markdown = f"# Guide\n\n## Care\n\nSeals\n\n{prose(1, 40)}"
    marks = (AnchorSpan(9, 16, "care"), definition(markdown, "Seals", paragraph("1p39"), "seals"))
    first, *later = split_parts(Passage(markdown, anchor_spans=marks), "Guide")
    assert first.path == ()
    assert {(part.path, part.anchor) for part in later} == {(("Care", "Seals"), "seals")}


def test_anchor_spans_point_into_their_part():
    markdown = "\n\n".join(f"term-{n}\n\n{prose(n, 2)}" for n in range(30))
    marks = tuple(definition(markdown, f"term-{n}", prose(n, 2)) for n in range(30))
    parts = split_parts(Passage(markdown, anchor_spans=marks))
    spans = [part.markdown[mark.start : mark.end] for part in parts for mark in part.anchor_spans]
    assert len(parts) > 1 and spans == [markdown[mark.start : mark.end] for mark in marks]


def test_a_split_table_repeats_its_header():
    header = "| Part | Price |\n|---|---|\n"
    parts = split_parts(Passage(header + "\n".join(f"| V{n} | {n} USD |" for n in range(900))))
    assert len(parts) > 1 and all(part.markdown.startswith(header) for part in parts)


def test_split_code_is_fenced_again():
    parts = split_parts(Passage("\n".join(["```sh", *(f"# step {n}" for n in range(900)), "```"])))
    assert len(parts) > 1
    assert all(part.markdown.startswith("```sh\n") and part.markdown.endswith("\n```") for part in parts)


@given(st.lists(st.tuples(st.integers(2, 4), st.integers(1, 20)), min_size=1, max_size=10))
def test_text_keeps_its_heading_path_through_parts(sections):
    markdown = "\n\n".join(
        f"{'#' * level} H{n}\n\n{prose(n, count)}" for n, (level, count) in enumerate(sections)
    )

    def paths(pieces):
        found = chunk_page("Guide", pieces, ChunkConfig(size=400, overlap=0))
        return {block: chunk.path for chunk in found for block in chunk.text.split("\n\n") if "Item" in block}

    assert paths(split_parts(Passage(markdown))) == paths([Passage(markdown)])


@given(passages())
def test_parts_fit_and_lose_nothing(passage):
    passage, marks = numbered(Passage(passage.markdown * 4, passage.path, passage.anchor_spans))
    parts = split_parts(passage)
    assert all(len(part.markdown) <= PART_SIZE for part in parts)
    assert set(marks) <= set("".join(part.markdown for part in parts))


def test_a_new_sentence_nearly_always_costs_one_part():
    blocks = [paragraph(n) for n in range(120)]
    before = set(split_parts(Passage("\n\n".join(blocks))))
    costs = []
    for place, block in enumerate(blocks):
        edited = [*blocks[:place], f"{block} Batteries are now included.", *blocks[place + 1 :]]
        costs.append(len(set(split_parts(Passage("\n\n".join(edited)))) - before))
    assert max(costs) <= 3 and costs.count(1) >= 0.9 * len(costs)
