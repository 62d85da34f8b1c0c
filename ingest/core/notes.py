"""The address of a note. The state, the index and the mirror know every page by a URL, so a note has one."""

from unicodedata import normalize
from urllib.parse import quote

NOTES_ORIGIN = "https://notes.invalid/"
"""`.invalid` is reserved, so this is never a site's host, and nothing is requested from it."""
NOTES_CATEGORY = "notes"


def note_address(site: str, file: str = "") -> str:
    """`file` is relative to the notes folder. The site's name keeps two sites' notes apart in one index."""
    # Composed, since macOS and Linux spell an accent differently.
    return f"{NOTES_ORIGIN}{quote(site, safe='')}/{quote(normalize('NFC', file), errors='replace')}"


def is_note_address(url: str) -> bool:
    return url.startswith(NOTES_ORIGIN)
