"""Makes a Word document's XML say what is shown."""

from collections.abc import Mapping

from lxml import etree

from ingest.extract.documents.office.package import Element, Package, add, attribute, remove, setting
from ingest.extract.documents.symbols import as_drawn, raised

_OFF = ("0", "false", "off")
_FIELD_MARKUP = ("rPr", "fldChar", "instrText")
"""The elements that stay in a hidden run, since a field would never end without them."""
_DEEPEST_STYLE = 20


def show_document(package: Package, main: str) -> None:
    styles = {attribute(s, "styleId"): s for s in package.related_tree(main, "/styles").iter("{*}style")}
    for tree in (package.tree(main), *(package.related_tree(main, k) for k in ("/footnotes", "/endnotes"))):
        for row in list(tree.iter("{*}tr")):
            if setting(row, "trPr/del") is not None or _is_on(setting(row, "trPr/hidden")):
                remove(row)
        for paragraph in list(tree.iter("{*}p")):
            _show_paragraph(paragraph, styles)


def _show_paragraph(paragraph: Element, styles: Mapping[str, Element]) -> None:
    paragraph_style = setting(paragraph, "pPr/pStyle")

    def formatting(run: Element | None, path: str, name: str = "val") -> str | None:
        owners = (run, *_lineage(setting(run, "rPr/rStyle"), styles), *_lineage(paragraph_style, styles))
        return next((value for o in owners if (value := setting(o, f"rPr/{path}", name)) is not None), None)

    before = ""
    for run in list(paragraph.iter(etree.QName(etree.QName(paragraph).namespace, "r"))):
        if next(run.iterancestors("{*}p")) is not paragraph:
            continue  # it is in a text box
        if _is_on(formatting(run, "vanish")):
            run[:] = [child for child in run if etree.QName(child).localname in _FIELD_MARKUP]
        for symbol in run.findall("{*}sym"):
            text = add(run, "t")
            text.text = as_drawn(chr(int(attribute(symbol, "char") or "20", 16)), attribute(symbol, "font"))
            run.replace(symbol, text)
        for text in run.iterfind("{*}t"):
            shown = as_drawn(text.text or "", formatting(run, "rFonts", "ascii") or "")
            text.text = raised(shown, before) if formatting(run, "vertAlign") == "superscript" else shown
            before += text.text
    # An empty paragraph that is hidden or deleted is removed, or it would take a number in its list.
    mark = paragraph.find("{*}pPr")
    is_gone = _is_on(formatting(mark, "vanish")) or setting(mark, "rPr/del") is not None
    if is_gone and not any(text.text for text in paragraph.iter("{*}t")):
        remove(paragraph)


def _lineage(name: str | None, styles: Mapping[str, Element]) -> list[Element]:
    """A style, and those that it is based on."""
    lineage: list[Element] = []
    while name and name in styles and len(lineage) < _DEEPEST_STYLE:
        lineage.append(styles[name])
        name = setting(styles[name], "basedOn")
    return lineage


def _is_on(value: str | None) -> bool:
    return value is not None and value not in _OFF
