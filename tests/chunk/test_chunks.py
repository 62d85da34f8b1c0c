import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.chunk.chunks import chunk_page
from ingest.config.schema import ChunkConfig
from ingest.core.cores import core_text
from ingest.core.text import AnchorSpan, Chunk, Passage
from tests.chunk.pages import definition, numbered, paragraph, passages, sentence


def chunks(markdown, *, title="Guide", anchor_spans=(), **config):
    return chunk_page(title, [Passage(markdown, anchor_spans=tuple(anchor_spans))], ChunkConfig(**config))


def texts(markdown, **options):
    """What each chunk is found by."""
    title = options.get("title", "Guide")
    return [core_text(title, chunk.path, chunk.text, chunk.core) for chunk in chunks(markdown, **options)]


def holding(words, found):
    (chunk,) = (chunk for chunk in found if words in chunk.text)
    return chunk


def test_a_short_page_is_one_chunk_that_says_its_title_once():
    assert chunks("# Guide\n\nOpen the valve.") == [Chunk("Guide\n\nOpen the valve.")]


def test_a_blank_page_has_no_chunks():
    assert chunks(" \n\n\t") == []


def test_a_page_with_no_title_starts_with_its_text():
    assert texts("Open the valve.", title="") == ["Open the valve."]


def test_a_chunk_starts_with_its_heading_path_and_has_its_anchor():
    markdown = (
        f"## Care\n\n{paragraph(1, 7)}\n\n### Seals\n\n{paragraph(2, 7)}\n\n## Price\n\n{paragraph(3, 7)}"
    )
    marks = [
        AnchorSpan(at := markdown.index(f"# {name}"), at + 5, name.lower()) for name in ("Care", "Seals")
    ]
    assert chunks(markdown, anchor_spans=marks) == [
        Chunk(f"Guide > Care\n\n{paragraph(1, 7)}", ("Care",), "care"),
        Chunk(f"Guide > Care > Seals\n\n{paragraph(2, 7)}", ("Care", "Seals"), "seals"),
        Chunk(f"Guide > Price\n\n{paragraph(3, 7)}", ("Price",), ""),
    ]


def test_the_path_goes_down_to_the_term_and_ends_with_its_definition():
    blocks = [
        "## API",
        "class Pump(size)",
        paragraph(1, 7),
        "start(speed)",
        *(paragraph(n, 7) for n in (2, 3, 4, 5)),
    ]
    markdown = "\n\n".join(blocks)
    marks = [
        definition(markdown, "class Pump(size)", paragraph(4, 7), "Pump"),
        definition(markdown, "start(speed)", paragraph(3, 7), "Pump.start"),
    ]
    found = chunks(markdown, anchor_spans=marks)
    assert holding(paragraph(3, 7), found).text.startswith("Guide > API > class Pump > start\n\n")
    assert [holding(paragraph(n, 7), found).anchor for n in range(1, 6)] == [
        "Pump",
        "Pump.start",
        "Pump.start",
        "Pump",
        "",
    ]
    assert holding("start(speed)", found) == holding(paragraph(2, 7), found)


def test_a_rewritten_part_does_not_say_its_title_and_path_twice():
    part = Passage(
        "# Guide\n\n## Care\n\n### Seals\n\nChange them yearly.", ("Care", "Seals"), anchor="seals"
    )
    assert chunk_page("Guide", [part], ChunkConfig()) == [
        Chunk("Guide > Care > Seals\n\nChange them yearly.", ("Care", "Seals"), "seals")
    ]


def test_a_heading_with_no_body_is_kept():
    assert "Sold out" in "".join(texts(f"## Care\n\n{paragraph(1, 15)}\n\n## Sold out"))


def test_a_warning_box_does_not_claim_the_text_after_it():
    found = chunks(f"## Care\n\n{paragraph(1, 7)}\n\n### Warning\n\n{paragraph(2, 7)}\n\n{paragraph(3, 7)}")
    assert {chunk.path for chunk in found} == {("Care",)}
    assert f"### Warning\n\n{paragraph(2, 7)}" in found[1].text


@pytest.mark.parametrize("caption", ["Board S{}", "**Does the S{} fit my wall?**", "第{}号阀门"])
def test_a_caption_stays_with_its_text_where_no_heading_marks_it(caption):
    cards = [f"{caption.format(n)}\n\n{paragraph(n, 2)}\n\n{sentence(n)}" for n in range(40)]
    found = texts("\n\n".join(cards))
    assert all(any(card in text for text in found) for card in cards)


def test_a_comment_in_code_is_no_heading():
    found = chunks(f"```sh\n# install\n\nmake\n```\n\n{paragraph(1, 9)}\n\n{paragraph(2, 9)}")
    assert all(chunk.path == () for chunk in found)


def test_a_long_table_keeps_whole_rows_under_their_header():
    header, rows = "| Part | Price |\n|---|---|\n", [f"| V{n} | {n} USD. Or less. |" for n in range(200)]
    found = texts(header + "\n".join(rows))
    assert all(text.startswith(f"Guide\n\n{header}") for text in found)
    assert [line for text in found for line in text.splitlines()[4:]] == rows


def test_code_that_fits_stays_whole():
    code = "```python\n" + "\n\n".join(f"    step({n})" for n in range(60)) + "\n```"
    assert any(code in text for text in texts(f"{paragraph(1, 9)}\n\n{code}\n\n{paragraph(2, 9)}"))


def test_longer_code_is_cut_between_lines_and_fenced_again():
    lines = [f"    step({n})" for n in range(300)]
    found = texts("\n".join(["````python", *lines, "````"]))
    assert all(text.startswith("Guide\n\n````python\n") and text.endswith("\n````") for text in found)
    assert [line for text in found for line in text.splitlines()[3:-1]] == lines


def test_an_introduction_stays_with_its_list():
    ending = f"{sentence(0)} {sentence(1)} The box holds:\n\n- {paragraph(2)}\n- {paragraph(3)}"
    assert any("The box holds:\n\n- " in text for text in texts(f"{paragraph(1, 12)}\n\n{ending}"))


def test_chinese_is_cut_after_sentence_ends():
    sentences = [f"第{n}号阀门适用于高温管道，他说：“保修两年{'。！？'[n % 3]}”" for n in range(200)]
    found = texts("".join(sentences))
    assert all(text.startswith("Guide\n\n第") and text.endswith("”") for text in found)
    assert all(any(each in text for text in found) for each in sentences)


@pytest.mark.parametrize("overlap", [0, 100])
def test_overlap_repeats_whole_sentences_of_running_text(overlap):
    found = texts(paragraph(1, 60), overlap=overlap)
    counts = {sum(sentence(f"1x{n}") in text for text in found) for n in range(60)}
    assert counts == ({1, 2} if overlap else {1})


def test_nothing_is_repeated_across_paragraphs():
    found = texts("\n\n".join(sentence(n) for n in range(60)))
    assert all(sum(sentence(n) in text for text in found) == 1 for n in range(60))


@pytest.mark.parametrize("unit", ["a", "word ", "The same. ", "| a |\n", "Same.\n\n", "#", "`", " ", "\n"])
def test_a_page_that_only_repeats_itself_is_cut_like_any_other(unit):
    found = texts(f"Start\n\n{unit * 20_000}\n\nEnd")
    assert max(map(len, found)) <= 1000
    assert "Start" in found[0] and "End" in found[-1]


@pytest.mark.parametrize("code", [" " * 12 + "x" * 300, "\n" * 30 + "x" * 300 + "\n" * 30])
def test_blank_space_around_code_does_not_overfill_a_chunk(code):
    assert max(map(len, texts(f"```sh\n{code}\n```", size=100, overlap=0))) <= 100


@settings(max_examples=200)
@given(passages(), st.text("Tt 阀", max_size=300), st.integers(100, 1200), st.floats(0, 0.99))
def test_chunks_fit_are_distinct_and_lose_nothing(passage, title, size, overlap):
    passage, marks = numbered(passage)
    found = [
        chunk.text
        for chunk in chunk_page(title, [passage], ChunkConfig(size=size, overlap=int(size * overlap)))
    ]
    assert all(text.strip() and len(text) <= size for text in found)
    assert len(set(found)) == len(found)
    assert set(marks) <= set("".join(found))


@given(st.lists(st.integers(1, 30), min_size=1, max_size=12), st.integers(400, 2000))
def test_sentences_and_short_paragraphs_stay_whole(lengths, size):
    paragraphs = [paragraph(index, length) for index, length in enumerate(lengths)]
    joined = "\n".join(texts("\n\n".join(paragraphs), size=size))
    assert all(
        sentence(f"{index}x{n}") in joined for index, length in enumerate(lengths) for n in range(length)
    )
    assert all(each in joined for each in paragraphs if len(each) <= size * 0.9)


@given(st.integers(0, 10_000), st.integers(0, 149), st.sampled_from([" ", "\n\n"]))
def test_a_new_sentence_changes_only_a_few_chunks(seed, place, gap):
    before = [paragraph(f"{seed}p{n}", 1 + n % 5) for n in range(150)]
    after = [*before[:place], f"Batteries are now included. {before[place]}", *before[place + 1 :]]
    assert 1 <= len(set(texts(gap.join(after))) - set(texts(gap.join(before)))) <= 5
