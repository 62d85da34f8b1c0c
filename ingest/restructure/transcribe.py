"""`extract.images: read`: a model copies out the text in a picture."""

import re
from collections.abc import Sequence

from ingest.core.markdown import escape_markup
from ingest.core.prompts import Ask, Image, Prompt, Reply
from ingest.core.text import PartResult
from ingest.restructure.arrange.blocks import without_addresses
from ingest.restructure.cascade import ask_in_turn
from ingest.restructure.instructions import THINKING_TOKENS, instruction

_MOST_TOKENS = 4096
_ESTIMATE = Reply("This stands for the text of a picture. " * 30, output_tokens=300)
"""The reply that a dry run assumes."""
_NO_TEXT = re.compile(r"\W*no text\W*", re.IGNORECASE)
_FENCE_OR_HASHES = re.compile(r"^ *(?:(?:```|~~~)[\w`~]* *$\n?|#{1,6} +)", re.MULTILINE)
_TABLE_HEADER = re.compile(r"(\|.*\n\|[-:| ]+\n)(?:\|.*\n)*\Z")
_TABLE_ROWS = re.compile(r"(\|.*)(\n\|[-:| ]+$)?", re.MULTILINE)


async def transcribe(tile: Image, *, models: Sequence[str], ask: Ask) -> PartResult[str]:
    """The text in one tile.

    The request has nothing of the page, so a picture on many pages is paid for once.
    """

    def prompt_for(model: str, _: tuple[str, ...]) -> Prompt:
        bound = _MOST_TOKENS + THINKING_TOKENS
        return Prompt(model, instruction("transcribe"), "", bound, estimate=_ESTIMATE, image=tile)

    return await ask_in_turn(models, ask, prompt_for, lambda reply, _: _as_text(reply.text), fallback="")


def join_tiles(texts: Sequence[str]) -> str:
    """Joins the tiles' texts. A table that goes on in the next tile, with as many columns, becomes one."""
    whole = ""
    for text in filter(None, texts):
        header, rows = _TABLE_HEADER.search(whole + "\n"), _TABLE_ROWS.match(text)
        if header and rows and header[1].partition("\n")[0].count("|") == rows[1].count("|"):
            # The model was told to write a header, and so may have made one of the first row.
            first = "" if header[1].startswith(rows[1]) or not rows[1].strip("| ") else f"\n{rows[1]}"
            whole += first + text[rows.end() :]
        else:
            whole += f"\n\n{text}" if whole else text
    return whole


def _as_text(reply: str) -> str:
    """The reply as inert text, so that nothing in a picture becomes a heading, code, a link or an image."""
    text = _FENCE_OR_HASHES.sub("", reply.replace("\r\n", "\n")).strip()
    return "" if _NO_TEXT.fullmatch(text) else escape_markup(without_addresses(text)).strip()
