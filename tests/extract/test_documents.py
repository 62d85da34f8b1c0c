import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from ingest.core.errors import PermanentError
from ingest.extract.page import ExtractOptions, extract

WRAPPED = [
    "The pump moves hot water through the pipes of a whole house, and its built-",
    "in timer stops it.",
]


def names(**entries):
    return DictionaryObject(
        {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in entries.items()}
    )


def pdf(*sheets, title=None, bookmarks=(), password=None):
    writer = PdfWriter()
    for lines in sheets:
        page = writer.add_blank_page(600, 800)
        font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        content = DecodedStreamObject()
        content.set_data(
            f"BT /F1 10 Tf 14 TL 40 760 Td {' '.join(f'({x}) Tj T*' for x in lines)} ET".encode()
        )
        page.replace_contents(content)
    for name, index in bookmarks:
        writer.add_outline_item(title=name, page_number=index)
    if title:
        writer.add_metadata({"/Title": title})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(file := io.BytesIO())
    return file.getvalue()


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
    verdict = read(pdf([])).verdict
    assert verdict.kind == "empty" and "OCR" in verdict.reason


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
