"""Reads an Office file, whichever of the three kinds its bytes say it is."""

from typing import Literal

from ingest.core.errors import PermanentError
from ingest.core.text import Extracted, Verdict
from ingest.extract.documents.office.package import Package
from ingest.extract.documents.office.render import Renderer
from ingest.extract.documents.office.sheets import show_workbook
from ingest.extract.documents.office.slides import show_presentation
from ingest.extract.documents.office.word import show_document
from ingest.extract.documents.title import document_title
from ingest.extract.head.title import top_heading
from ingest.extract.links import addresses

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_FORMATS: dict[str, Literal["docx", "xlsx", "pptx"]] = {
    "document": "docx",
    "workbook": "xlsx",
    "presentation": "pptx",
}
_SHOW = {"docx": show_document, "xlsx": show_workbook, "pptx": show_presentation}
_EMPTY = Verdict("empty", "The file shows no text. Give it content, or exclude it.")


def read_office(data: bytes, url: str, *, links: bool) -> Extracted:
    import anydoc

    if data.startswith(_COMPOUND_FILE):
        # anydoc reads the old formats, but with their hidden text, deletions and speaker notes.
        raise PermanentError(
            "The file needs a password. Publish it without one, or exclude it."
            if _ENCRYPTED in data
            else "The file is in an old binary format. Save it as .docx, .xlsx or .pptx, or exclude it."
        )
    try:
        package = Package(data)
        main = next(iter(package.related("", kind="/officeDocument").values()), "")
        if (kind := _FORMATS.get(str(package.tree(main).tag).rpartition("}")[2])) is None:
            raise ValueError("it holds no document, workbook or presentation")
        _SHOW[kind](package, main)
        title = package.related_tree("", "/core-properties").findtext("{*}title") or ""
        # Unlike `to_markdown`, this call has no option that uploads the file.
        document = anydoc.to_document(package.packed(), kind)
    except (PermanentError, KeyboardInterrupt, SystemExit):
        raise
    except anydoc.ResourceLimitError as error:
        raise PermanentError(
            f"The file is too large ({str(error)[:100]}). Split it, or exclude it."
        ) from error
    except BaseException as error:  # a panic in Rust is no Exception, and a damaged archive raises many types
        raise PermanentError(
            f"The file cannot be read ({str(error)[:100]}). Save it again, or exclude it."
        ) from error
    renderer = Renderer(is_workbook=kind == "xlsx")
    markdown = renderer.markdown(document)
    heading = top_heading(markdown) if markdown.startswith("# ") else ""
    return Extracted(
        title=document_title(" ".join(title.split()), url, heading),
        markdown=markdown,
        links=addresses(renderer.links, url) if links else (),
        verdict=None if markdown else _EMPTY,
    )
