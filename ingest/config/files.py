"""Text files as editors save them."""

import re
from pathlib import Path

from w3lib.encoding import html_to_unicode

from ingest.core.errors import ConfigError

_MAX_BYTES = 4 * 2**20


def read_text(path: Path) -> str:
    """UTF-8 unless a BOM says otherwise, and with any line ending."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(
            f"{path} cannot be read: {error.strerror}. Check its path and permissions"
        ) from None
    if len(data) > _MAX_BYTES:
        raise ConfigError(f"{path} is over {_MAX_BYTES // 2**20} MB. Is it the right file?")
    _, text = html_to_unicode("text/plain; charset=utf-8", data)
    if "\0" in text[:2]:
        raise ConfigError(f"{path} is not plain text: save it as UTF-8")
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def without_odd_spaces(text: str) -> str:
    """Text from a web page, a chat or a Chinese keyboard has no-break, zero-width and wide spaces in it."""
    text = re.sub("[\u200b\ufeff]", "", text).replace("\xa0", " ")
    text = re.sub("^[ \u3000]+", lambda indent: indent[0].replace("\u3000", "  "), text, flags=re.MULTILINE)
    return "\n".join(line.rstrip(" \t\u3000") for line in text.split("\n"))


def require_unicode(text: str, where: str) -> str:
    """Legacy encodings cannot be told apart in a few words, so a value in one is refused, not guessed.

    Readers call this for what they use, which lets a comment be in any encoding.
    """
    if "\ufffd" in text:
        raise ConfigError(f"{where}: this text is in another encoding. Open the file and save it as UTF-8")
    return text
