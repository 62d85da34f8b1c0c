"""The YAML between two `---` lines at the top of a note."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from ingest.config.files import without_odd_spaces
from ingest.core.errors import PermanentError

_BLOCK = re.compile(r"\s*---+[ \t]*\n((?:.*\n)*?)(?:---+|\.\.\.)[ \t]*(?:\n|\Z)")
_OPENS_WITH_A_KEY = re.compile(r"\s*---+\s*\n\s*[\w-]+ *[:：=]")
_OUR_KEY = re.compile(r"^\s*(?:url|replaces) *[:：=]", re.IGNORECASE | re.MULTILINE)
_LONGEST = 20_000
_FORM = "Write one `key: value` on each line, between two lines of `---`, and quote a value that has a colon."


class FrontMatter(NamedTuple):
    title: str = ""
    url: str = ""
    replaces: str = ""


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """And the text after it. Other tools' keys are ignored, and so is a rule that merely opens the text."""
    block = _BLOCK.match(text[:_LONGEST])
    if not (_OPENS_WITH_A_KEY.match(text[:_LONGEST]) or (block and _OUR_KEY.search(block[1]))):
        return FrontMatter(), text
    if block is None:
        raise PermanentError(f"Its front matter has no end. {_FORM}")
    try:
        keys = YAML(typ="base", pure=True).load(without_odd_spaces(block[1]))  # `base` leaves values as text
    except (YAMLError, RecursionError):
        keys = None
    if not isinstance(keys, dict):
        raise PermanentError(f"Its front matter is not valid YAML. {_FORM}")

    values = {}
    for key, value in keys.items():
        if (name := str(key).lower()) in FrontMatter._fields:
            if not isinstance(value, str) or (name == "replaces" and not value.strip()):
                raise PermanentError(f"`{name}` in its front matter must have one value. {_FORM}")
            values[name] = value.strip()
        elif get_close_matches(name, ["replaces"], cutoff=0.8):  # or the wrong page would silently stay
            raise PermanentError(f"Its front matter has `{key}`. Did you mean `replaces`?")
    return FrontMatter(**values), text[block.end() :]
