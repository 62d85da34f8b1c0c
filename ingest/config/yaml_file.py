"""Reads a YAML file into a ConfigDocument.

Scalars stay text and the schema gives them their types, so `name: 007` and `language: no` mean what they say.
Only `extra_body`, which has no schema, takes its numbers and booleans from YAML.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from ingest.config.document import ConfigDocument, Key, Location, dotted
from ingest.config.files import read_text, require_unicode, without_odd_spaces
from ingest.core.errors import ConfigError

_MAX_VALUES = 100_000
_MAX_DEPTH = 12
_SELECTOR_KEYS = frozenset({"selector", "drop", "wait_for", "click"})
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_HINTS = (
    (r"^ *\t|:\t", "YAML does not allow tabs here. Use spaces"),
    (r"^[\s-]*\w+：", "The colon is a full-width one. Type `: ` instead"),
    (r"^\s*\w+\s*=", "Write `key: value`, not `key = value`"),
    (r"^\s*\w+:[^\s/]|^\s*\w+:(?!//)/", "Put a space after the colon"),
    (r"(?:[:,-]\s+|\[)[*@%`#]", "Put a value that starts with *, # or @ in quotes"),
    (r'"[^"]*\\', "Put a value that has backslashes in 'single quotes'"),
    (r"^[^\[{]*:\s.*:\s", "Put a value that has a colon in quotes"),
)
# The parser would refuse the braces of `[${NAME}]`, so private-use characters stand in for them.
_VARIABLE = re.compile(r"\$\{(\w+(?::-[^{}\n]*)?)\}")
_REVEAL = str.maketrans("\uf700\uf701", "{}")


def read_yaml(path: Path) -> ConfigDocument:
    text = _without_fence(without_odd_spaces(read_text(path)))
    if control := _CONTROL.search(text):
        location = Location(path, text.count("\n", 0, control.start()) + 1)
        raise ConfigError(f"{location}: there is a control character. Save the file as plain text")
    reader = _NodeReader(path, text.split("\n"))
    parser = YAML(typ="safe", pure=True)
    parser.composer.warn_double_anchors = False  # the warning would print lines of the file
    try:
        hidden = _VARIABLE.sub("$\uf700\\1\uf701", text)
        roots = [root for root in parser.compose_all(hidden) if not _is_null(root)]
    except MarkedYAMLError as error:
        marks = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
        raise reader.syntax_error(marks) from None
    except RecursionError:
        raise ConfigError(f"{path} is nested too deeply to be a site file") from None
    if len(roots) > 1:
        raise reader.error(roots[1], "a second document starts here. Give each site its own file")
    if roots and not isinstance(roots[0], MappingNode):
        raise reader.syntax_error([roots[0].start_mark.line])
    return ConfigDocument(reader.value(roots[0], ()) if roots else {}, reader.locations)


def _without_fence(text: str) -> str:
    """Copied from a chat, the file is still inside its code fence. Blank lines keep the numbering."""
    fenced = re.fullmatch(r"(\n*)```\w*(\n.*\n)```\n*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text


def _is_unquoted(node: Node) -> bool:
    return not getattr(node, "style", None)


def _is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and str(node.tag).endswith(":null")


class _NodeReader:
    def __init__(self, path: Path, lines: list[str]) -> None:
        self._path, self._lines = path, lines
        self.locations: dict[Key, Location] = {(): Location(path)}

    def value(self, node: Node, key: Key) -> Any:
        if len(key) > _MAX_DEPTH or len(self.locations) > _MAX_VALUES:
            raise self.error(
                node, "this is too deep or too large for a site file. Does an alias hold itself?"
            )
        if isinstance(node, MappingNode):
            return self._mapping(node, key)
        if isinstance(node, SequenceNode):
            self.locations |= {(*key, index): self._location(item) for index, item in enumerate(node.value)}
            return [self.value(item, (*key, index)) for index, item in enumerate(node.value)]
        if key[:2] == ("restructure", "extra_body") and str(node.tag).endswith((":bool", ":int", ":float")):
            with suppress(ValueError):  # such as 007, which stays text
                return json.loads(node.value.lower())
        self._refuse_lost_selector(node, key)
        return None if _is_null(node) else self._text(node)

    def error(self, node: Node, problem: str) -> ConfigError:
        return ConfigError(f"{self._location(node)}: {problem}")

    def syntax_error(self, suspects: list[int]) -> ConfigError:
        """The parser's own words can quote a secret, and rarely name the mistake."""
        suspects = [min(line, len(self._lines) - 1) for line in suspects]
        for line in (*suspects, max(suspects[0] - 1, 0)):
            for pattern, hint in _HINTS:
                if re.search(pattern, self._lines[line]) and not self._lines[line].lstrip().startswith("#"):
                    return ConfigError(f"{Location(self._path, line + 1)}: this is not valid YAML. {hint}")
        start = f" from line {suspects[-1] + 1} on" if suspects[-1] != suspects[0] else ""
        return ConfigError(
            f"{Location(self._path, suspects[0] + 1)}: this is not YAML of the form `key: value`. "
            f"Check the indentation, quotes and brackets{start}"
        )

    def _mapping(self, node: MappingNode, key: Key) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for name_node, value_node in node.value:
            if not isinstance(name_node, ScalarNode):
                raise self.error(name_node, "a key must be a plain word. Put a value with braces in quotes")
            name = self._text(name_node)
            if name == "<<":
                merged = self._merged(value_node, key) | merged
                continue
            if name in own:
                first = self.locations[*key, name].line
                raise self.error(
                    name_node, f"`{dotted((*key, name))}` is repeated from line {first}. Keep one"
                )
            self.locations[*key, name] = self._location(name_node)
            own[name] = self.value(value_node, (*key, name))
        return merged | own

    def _merged(self, node: Node, key: Key) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for source in node.value if isinstance(node, SequenceNode) else [node]:
            if not isinstance(source, MappingNode):
                raise self.error(source, "`<<` takes the alias of a mapping, like `<<: *shared`")
            merged = self.value(source, (*key, "<<")) | merged
        return merged

    def _text(self, node: Node) -> str:
        text = require_unicode(node.value.translate(_REVEAL), str(self._location(node)))
        if _is_unquoted(node) and re.fullmatch(r"[“”].*[“”]|[‘’].*[‘’]", text):
            return text[1:-1]
        # JSON spells a character beyond the basic plane as two escapes.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _refuse_lost_selector(self, node: Node, key: Key) -> None:
        """Unquoted, `#main` is a comment, and the site would silently run without its selector."""
        if not _is_unquoted(node) or not _SELECTOR_KEYS.intersection(key[-2:]):
            return
        line = (self.locations[key].line or 1) - 1
        if re.search(r"\s#[^\s#]", re.split(r"\s#\s", self._lines[line])[0]):
            raise ConfigError(
                f"{self.locations[key]}: `{dotted(key)}` is cut off, because # starts a comment. "
                'Put the selector in quotes, like "#main"'
            )

    def _location(self, node: Node) -> Location:
        return Location(self._path, node.start_mark.line + 1)
