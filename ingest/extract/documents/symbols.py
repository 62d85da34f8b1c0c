"""Characters whose meaning is in how they are drawn: a symbol font's ticks, and raised digits."""

import re

from ingest.extract.markdown.paragraph import decimal_mark

_PRIVATE_AREA = 0xF000
_MEANINGS = {
    "wingdings2": {0x4F: "✗", 0x50: "✓", 0x51: "☒", 0x52: "☑", 0x53: "☒", 0x54: "☒", 0x97: "●", 0xA3: "☐"},
    "wingdings3": {},
    "wingdings": {0x6C: "●", 0x6E: "■", 0x6F: "☐", 0xA7: "▪", 0xA8: "☐", 0xD8: "➢", 0xE0: "→"}
    | {0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"},
    "webdings": {0x61: "✓", 0x72: "✗"},
}
_PRIVATE_MEANINGS = {
    "fontawesome": {0x0C: "✓", 0x0D: "✗", 0x57: "✗", 0x58: "✓"},
    "symbol": {0x2D: "−", 0x57: "Ω", 0x6D: "μ", 0xA3: "≤", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×"}
    | {0xB7: "•", 0xD6: "√"},
}
_TRANSLATIONS = {
    font: {_PRIVATE_AREA + code: meaning for code, meaning in meanings.items()} | _MEANINGS.get(font, {})
    for font, meanings in (_MEANINGS | _PRIVATE_MEANINGS).items()
}


def as_drawn(text: str, font: str) -> str:
    name = font.lower().replace(" ", "").replace("-", "")
    return next((text.translate(table) for known, table in _TRANSLATIONS.items() if known in name), text)


def raised(text: str, before: str) -> str:
    """Keeps a raised number from running into the one before it."""
    if not (before[-1:].isalnum() and re.match(r"[-−+]?\d", text)):
        return text
    return (decimal_mark(before, text) or "^") + text
