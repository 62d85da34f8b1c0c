"""Small PDFs and Office files, built in code."""

import io
import zipfile

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"


def names(**entries):
    return DictionaryObject(
        {NameObject(f"/{k}"): NameObject(v) if type(v) is str else v for k, v in entries.items()}
    )


def stream(text):
    content = DecodedStreamObject()
    content.set_data(text.encode())
    return content


def at(x, y, text, *, size=10, font="Plain"):
    """The font `Wide` has a glyph for every character, and `Mute` does not say what its glyphs mean."""
    codes = text.encode("latin-1") if font == "Plain" else text.encode("utf-16-be")
    return f"BT /{font} {size} Tf {x} {y} Td <{codes.hex()}> Tj ET\n"


def table(rows, *, top=700, pitch=18):
    return "".join(
        at(50 + 100 * x, top - pitch * y, text)
        for y, row in enumerate(rows)
        for x, text in enumerate(row.split("|"))
        if text
    )


def _glyph_font(name, **more):
    system = names(Registry=TextStringObject("Adobe"), Ordering=TextStringObject("Identity"))
    glyphs = names(Type="/Font", Subtype="/CIDFontType2", BaseFont=name, CIDSystemInfo=system)
    glyphs[NameObject("/DW")] = NumberObject(500)
    font = names(Type="/Font", Subtype="/Type0", BaseFont=name, Encoding="/Identity-H", **more)
    font[NameObject("/DescendantFonts")] = ArrayObject([glyphs])
    return font


def pdf(*sheets, title=None, bookmarks=(), password=None, rotate=0):
    """A sheet is a list of lines, or a string of drawing commands."""
    writer = PdfWriter()
    ranges = "".join(
        f"<{high:02x}00> <{high:02x}ff> <{high:02x}00>\n" for high in (0, 5, 6, *range(0x4E, 0xA0))
    )
    meanings = stream(f"begincmap\n85 beginbfrange\n{ranges}endbfrange\nendcmap")
    fonts = names(
        Plain=names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica"),
        Wide=_glyph_font("/Wide", ToUnicode=writer._add_object(meanings)),
        Mute=_glyph_font("/Mute"),
    )
    for sheet in sheets:
        page = writer.add_blank_page(600, 800).rotate(rotate)
        page[NameObject("/Resources")] = names(Font=fonts)
        if not isinstance(sheet, str):
            sheet = "".join(at(40, 760 - 14 * y, line) for y, line in enumerate(sheet))
        page.replace_contents(stream(sheet))
    for name, index in bookmarks:
        writer.add_outline_item(title=name, page_number=index)
    if title:
        writer.add_metadata({"/Title": title})
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def archive(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in parts.items():
            packed.writestr(name, text)
    return file.getvalue()


def _links(*targets):
    links = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for n, (kind, target) in enumerate(targets)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _office(main, xml, targets, parts):
    folder, name = main.split("/")
    links = {"_rels/.rels": _links(("officeDocument", main)), f"{folder}/_rels/{name}.rels": _links(*targets)}
    return archive({**links, main: xml, **parts})


def docx(body, styles=""):
    space = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
    return _office(
        "word/document.xml",
        f"<w:document {space}><w:body>{body}</w:body></w:document>",
        [("styles", "styles.xml")],
        {"word/styles.xml": f"<w:styles {space}>{styles}</w:styles>"},
    )


def xlsx(*sheets, formats=(), hidden=()):
    """A cell's style `s` counts from 1 in `formats`, each of which is a code or a built-in number."""
    space = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main" xmlns:r="{_RELATIONSHIPS}"'
    ids = [code if isinstance(code, int) else 200 + n for n, code in enumerate(formats)]
    codes = "".join(
        f"<numFmt numFmtId='{i}' formatCode='{c}'/>" for i, c in zip(ids, formats, strict=True) if i != c
    )
    styles = "".join(f'<xf numFmtId="{i}"/>' for i in (0, *ids))
    entries = "".join(
        f'<sheet name="Sheet {n}" sheetId="{n + 1}" r:id="r{n}" '
        f'state="{"hidden" if n in hidden else "visible"}"/>'
        for n in range(len(sheets))
    )
    return _office(
        "xl/workbook.xml",
        f"<workbook {space}><sheets>{entries}</sheets></workbook>",
        [*(("worksheet", f"{n}.xml") for n in range(len(sheets))), ("styles", "styles.xml")],
        {f"xl/{n}.xml": f"<worksheet {space}>{sheet}</worksheet>" for n, sheet in enumerate(sheets)}
        | {
            "xl/styles.xml": f"<styleSheet {space}><numFmts>{codes}</numFmts>"
            f"<cellXfs>{styles}</cellXfs></styleSheet>"
        },
    )


def pptx(*slides, notes="", hidden=()):
    space = (
        f'xmlns:p="{_SCHEMAS}/presentationml/2006/main" xmlns:a="{_SCHEMAS}/drawingml/2006/main" '
        f'xmlns:r="{_RELATIONSHIPS}"'
    )
    entries = "".join(f'<p:sldId id="{256 + n}" r:id="r{n}"/>' for n in range(len(slides)))
    parts = {"ppt/notes.xml": f"<p:notes {space}><p:cSld><p:spTree>{notes}</p:spTree></p:cSld></p:notes>"}
    for n, shapes in enumerate(slides):
        tree = f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>"
        parts[f"ppt/{n}.xml"] = f'<p:sld {space} show="{int(n not in hidden)}">{tree}</p:sld>'
        parts[f"ppt/_rels/{n}.xml.rels"] = _links(("notesSlide", "notes.xml"))
    return _office(
        "ppt/presentation.xml",
        f"<p:presentation {space}><p:sldIdLst>{entries}</p:sldIdLst>"
        '<p:sldSz cx="900" cy="600"/></p:presentation>',
        [("slide", f"{n}.xml") for n in range(len(slides))],
        parts,
    )
