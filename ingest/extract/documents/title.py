"""The title of a PDF or an Office file."""

import re

from ingest.extract.head.title import LONGEST_TITLE, title_from_url

_SAYS_NOTHING = re.compile(
    r"untitled\b.*|microsoft \w+ - .*|.*\.(?:docx?|pptx?|xlsx?|indd|pdf|cdr|ai|html?)"
    r"|powerpoint (?:presentation|演示文稿)|word document|",
    re.IGNORECASE,
)


def document_title(declared: str, url: str, heading: str = "") -> str:
    """The declared title, unless a program filled it in. Then the opening heading or the address is used."""
    return (heading if _SAYS_NOTHING.fullmatch(declared) else declared)[:LONGEST_TITLE] or title_from_url(url)
