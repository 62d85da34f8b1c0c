"""The ZIP archive of XML parts that an Office file is."""

import io
import posixpath
import zipfile

from lxml import etree

from ingest.core.errors import PermanentError

MOST_XML_BYTES = 32 * 2**20
MOST_PARTS = 10_000

Element = etree._Element


class Package:
    """An Office file's XML parts. Pictures and embedded files are never unpacked."""

    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            parts = [entry for entry in entries if entry.filename.lower().endswith((".xml", ".rels"))]
            if len(entries) > MOST_PARTS:
                raise PermanentError(f"The file has over {MOST_PARTS:,} parts. Split it, or exclude it.")
            if sum(part.file_size for part in parts) > MOST_XML_BYTES:
                raise PermanentError(
                    f"The file unpacks to over {MOST_XML_BYTES // 2**20} MB without its pictures. "
                    "Split it, or exclude it."
                )
            self._parts = {part.filename: _unpacked(archive, part) for part in parts}
        self._trees: dict[str, Element] = {}

    def tree(self, name: str) -> Element:
        """A part's XML, or an empty element if it is missing. `packed` includes any changes made to it."""
        if name not in self._parts:
            return etree.Element("missing")
        if name not in self._trees:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            self._trees[name] = etree.fromstring(self._parts[name], parser)
        return self._trees[name]

    def relationships(self, name: str) -> Element:
        folder, file = posixpath.split(name)
        return self.tree(posixpath.join(folder, "_rels", f"{file}.rels"))

    def related(self, name: str, *, kind: str = "") -> dict[str, str]:
        """The parts that this one refers to, by the reference's id. The package's own name is empty."""
        folder = posixpath.dirname(name)
        return {
            link.get("Id", ""): posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            for link in self.relationships(name)
            if link.get("Type", "").endswith(kind)
        }

    def related_tree(self, name: str, kind: str) -> Element:
        return self.tree(next(iter(self.related(name, kind=kind).values()), ""))

    def packed(self) -> bytes:
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in self._parts.items():
                tree = self._trees.get(name)
                archive.writestr(name, data if tree is None else etree.tostring(tree, encoding="utf-8"))
        return file.getvalue()


def setting(element: Element | None, path: str, name: str = "val") -> str | None:
    """An attribute of the element at `path`, in any namespace. None if there is no such element."""
    found = None if element is None else element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if found is None else attribute(found, name)


def attribute(element: Element, name: str) -> str:
    return element.get(f"{{{etree.QName(element).namespace}}}{name}") or element.get(name, "")


def add(parent: Element, tag: str, **attributes: str) -> Element:
    """Appends a child in its parent's namespace."""
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """Unpacks no more than the size that the archive states, since a ZIP bomb understates it."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in a way that Office does not use")
    with archive.open(part) as file:
        return file.read(part.file_size)
