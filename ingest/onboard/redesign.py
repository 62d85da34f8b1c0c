"""A new selector for a site whose own has stopped matching, from each page's last good text."""

import difflib
import re
from collections.abc import Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from ingest.app.doctor import Check
from ingest.app.sampling import Sample, Sampler, last_good_texts
from ingest.config.site import Site
from ingest.core.text import Extracted
from ingest.core.wording import several
from ingest.extract.page import ExtractOptions
from ingest.onboard.body_selector import choose_selector
from ingest.onboard.draft import flow
from ingest.onboard.labelling import label_by_old_text, share_kept

_SAMPLE = 8
_RECOGNISABLE = 0.5
_VARIABLE = re.compile(r"\$\{[^{}\n]*\}")


@dataclass(frozen=True, slots=True)
class SelectorCheck(Check):
    selector: str | None = None
    """The selector that is proposed, if any."""
    diff: str = ""


async def check_selector(site: Site) -> SelectorCheck | None:
    """Tries the site's selector on indexed pages, and proposes another if it no longer matches.

    Returns None if there is no selector, or no indexed page can be read today.
    """
    config = site.config.extract
    old = last_good_texts(site, _SAMPLE) if config.selector else {}
    if not old:
        return None
    async with aclosing(Sampler(site)) as sampler:
        samples = [page for page in await sampler.read(list(old)) if page.is_html and not page.problem]
    if not samples:
        return None
    broken = [sample for sample in samples if not sample.extract(ExtractOptions(config)).selector_matched]
    tried = several(len(samples), "indexed page")
    found = f"{config.selector} matches on {len(samples) - len(broken)} of {tried} tried."
    if not broken:
        return SelectorCheck("selector", "ok", found)
    # A page on which it never matched, such as a home page, is no sign of a redesign.
    is_redesign = len(broken) == len(samples) or any(old[s.address].selector_matched for s in broken)
    result: Literal["ok", "failed"] = "failed" if is_redesign else "ok"
    keys = _proposal(site, samples, broken, old)
    proposed = ExtractOptions(config.model_copy(update=keys))
    kept = fmean(share_kept(old[page.address].markdown, page.extract(proposed).markdown) for page in broken)
    if not keys or kept < _RECOGNISABLE:
        advice = "No stable selector fits the rest, so their body is found automatically."
        return SelectorCheck("selector", result, f"{found} {advice}")
    settings = ", ".join(f"`{key}: {flow(value)}`" for key, value in keys.items())
    detail = f"{found} Under `extract`, set {settings}. That finds {kept:.0%} of the text that was lost."
    diff = config_patch(site.path, keys) if site.path else ""
    return SelectorCheck("selector", result, detail, str(keys["selector"]), site.scrub(diff))


def _proposal(
    site: Site, samples: Sequence[Sample], broken: Sequence[Sample], old: Mapping[str, Extracted]
) -> dict[str, object]:
    """The keys of `extract` to change. The old selector stays beside the new while any page needs it."""
    config = site.config.extract
    responses, texts = [s.response for s in broken], [old[s.address].markdown for s in broken]
    choice = choose_selector(label_by_old_text(responses, texts, config.drop), coverage=0.5)
    if choice is None:
        return {}
    selector = choice.selector if len(broken) == len(samples) else f"{config.selector}, {choice.selector}"
    keys: dict[str, object] = {"selector": selector}
    if choice.drop:
        keys["drop"] = [*config.drop, *choice.drop]
    before, after = ExtractOptions(config), ExtractOptions(config.model_copy(update=keys))
    matching = [sample for sample in samples if sample not in broken]
    return keys if all(s.extract(before).markdown == s.extract(after).markdown for s in matching) else {}


def config_patch(path: Path, keys: Mapping[str, object]) -> str:
    """A diff of `extract` that leaves all else as it was typed. Empty if this file does not set the selector.

    It has no lines of context, which might hold a secret.
    """
    try:
        before = path.read_bytes().decode()
        masked = _VARIABLE.sub(lambda match: "x" * len(match[0]), before)  # YAML would misread ${...}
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
