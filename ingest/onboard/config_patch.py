"""A change to a site file's `extract`, as a diff that leaves all else as it was typed."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from ingest.onboard.draft_file import flow

_VARIABLE = re.compile(r"\$\{[^{}\n]*\}")


def amendment(path: Path, keys: Mapping[str, object]) -> str:
    """With no lines of context, which might hold a secret. Empty if the selector is not set in this file."""
    try:
        before = path.read_bytes().decode()
        masked = _VARIABLE.sub(lambda match: "x" * len(match[0]), before)  # its braces are not YAML's
        root = YAML(typ="safe", pure=True).compose(masked)
    except (OSError, UnicodeDecodeError, YAMLError):
        return ""
    _, section = _entries(root).get("extract", (None, None))
    if not isinstance(section, MappingNode) or "selector" not in _entries(section):
        return ""
    after = before
    for start, end, text in sorted((_edit(before, section, *item) for item in keys.items()), reverse=True):
        after = after[:start] + text + after[end:]
    old, new = (re.findall(r".*\n|.+", text) for text in (before, after))
    lines = difflib.unified_diff(old, new, str(path), str(path), n=0)
    return "".join(line if line[-1] == "\n" else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _edit(source: str, section: MappingNode, name: str, value: object) -> tuple[int, int, str]:
    """The span to replace, and its new text."""
    entries = _entries(section)
    if name in entries:
        key, node = entries[name]
        # A block's own end lies past the comments that follow it.
        last = node.value[-1] if isinstance(node, SequenceNode) and not node.flow_style else node
        return key.end_mark.index, len(source[: last.end_mark.index].rstrip()), f": {flow(value)}"
    key, node = entries["selector"]
    end = len(source[: node.end_mark.index].rstrip())
    if section.flow_style:
        return end, end, f", {name}: {flow(value)}"
    end += len(re.split(r"[\r\n]", source[end:], maxsplit=1)[0])
    newline = "\r\n" if "\r\n" in source else "\n"
    return end, end, f"{newline}{' ' * key.start_mark.column}{name}: {flow(value)}"


def _entries(node: Node | None) -> dict[str, tuple[Node, Node]]:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return {str(key.value): (key, value) for key, value in pairs}
