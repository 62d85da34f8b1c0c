"""An answer in each channel's markup. What a page or a user wrote stays text."""

import html
import re
from urllib.parse import quote

from ingest.server.chat.conversation import Answer, Excerpt

_INLINE = re.compile(r"[\\`*\[\]<>~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_BLOCK_START = re.compile(r"^(?=[#+=|:-])|^\d+(?=[.)](?: |$))")


def as_markdown(answer: Answer) -> str:
    return "\n\n".join([*map(_escaped, answer.lines), *map(_quoted, answer.excerpts)])


def as_slack_text(answer: Answer) -> str:
    """For a message with `mrkdwn` off, since Slack has no way to escape its `*` and `_`."""
    excerpts = ("\n".join(filter(None, (each.title, each.url, each.text))) for each in answer.excerpts)
    return html.escape("\n\n".join(["\n".join(answer.lines), *excerpts]), quote=False)


def _quoted(excerpt: Excerpt) -> str:
    source = _escaped(excerpt.title)
    if excerpt.url:
        source = f"[{source}]({quote(excerpt.url, safe=':/?#@!$&+,;=%')})"
    lines = (f"> {_escaped(line)}" for line in excerpt.text.splitlines() if line.strip())
    return f"{source}\n\n" + "  \n".join(lines)


def _escaped(line: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", line.strip()))
