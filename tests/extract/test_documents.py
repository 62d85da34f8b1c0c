import io

import pytest
from liteparse.types import StructureTreeElement as Tag
from PIL import Image

from ingest.core.errors import PermanentError
from ingest.extract.documents.layout.order import in_reading_order
from ingest.extract.documents.layout.pages import PageRegion, PdfPage
from ingest.extract.documents.layout.tagged import tagged_tables
from ingest.extract.documents.layout.words import TextLine, Word
from ingest.extract.documents.pdf import page_pictures
from ingest.extract.page import ExtractOptions, extract
from tests.extract.files import PICTURE, at, pdf, table

WRAPPED = [
    "The pump moves hot water through the pipes of a whole house, and its built-",
    "in timer stops it.",
]


def read(body, media_type="application/pdf", name="pump_manual.pdf"):
    return extract(body, media_type, f"https://acme.example/files/{name}", ExtractOptions(links=True))


def test_a_pdfs_wrapped_lines_are_joined_and_its_rows_kept_apart():
    page = read(pdf([*WRAPPED, "Weight 4 kg", "# of ports 2"], title="Pump P1"))
    assert page.title == "Pump P1"
    assert page.markdown.split("\n\n") == ["".join(WRAPPED), "Weight 4 kg", "\\# of ports 2"]


def test_a_word_cut_at_the_margin_is_mended_where_the_document_has_it_whole():
    page = read(pdf([WRAPPED[0].replace("built-", "warran-"), "ty is long.", "Warranty terms"]))
    assert "its warranty is long." in page.markdown


def test_bookmarks_become_headings_that_lead_to_their_sheet():
    page = read(pdf(["Welcome"], ["2. Care", "Rinse it."], bookmarks=[("Care", 1)]))
    assert [(page.markdown[mark.start : mark.end], mark.anchor) for mark in page.landmarks] == [
        ("## 2. Care", "page=2")
    ]


def test_a_running_header_is_kept_once_and_page_numbers_go():
    page = read(pdf(*(["Acme manual", f"Step {n}0", str(n)] for n in (1, 2, 3))))
    assert page.markdown.split("\n\n") == ["Acme manual", "Step 10", "Step 20", "Step 30"]


def test_a_title_that_is_a_file_name_gives_way_to_the_address():
    assert read(pdf(["Text"], title="Microsoft Word - final2.docx")).title == "pump manual"


def test_a_pdf_that_is_only_locked_against_editing_is_read():
    assert read(pdf(["Rinse it."], password="")).markdown == "Rinse it."


def test_a_scan_is_empty_and_names_the_remedy():
    page = read(pdf(PICTURE))
    assert page.verdict.kind == "empty" and "extract.images: read" in page.verdict.reason


def test_scanned_pages_are_named_and_can_be_rendered():
    data = pdf(["Rinse it."], [], PICTURE)
    page = read(data)
    assert (page.markdown, page.verdict, page.scanned_pages) == ("Rinse it.", None, (3,))
    scan, blank = (Image.open(io.BytesIO(png)).convert("L") for png in page_pictures(data, [3, 2]))
    assert (scan.height, scan.getpixel((9, 9)), blank.getpixel((9, 9))) == (1800, 128, 255)


def rows(page):
    return [line[2:-2].replace(" | ", "|") for line in page.markdown.splitlines() if "---" not in line]


def test_a_turned_table_keeps_its_empty_cells_and_goes_on_over_pages_with_one_header():
    first = [
        "Part|Note|Stock|Price",
        "Pen||1200|9",
        "Wall mount|||149",
        "Stand|New|3|",
        "Cable|||",
        "Bag|Old|4|5",
    ]
    second, third = (
        ["Lamp|Old|7|15", "Desk||8|90", "Rail|New|6|", "Hook|Old|1|2"],
        ["Fan|||12", "Hub|New|2|30"],
    )
    page = read(pdf(table(first), table(second), table([first[0], *third]), rotate=90))
    assert rows(page) == first + second + third


def test_a_merged_cell_of_a_drawn_grid_fills_its_slots():
    across = [(45, 712, 345, 712), (45, 694, 345, 694), (145, 676, 345, 676), (45, 658, 345, 658)]
    down = [(45, 712, 45, 658), (145, 712, 145, 658), (245, 712, 245, 676), (345, 712, 345, 658)]
    lines = "".join("{} {} m {} {} l S\n".format(*line) for line in across + down)
    page = read(pdf(lines + table(["Feature|S55|S65", "Memory||8 GB"]) + at(225, 664, "Two slots")))
    assert rows(page) == ["Feature|S55|S65", "Memory||8 GB", "Memory|Two slots|Two slots"]


def test_short_columns_are_read_in_turn_and_a_numbered_heading_is_no_table():
    left = ["The pump moves hot water through", "the pipes of a whole house."]
    right = ["The valve shuts by itself when the", "pressure in the pipes falls."]
    text = "".join(at(x, 686 - 14 * y, c[y]) for y in range(2) for x, c in ((50, left), (300, right)))
    page = read(pdf(at(50, 700, "1.2") + at(90, 700, "Parts") + text, bookmarks=[("Parts", 0)]))
    assert page.markdown.split("\n\n") == ["## 1.2 Parts", " ".join(left), " ".join(right)]


def test_chinese_wraps_without_a_space():
    lines = ["水泵把热水送到整座房屋的各条管道里定时器会让", "它停下来"]
    page = read(pdf("".join(at(50, 700 - 14 * y, line, font="Wide") for y, line in enumerate(lines))))
    assert page.markdown == "".join(lines)


def line(*texts, pitch=50):
    return TextLine.of(
        Word(pitch * x, 0, pitch * x + 10, 10, text, spaced=True) for x, text in enumerate(texts)
    )


def test_hebrew_keeps_its_order_around_numbers():
    assert line("חודשים", "24", "היא", "P1", "של", "האחריות").text == "האחריות של P1 היא 24 חודשים"


def test_letters_that_touch_are_one_word():
    assert (line(*"Name", pitch=10).text, line(*"ABC", pitch=13).text) == ("Name", "A B C")


def test_a_short_label_wraps_beside_a_long_cell():
    rows = [(700, "Part||Price"), (678, "Wall|Fits brick walls and|149"), (666, "mount|concrete ones|")]
    rows += [(644, "Pen|Passive|9"), (622, "Bag|Grey|5")]
    text = table(["|Note"]) + "".join(table([row], top=top) for top, row in rows)
    grid = "".join(f"45 {y} m 345 {y} l S\n" for y in (714, 692, 658, 636, 614))
    grid += "".join(f"{x} 714 m {x} 614 l S\n" for x in (45, 145, 245, 345))
    for lines in ("", grid):
        assert "| Wall mount | Fits brick walls and concrete ones | 149 |" in read(pdf(lines + text)).markdown


def test_labels_that_liteparse_reads_apart_from_their_table_rejoin_it():
    words = [
        Word(x, y, x + 30, y + 10, text)
        for y, row in ((0, "Feature S55 S65"), (20, "Weight 28 39"))
        for x, text in zip((0, 100, 200), row.split(), strict=True)
    ]
    regions = [PageRegion(0, 0, 30, 30), PageRegion(100, 0, 230, 30, is_table=True)]
    lines = in_reading_order(PdfPage(1, words, [], regions, [], is_scanned=False, undecoded=0))
    assert [line.text for line in lines] == ["Feature S55 S65", "Weight 28 39"]


def test_an_old_price_is_struck_and_raised_cents_do_not_join_the_dollars():
    price = at(50, 700, "Was") + at(74, 700, "$25") + "74 703 m 91 703 l S\n" + at(96, 700, "now $19")
    assert read(pdf(price + at(134, 704, "99", size=7))).markdown == "Was ~~$25~~ now $19.99"


def test_an_undecodable_font_is_marked_and_too_much_of_it_is_refused():
    gibberish = at(40, 600, "ĖċĐčĎ", font="Mute")
    assert read(pdf(at(40, 700, WRAPPED[0]) + gibberish)).markdown == f"{WRAPPED[0]}\n\n[unreadable]"
    with pytest.raises(PermanentError, match="cannot be decoded: a font on page 2"):
        read(pdf(["Rinse it."], gibberish))


def test_every_batch_of_pages_is_read_though_a_script_printed_a_warning_first(monkeypatch):
    monkeypatch.setattr("ingest.extract.documents.layout.pages._BATCH_PAGES", 2)
    assert read(b"Warning\n" + pdf(["One"], ["Two"], ["Three"])).markdown == "One\n\nTwo\n\nThree"


def test_a_parser_that_does_not_answer_fails_its_file_alone(monkeypatch):
    monkeypatch.setattr("ingest.extract.documents.layout.pages._BATCH_SECONDS", 1e-9)
    with pytest.raises(PermanentError, match="cannot be read"):
        read(pdf(*[WRAPPED * 20] * 10))


def test_tags_say_how_far_a_cell_reaches_unless_they_make_no_grid():
    def cell(mark, span=1):
        return Tag("TD", marked_content_ids=[mark], attributes={"ColSpan": float(span)})

    def found(span):
        tags = [Tag("TR", children=[cell(0), cell(1), cell(2)]), Tag("TR", children=[cell(3), cell(4, span)])]
        return [table.rows[1] for table in tagged_tables([Tag("Table", children=tags)], words)]

    words = [
        Word(50 * (n % 3), 20 * (n // 3), 50 * (n % 3) + 9, 20 * (n // 3) + 9, "x", mark=n) for n in range(5)
    ]
    assert found(2) == [[[words[3]], [words[4]], [words[4]]]]
    assert found(1) == []


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf(["Text"], password="secret"), "password"),
        (lambda: pdf(["Text"])[:200], "cannot be read"),
        (lambda: b"", "cannot be read"),
        (lambda: pdf(*[[]] * 4), "over 3 pages"),
    ],
)
def test_an_unreadable_pdf_is_refused_with_its_cause(make, cause, monkeypatch):
    monkeypatch.setattr("ingest.extract.documents.pdf.MOST_PAGES", 3)
    with pytest.raises(PermanentError, match=cause):
        read(make())


def test_markdown_loses_its_front_matter_and_keeps_its_code():
    code = "```\n# not a title\n\nx\n===\n```"
    source = f'---\ntitle: "Pump care"\n---\n{code}\n\nSteps\n-----\n\nSee [valves](valves.md) ![a](a.png).\n'
    page = read(source.replace("\n", "\r\n").encode("utf-8-sig"), "text/markdown", "care")
    assert page.title == "Pump care"
    assert page.markdown == f"{code}\n\n## Steps\n\nSee [valves](valves.md) [image: a]."
    assert page.links == ("https://acme.example/files/valves.md",)


def test_plain_text_is_markdown_only_if_its_name_says_so():
    body = "# 保养\n\n每月清洗一次滤网。".encode("gbk")
    assert read(body, "text/plain; charset=gbk", "care.md").title == "保养"
    page = read(body, "text/plain; charset=gbk", "care.txt")
    assert (page.title, page.markdown) == ("care", "\\# 保养\n\n每月清洗一次滤网。")
