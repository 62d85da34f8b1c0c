from ingest.core.text import AnchorSpan
from tests.chunk.pages import definition, paragraph
from tests.restructure.arrange.plans import PROSE, arrange, chunk_with, chunks_of, section

PRICES = ["The K3 costs $90.", "The K4 costs $120."]


def test_the_models_heading_goes_beneath_the_pages_and_keeps_its_anchor():
    arranged = arrange(
        ["## Help", PROSE], section(1, "Kettle K2 handle"), landmarks=[AnchorSpan(0, 7, "help")]
    )
    assert arranged.text == f"## Help\n\n### Kettle K2 handle\n\n{PROSE}"
    chunk = chunk_with(arranged, PROSE)
    assert (chunk.path, chunk.anchor) == (("Help", "Kettle K2 handle"), "help")


def test_a_heading_ends_with_its_section_when_the_next_is_left_out():
    arranged = arrange(PRICES, section(1, "K3 price"), section(2, "Free K4"))
    assert "K3" not in chunk_with(arranged, "$120").text
    assert arranged.text == f"## K3 price\n\n{PRICES[0]}\n\n---\n\n{PRICES[1]}"


def test_a_heading_never_holds_one_of_the_pages():
    arranged = arrange(["## Models", PRICES[0], "#### K4", PRICES[1]], section(1, "K3 price"))
    assert "#### K3 price" in arranged.text
    assert chunks_of(arranged, 100)[-1].path == ("Models", "K4")


def test_a_heading_is_checked_against_the_text_that_it_covers():
    assert "K4 price" not in arrange([PRICES[0], "## More", PRICES[1]], section(1, "K4 price")).text


def test_a_heading_of_the_page_is_not_copied_over_other_text():
    texts = ["## Not covered", "- Dents\n- Rust", "## Making a claim", PROSE]
    assert arrange(texts, section(2, "Making a claim")).text == "\n\n".join(texts)


def test_reviews_are_marked_under_each_of_their_own_headings():
    texts = ["## Voices", "### Ann", "It leaks.", "### Bo", "It rusts.", "## Care", PROSE]
    assert arrange(texts, section(1, "Customer reviews")).text.count("#### Customer reviews") == 2


def test_the_companys_next_topic_is_not_marked_as_a_review():
    texts = ["# Kettle K2", "It leaks, says Ann.", "## Warranty", PROSE]
    assert arrange(texts, section(1, "Customer reviews")).text.endswith(f"## Warranty\n\n{PROSE}")


def test_no_heading_parts_a_definition():
    texts = [PROSE, "Descaling", "Use vinegar.", "Rinse twice."]
    marks = [definition("\n\n".join(texts), "Descaling", "Rinse twice.")]
    arranged = arrange(texts, section(1, "Overview"), section(4, "Cleaning"), landmarks=marks)
    assert chunk_with(arranged, "Rinse").path == ("Descaling",)


def test_no_heading_parts_a_value_from_its_label_or_its_period():
    texts = [PROSE, "Filters cost:", "$4", "per month", PROSE]
    assert "Filters cost:\n\n$4" in arrange(texts, section(3, "Price")).text
    assert "$4\n\nper month" in arrange(texts, section(4, "Overview")).text
    for pair in (["Pro plan", "$9"], ["$9", "Excludes VAT"], ["It lasts a year.*", "\\* At one boil a day"]):
        assert "\n\n".join(pair) in arrange([PROSE, *pair, PROSE], section(3, "Overview")).text


def test_sections_out_of_order_or_range_do_no_harm():
    sections = [section(2, "K4 price"), section(0, "Care"), section("1", "K3 price"), section(3, "Care")]
    assert arrange(PRICES, *sections).text == f"## K3 price\n\n{PRICES[0]}\n\n## K4 price\n\n{PRICES[1]}"


def test_an_empty_plan_changes_nothing():
    texts = ["# Kettle K2", PROSE, "- One\n\n  More of one\n- Two", *PRICES]
    assert arrange(texts).text == "\n\n".join(texts)


def test_a_question_is_stored_with_its_answer_in_a_long_section():
    texts = [
        *(paragraph(seed, 6) for seed in range(4)),
        "Descale it monthly.",
        paragraph(9, 14),
        "It is $40.",
    ]
    asked = ["How often do I descale it?", "How much is it?", "How do I get rid of the chalk?"]
    arranged = arrange(texts, section(1, "", *asked, answers=[99, None, 5]))
    assert ["Descale it" in chunk_with(arranged, question).text for question in asked] == [True, False, True]
    assert "$40" in chunk_with(arranged, asked[1]).text


def test_an_answer_that_names_a_heading_is_the_text_under_it():
    texts = [paragraph(1, 14), "## Care", "Use vinegar.", "## Lid", paragraph(2, 14)]
    arranged = arrange(texts, section(1, "", "What about chalk?", answers=[2]))
    assert "Use vinegar." in chunk_with(arranged, "What about chalk?").text


def test_a_section_that_fits_a_chunk_stays_whole_when_nothing_shows_where_the_answer_is():
    texts = [paragraph(1, 6), paragraph(2, 6)]
    assert len(chunks_of(arrange(texts))) == 2
    assert len(chunks_of(arrange(texts, section(1, "", "What is it for?")))) == 1


def test_a_question_is_asked_once_under_each_of_the_pages_headings():
    texts = ["## K3", PRICES[0], PROSE, "## K4", PRICES[1]]
    arranged = arrange(texts, *(section(start, "", "How much is it?") for start in (1, 3, 4)))
    assert arranged.text.count("How much is it?") == 2


def test_the_mirror_lists_the_questions_and_points_to_their_answers():
    arranged = arrange([PROSE], section(1, "Handle and lid", "Will I burn my fingers?"))
    assert arranged.text.endswith("# FAQ\n\n**Will I burn my fingers?**\nSee “Handle and lid”.")
    assert "FAQ" not in arranged.passages[0].markdown
    chinese = arrange(["## 保养", "每月除垢一次。"], section(1, "", "多久清理水碱？"))
    assert chinese.text.endswith("# 常见问题\n\n**多久清理水碱？**\n见“保养”。")


def test_questions_that_would_crowd_out_their_answer_are_left_out():
    arranged = arrange([PROSE], section(1, "", "Is the handle hot?", "How does the lid open?"), size=100)
    assert [bool(edit.left_out) for edit in arranged.edits if edit.kind == "question"] == [True, False]
