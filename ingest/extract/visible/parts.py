"""Parses a page with its parts where a browser puts them: streamed parts, shadow roots and frames."""

import re
from collections import defaultdict

from lxml import etree
from lxml.html import HtmlElement

from ingest.core.web import FRAME_URL
from ingest.extract.dom import limit_depth, parse_html, web_address
from ingest.extract.visible.elements import wrap_content

# React marks a part that is still to come with `<!--$?-->`, and Solid with a template named `pl-...`.
_PLACEHOLDER = re.compile(r"(?P<prefix>.*)[BP]:(?P<number>[0-9a-f]+)|pl-(?P<solid>.+)")
_STREAMED = re.compile(r"""<template id=["']?(?:[^"'>]*[BP]:|pl-)""")
_REACT_CALL = re.compile(r"""\$R([CRS])\(["']([^"']+)["'],\s*["']([^"']+)["']""")
_DEEPEST_FRAME = 3
_ADDRESSES = ("href", "src", "data-src")


def parse_page(html: str, *, frames: int = _DEEPEST_FRAME) -> HtmlElement:
    """The tree in which a site's selectors are looked for."""
    is_streamed = _STREAMED.search(html) is not None
    root = parse_html(html, comments=is_streamed)
    if is_streamed:
        _place_streamed_parts(root)
        etree.strip_tags(root, etree.Comment)
    shadows = [t for t in root.iter("template") if t.get("shadowrootmode") or t.get("shadowroot")]
    for shadow in reversed(shadows):
        _fill_slots(shadow)
    framed = _fill_frames(root, frames)
    if is_streamed or shadows or framed:
        limit_depth(root)
    return root


def _place_streamed_parts(root: HtmlElement) -> None:
    by_id = {element.get("id"): element for element in root.xpath("//*[@id]")}
    named = {}
    for script in root.iter("script"):
        for call, first, second in _REACT_CALL.findall(script.text or ""):
            named.update({second: first} if call == "S" else {first: second})
    for placeholder in list(root.iter("template")):
        if not (match := _PLACEHOLDER.fullmatch(placeholder.get("id", ""))):
            continue
        name = named.get(match[0]) or match["solid"] or f"{match['prefix']}S:{match['number']}"
        part = by_id.pop(name, None)
        above = (placeholder, *placeholder.iterancestors())
        if part is None or part in above or root not in above or part.getparent() is None:
            continue
        for node in _fallback(placeholder):
            node.tail = None
            _detach(node)
        part.drop_tree()
        part.tail = None
        placeholder.append(part)
        part.drop_tag()
        placeholder.drop_tag()


def _fallback(placeholder: HtmlElement) -> list[HtmlElement]:
    """What is shown until the part comes. It runs to the comment that closes the placeholder."""
    before = placeholder.getprevious()
    is_boundary = before is not None and _is_comment(before) and before.text == "$?"
    nodes: list[HtmlElement] = []
    depth = 1
    for node in placeholder.itersiblings():
        if _is_comment(node):
            depth += (node.text in ("$", "$?", "$!")) - (node.text == "/$")
            if (is_boundary and depth == 0) or node.text == placeholder.get("id"):
                placeholder.tail = None
                return nodes
        nodes.append(node)
    return []


def _is_comment(node: HtmlElement) -> bool:
    return not isinstance(node.tag, str)


def _detach(node: HtmlElement) -> None:
    if (parent := node.getparent()) is not None:
        parent.remove(node)


def _fill_slots(shadow: HtmlElement) -> None:
    """A host shows its shadow root. Its own children are shown only where a slot takes them."""
    host = shadow.getparent()
    if host is None:
        return
    shadow.drop_tree()
    shadow.tail = None
    unnamed = wrap_content(host, "slot")
    host.remove(unnamed)
    given: dict[str, HtmlElement] = defaultdict(lambda: host.makeelement("slot"))
    for child in [child for child in unnamed if child.get("slot")]:
        child.drop_tree()
        child.tail = " "
        given[child.get("slot", "")].append(child)
    if len(unnamed) or (unnamed.text or "").strip():
        given[""] = unnamed
    for slot in list(shadow.iter("slot")):
        if (content := given.pop(slot.get("name", ""), None)) is not None:
            slot.text, slot[:] = None, [content]
            content.drop_tag()
    host.append(shadow)
    shadow.drop_tag()


def _fill_frames(root: HtmlElement, depth: int) -> bool:
    """From `srcdoc`, where the fetcher also puts a document of the site's. Whether there was any."""
    filled = False
    for frame in list(root.iter("iframe", "frame")) if depth else ():
        if not (html := frame.get("srcdoc")):
            continue
        page = parse_page(html, frames=depth - 1)
        # Another document's head and data describe that document.
        etree.strip_elements(page, "base", "link", "meta", "script", "title", with_tail=False)
        content = [*page.iter("main"), *page.iter("body")][0]
        if address := frame.get(FRAME_URL):
            _make_absolute(content, address)
        content.tag, content.tail = "div", None
        content.attrib.clear()
        frame.tag, frame.text, frame[:] = "div", None, [content]
        filled = True
    return filled


def _make_absolute(content: HtmlElement, base: str) -> None:
    for element in content.iter("a", "img"):
        for name in _ADDRESSES:
            if address := web_address(element.get(name, ""), base):
                element.set(name, address)
