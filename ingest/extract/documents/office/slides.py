"""Makes a presentation's XML say what its audience sees."""

import re
from contextlib import suppress

from lxml import etree

from ingest.extract.documents.office.package import Element, Package, add, remove, setting
from ingest.extract.documents.symbols import as_drawn, raised

_FALSE = ("0", "false")


def show_presentation(package: Package, main: str) -> None:
    presentation, parts = package.tree(main), package.related(main)
    width, height = (int(setting(presentation, "sldSz", side) or 0) for side in ("cx", "cy"))
    for number, entry in enumerate(presentation.findall("{*}sldIdLst/{*}sldId"), 1):
        name = next((parts.get(str(v), "") for key, v in entry.items() if key.endswith("}id")), "")
        slide = package.tree(name)
        shapes = slide.find("{*}cSld/{*}spTree")
        if shapes is None or slide.get("show") in _FALSE:
            remove(entry)
            continue
        for link in list(package.relationships(name)):
            if link.get("Type", "").endswith("/notesSlide"):
                remove(link)
        for shape in shapes.xpath(".//*[*/*[local-name() = 'cNvPr'][@hidden = '1' or @hidden = 'true']]"):
            remove(shape)
        for shape in list(shapes):
            if width and height and _is_off_the_slide(shape, width, height):
                remove(shape)
        for paragraph in shapes.iter("{*}p"):
            _show_runs(paragraph)
        for chart in package.related(name, kind="/chart").values():
            _show_percentages(package.tree(chart))
        _give_title(shapes, f"Slide {number}")


def _is_off_the_slide(shape: Element, width: int, height: int) -> bool:
    frame = next(iter(shape.findall("{*}xfrm") + shape.findall("*/{*}xfrm")), None)
    if frame is None or frame.get("rot", "0") != "0":
        return False
    x, y = (int(setting(frame, "off", axis) or 0) for axis in ("x", "y"))
    own_width, own_height = (int(setting(frame, "ext", side) or 0) for side in ("cx", "cy"))
    return x >= width or y >= height or x + own_width < 0 or y + own_height < 0


def _show_runs(paragraph: Element) -> None:
    before = ""
    for text in paragraph.iterfind("{*}r/{*}t"):
        run = text.getparent()
        shown = as_drawn(text.text or "", setting(run, "rPr/latin", "typeface") or "")
        if not shown.isascii() and all("\uf000" <= character <= "\uf0ff" for character in shown.strip()):
            shown = as_drawn(shown, setting(run, "rPr/sym", "typeface") or "")
        is_raised = float((setting(run, "rPr", "baseline") or "0").rstrip("%")) > 0
        text.text = raised(shown, before) if is_raised else shown
        before += text.text


def _show_percentages(chart: Element) -> None:
    """Writes a chart's percentages as shown. anydoc makes a table of a chart, but ignores its formats."""
    for series in chart.iter("{*}numCache"):
        if percent := re.fullmatch(r"0\.?(0*)%", series.findtext("{*}formatCode") or ""):
            for value in series.iterfind("{*}pt/{*}v"):
                with suppress(ValueError):  # such as #N/A
                    value.text = f"{float(value.text or ''):.{len(percent[1])}%}"


def _give_title(shapes: Element, title: str) -> None:
    """Puts the slide's title first, or adds one, so that its text does not run on from the slide before."""
    for shape in shapes.iterfind("{*}sp"):
        is_title = setting(shape, "nvSpPr/nvPr/ph", "type") in ("title", "ctrTitle")
        if is_title and any((text.text or "").strip() for text in shape.iter("{*}t")):
            shapes.insert(0, shape)
            return
    if (text := next(shapes.iter("{*}t"), None)) is not None:
        shapes.insert(0, shape := add(shapes, "sp"))
        add(add(add(shape, "nvSpPr"), "nvPr"), "ph", type="title")
        paragraph = etree.SubElement(add(shape, "txBody"), etree.QName(etree.QName(text).namespace, "p"))
        add(add(paragraph, "r"), "t").text = title
