"""Reading the notes folder. One bad file never keeps the others from being read."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from w3lib.encoding import html_to_unicode

from ingest.config.site import Site
from ingest.core.errors import PermanentError
from ingest.core.urls import InvalidUrlError, resolve_url
from ingest.core.web import READABLE_TYPES
from ingest.fetch.fetcher import MAX_DOCUMENT_BYTES
from ingest.fetch.media import HTML, MARKDOWN, OFFICE, PDF, PLAIN
from ingest.fetch.transport import MAX_PAGE_BYTES
from ingest.sync.hashes import response_key
from ingest.sync.notes.front_matter import FrontMatter, split_front_matter
from ingest.sync.notes.manifest import Note
from ingest.sync.scope import SiteScope

_TEXTS = {".md": MARKDOWN, ".markdown": MARKDOWN, ".txt": PLAIN, ".html": HTML, ".htm": HTML, ".xhtml": HTML}
_DOCUMENTS = {".pdf": PDF, ".docx": OFFICE, ".xlsx": OFFICE, ".pptx": OFFICE}
_NOT_THE_OWNERS = re.compile(
    r"[.~].*|.*~|#.*#|.*\.(?:sw[a-p]|tmp|bak|lock)|thumbs\.db|desktop\.ini|icon\r|__macosx|@eadir|lost\+found",
    re.IGNORECASE | re.DOTALL,
)
"""What editors and operating systems leave in a folder."""


@dataclass(slots=True)
class FolderContents:
    notes: list[Note] = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    """Why, by file or subfolder. The folder itself has the empty name."""
    skipped: dict[str, str] = field(default_factory=dict)
    """Why, by file. These are no notes."""


def read_folder(site: Site, keep: Callable[[str, bytes], None] = lambda *_: None) -> FolderContents:
    """`keep` is given each note's cache key and bytes, so that only one file is in memory."""
    contents = FolderContents()
    for name, path in _files(site, Path(site.config.notes), "", contents) if site.config.notes else ():
        try:
            media_type, front, body = _read(path)
            link, replaces = _link(site, front.url), _replaced_page(site, front.replaces)
        except OSError as error:
            contents.unread[name] = f"The note {name} cannot be read: {error.strerror}. Check the file."
        except PermanentError as error:
            contents.unread[name] = f"The note {name} was not read. {error}"
        else:
            keep(key := response_key(body), body)
            contents.notes.append(Note(name, key, media_type, front.title, link, replaces))
    return contents


def _files(site: Site, folder: Path, within: str, contents: FolderContents) -> Iterator[tuple[str, Path]]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        contents.unread[within] = (
            f"The notes folder {folder} cannot be read: {error.strerror}. Its notes stay as they are. "
            "Restore the folder, or correct `notes` in the site file."
        )
        return
    own_output = (site.env.home, Path(site.config.mirror.folder or site.env.home))
    for entry in entries:
        path = Path(entry.path)
        name = within + os.fsencode(entry.name).decode(errors="backslashreplace")
        if _NOT_THE_OWNERS.fullmatch(entry.name) or path in own_output:
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _files(site, path, f"{name}/", contents)
        elif path.suffix.lower() in _TEXTS | _DOCUMENTS:
            yield name, path
        elif entry.is_symlink():
            contents.skipped[name] = "it is a link, and only links to notes are followed"
        else:
            contents.skipped[name] = f"its name does not end like that of {READABLE_TYPES}"


def _read(path: Path) -> tuple[str, FrontMatter, bytes]:
    suffix = path.suffix.lower()
    most = MAX_DOCUMENT_BYTES if suffix in _DOCUMENTS else MAX_PAGE_BYTES
    if path.stat().st_size > most:
        raise PermanentError(f"It is over {most // 2**20} MB. Split it.")
    if not path.is_file():  # reading a pipe would never end
        raise PermanentError("It is not an ordinary file. Move it out of the folder.")
    data = path.read_bytes()
    if suffix in _DOCUMENTS:
        return _DOCUMENTS[suffix], FrontMatter(), data
    # A byte order mark goes before either label, and only HTML can name its own charset.
    encoding, text = html_to_unicode(None if _TEXTS[suffix] == HTML else "text/plain; charset=utf-8", data)
    if "\0" in text or text.count("\ufffd") > data.count("\ufffd".encode(encoding, "ignore") or b"\0"):
        raise PermanentError("It is not text in a known encoding. Open it, and save it as UTF-8.")
    front, text = split_front_matter(re.sub(r"\r\n?", "\n", text))
    return f"{_TEXTS[suffix]}; charset=utf-8", front, text.encode()


def _link(site: Site, written: str) -> str:
    """A fragment is dropped, as in a page's `url`: the record's `anchor` is put there."""
    return written and SiteScope(site.config).for_people(_address(site, "url", written))


def _replaced_page(site: Site, written: str) -> str:
    if not written:
        return ""
    scope, address = SiteScope(site.config), _address(site, "replaces", written)
    if not (route := scope.route(scope.identify(address))).included:
        raise PermanentError(
            f"It replaces {address}, which is left out ({route.rule}). Correct `replaces`, or write `url` "
            "there to index the note by itself."
        )
    return scope.for_people(address)


def _address(site: Site, key: str, written: str) -> str:
    try:
        return resolve_url(site.address_of(written))
    except InvalidUrlError:
        raise PermanentError(
            f"`{key}` in its front matter is no address. Write it like https://example.com/page, or /page."
        ) from None
