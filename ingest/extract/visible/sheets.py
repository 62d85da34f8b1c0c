"""Reads the plainest rules of the style sheets that a page holds itself, such as `.old { display: none }`."""

import re

_RULE = re.compile(r"display\s*:\s*none|text-decoration(?:-line)?\s*:[^;}]{0,40}line-through")
_SIMPLE = re.compile(r"[.#][A-Za-z_][\w-]*")
_NAME_END = re.compile(r"(?![\w-])")
_MOST_RULES = 200


def styled_by(sheet: str) -> tuple[list[str], list[str]]:
    """The classes and ids that it hides, and those that it strikes out, whatever the screen."""
    hidden: list[str] = []
    struck: list[str] = []
    depth = counted = 0
    for rule, _ in zip(_RULE.finditer(sheet), range(_MOST_RULES), strict=False):
        depth += sheet.count("{", counted, rule.start()) - sheet.count("}", counted, rule.start())
        counted = rule.start()
        if depth == 1:  # and so in no media query
            opening = sheet.rfind("{", 0, counted)
            selectors = sheet[sheet.rfind("}", 0, opening) + 1 : opening].rpartition("*/")[2].split(",")
            names = filter(_SIMPLE.fullmatch, map(str.strip, selectors))
            if rule[0].startswith("display"):
                hidden += (name for name in names if _is_named_once(name, sheet))
            else:
                struck += names
    return hidden, struck


def _is_named_once(name: str, sheet: str) -> bool:
    """Another rule for it, such as `.panel.open`, may show it."""
    return sheet.count(name) == 1 or sum(bool(_NAME_END.match(rest)) for rest in sheet.split(name)[1:]) == 1
