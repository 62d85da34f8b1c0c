import pytest

from ingest.core.errors import PermanentError
from ingest.extract.documents.office.dates import displayed_date
from ingest.extract.page import ExtractOptions, extract
from ingest.fetch.media import OFFICE
from tests.extract.files import archive, docx, pptx, xlsx

COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def read(body):
    return extract(body, OFFICE, "https://acme.example/files/price_list", ExtractOptions()).markdown


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, formatting=""):
    return f"<w:p><w:pPr>{formatting}</w:pPr>{''.join(runs)}</w:p>"


def cells(*rows, after=""):
    """A row is a list of texts, numbers and (number, style) pairs, perhaps led by a dict of attributes."""
    xml = ""
    for y, row in enumerate(rows, 1):
        attributes = row.pop(0) if row and isinstance(row[0], dict) else {}
        xml += f'<row r="{y}" {" ".join(f"{name}={value!r}" for name, value in attributes.items())}>'
        for column, value in zip("ABCDEF", row, strict=False):
            if isinstance(value, str):
                xml += f'<c r="{column}{y}" t="inlineStr"><is><t>{value}</t></is></c>'
            else:
                number, style = value if isinstance(value, tuple) else (value, 0)
                xml += f'<c r="{column}{y}" s="{style}"><v>{number}</v></c>'
        xml += "</row>"
    return f"<sheetData>{xml}</sheetData>{after}"


def shape(text, *, kind="", hidden=0, x=0):
    placeholder = f'<p:ph type="{kind}"/>' if kind else ""
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="2" name="" hidden="{hidden}"/>'
        f"<p:nvPr>{placeholder}</p:nvPr></p:nvSpPr>"
        f'<p:spPr><a:xfrm><a:off x="{x}" y="0"/><a:ext cx="50" cy="50"/></a:xfrm></p:spPr>'
        f"<p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
    )


def test_word_leaves_out_hidden_and_deleted_text():
    styles = (
        '<w:style w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Aside"><w:basedOn w:val="Note"/></w:style>'
    )
    changes = f"<w:del><w:r><w:delText>one year</w:delText></w:r></w:del><w:ins>{run('two years')}</w:ins>"
    body = paragraph(
        run("For "), run("cost 40", "<w:vanish/>"), changes, run("x", '<w:rStyle w:val="Note"/>')
    )
    body += paragraph(
        run("draft"), run("Shown", '<w:vanish w:val="0"/>'), formatting='<w:pStyle w:val="Aside"/>'
    )
    assert read(docx(body, styles)) == "For two years\n\nShown"


def test_word_keeps_what_formatting_means():
    body = paragraph(
        run("$200", "<w:strike/>"),
        run(" $1", "<w:b/>"),
        run("50 for 10"),
        run("3", '<w:vertAlign w:val="superscript"/>'),
        run(" û", '<w:rFonts w:ascii="Wingdings"/>'),
        '<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>',
    )
    assert read(docx(body + paragraph(run("# of ports")))) == "~~$200~~ $150 for 10^3 ✗✓\n\n\\# of ports"


def test_a_merged_cell_in_word_fills_its_slots_and_a_deleted_row_goes():
    def row(*texts, formatting=""):
        spans = [1] * (len(texts) - 1) + [4 - len(texts)]
        own = "".join(
            f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{paragraph(run(text))}</w:tc>'
            for text, span in zip(texts, spans, strict=True)
        )
        return f"<w:tr><w:trPr>{formatting}</w:trPr>{own}</w:tr>"

    rows = row("Part", "P1", "P2") + row("Seal", "a|b") + row("Old", "1", "2", formatting="<w:del/>")
    assert read(docx(f"<w:tbl>{rows}</w:tbl>")).splitlines()[2:] == ["| Seal | a\\|b | a\\|b |"]


def test_excel_shows_values_in_their_formats_and_nothing_hidden():
    sheet = '<cols><col min="5" max="5" hidden="1"/></cols>' + cells(
        ["Prices"],
        ["Model", "Price", "Off", "From", "Cost"],
        ["P1", (1234.5, 1), (0.155, 2), (46085, 3), 700],
        ["P2", (99, 1), (0.2, 2)],
        [{"hidden": "1"}, "P3", 1],
        [{"ht": "0"}, "P4", 1],
        after='<mergeCells><mergeCell ref="D3:D4"/></mergeCells>',
    )
    text = read(xlsx(sheet, cells(["Margins", 4]), formats=[7, "0.0%", "mmm-yy"], hidden=[1]))
    assert text.splitlines()[-6:] == [
        "Prices",
        "",
        "| Model | Price | Off | From |",
        "| --- | --- | --- | --- |",
        "| P1 | $1,234.50 | 15.5% | Mar-26 |",
        "| P2 | $99.00 | 20.0% | Mar-26 |",
    ]


def test_a_sheets_second_table_has_its_own_header_but_a_blank_row_alone_starts_none():
    rows = [["Model", "Buy", "Rent"], ["P1", 9, 1], [], ["P2", 8, 2], ["P3", 7, 3], []]
    first, caption, second = read(
        xlsx(cells(*rows, ["Spares"], ["Part", "Kg", "Stock"], ["Seal", 1, 5]))
    ).split("\n\n")
    assert (first.splitlines()[-1], caption) == ("| P3 | 7 | 3 |", "Spares")
    assert second.startswith("| Part | Kg | Stock |")


@pytest.mark.parametrize(
    ("serial", "code", "shown"),
    [
        (46085, "[$-409]dddd, mmmm\\ d, yyyy;@", "Wednesday, March 4, 2026"),
        (46085, 'yyyy"年"m"月"d"日" aaaa', "2026年3月4日 星期三"),
        (46085.5868056, "dd/mm/yy h:mm AM/PM", "04/03/26 2:05 PM"),
        (1.5, "[h]:mm", "36:00"),
        (0.001, "mm:ss", "01:26"),
        (5, '0 "days"', ""),
        (5, "General", ""),
        (-1, "yyyy", ""),
    ],
)
def test_dates_as_displayed(serial, code, shown):
    assert displayed_date(serial, code, from_1904=False) == shown


def test_a_presentation_has_only_what_its_audience_sees():
    first = shape("Quiet") + shape("Pumps", kind="title") + shape("Draft", hidden=1) + shape("Spare", x=901)
    slides = pptx(first, shape("Margins"), shape("Thanks"), notes=shape("Smile", kind="body"), hidden=[1])
    assert read(slides) == "## Pumps\n\nQuiet\n\n## Slide 3\n\nThanks"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "needs a password"),
        (lambda: COMPOUND_FILE + "WordDocument".encode("utf-16-le"), "old binary format"),
        (lambda: docx(paragraph(run("Text")))[:-30], "cannot be read"),
        (lambda: docx("<w:p>"), "cannot be read"),
        (lambda: archive({"a.txt": "Text"}), "holds no document"),
        (lambda: docx(" " * 2**20), "unpacks to over 1 MB"),
        (lambda: xlsx('<sheetData><row><c r="CV9000"><v>1</v></c></row></sheetData>'), "over 500,000 cells"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(make, cause, monkeypatch):
    monkeypatch.setattr("ingest.extract.documents.office.package.MOST_XML_BYTES", 2**20)
    with pytest.raises(PermanentError, match=cause):
        read(make())
