"""Reading back the lines at the top of a mirror file, which say whose it is."""

import re
from dataclasses import dataclass

from ingest.core.errors import PermanentError

_HEADER = re.compile(r"\ufeff?URL: (.*?)\r?\nSite: (.*?)\r?\nDoc ID: (\w+)")


@dataclass(frozen=True, slots=True)
class Owner:
    url: str
    site: str
    doc_id: str


def owner_in(text: str) -> Owner | None:
    """Allows for an editor that has added a byte order mark or Windows line ends."""
    match = _HEADER.match(text)
    return Owner(*match.groups()) if match else None


def owned_by_another_site(url: str, site: str) -> PermanentError:
    return PermanentError(
        f"The mirror's file for {url} belongs to the site {site}. "
        "Exclude the page from one of the two sites, or give each its own `mirror.folder`."
    )
