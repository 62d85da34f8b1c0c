"""A consent wall or an age gate that is sent in place of the page, and not merely above it."""

from collections.abc import Sequence

from ingest.core.text import Verdict
from ingest.extract.dom import text_of
from ingest.extract.verdicts.contents import Contents, ShownLine, read_contents, size_of
from ingest.extract.verdicts.notices import COPYRIGHT, EXPLAINS, GATES, POLICY, Gate, bare, folded

# In bytes of UTF-8.
_A_LABEL = 25
_A_FEW_SENTENCES = 200
_A_FEW_LINKS = _A_FOOTER = 300


def gate_verdict(page: Contents, titles: Sequence[str]) -> Verdict | None:
    """`titles` are the parts of the page's title, in lower case."""
    lines, controls = list(page.lines), list(page.controls)
    is_bare = not page.has_media and all(line.is_control or line.is_heading for line in lines)
    if is_bare and not page.has_form and size_of(lines) <= _A_FEW_LINKS:
        for overlay in page.overlays:
            # A consent tool's list of vendors may be too long for `read_contents`.
            inner = read_contents(overlay) or Contents(
                [ShownLine(" ".join(text_of(overlay).split()), "div", in_main=False, is_control=False)],
                [text_of(button) for button in overlay.iter("button")],
            )
            lines, controls = lines + inner.lines, controls + inner.controls
    top = [line for line in lines if line.tag == "h1"] or [line for line in lines if line.is_heading][:1]
    headings = [bare(line.text) for line in top]
    if any(POLICY.search(name) or EXPLAINS.match(name) for name in (*titles[:1], *headings)):
        return None
    for gate in GATES:
        is_named = any(map(gate.headline.fullmatch, [*titles, *headings[: len(headings) == 1]]))
        if _is_all_there_is(gate, lines, is_named) and _asks_for_an_answer(gate, lines, controls):
            return gate.verdict
    return None


def _asks_for_an_answer(gate: Gate, lines: Sequence[ShownLine], controls: Sequence[str]) -> bool:
    text = folded(" ".join(line.text for line in lines))
    has_button = any(gate.button.fullmatch(bare(label)) for label in controls)
    return bool(gate.demand.search(text) or (has_button and gate.sentence.search(text)))


def _is_all_there_is(gate: Gate, lines: Sequence[ShownLine], is_named: bool) -> bool:
    others = [
        line
        for line in lines
        if not (gate.topic.search(line.text.lower()) or COPYRIGHT.search(line.text) or line.is_heading)
    ]
    is_in_main = any(line.in_main and gate.topic.search(line.text.lower()) for line in lines)
    if is_in_main and size_of([line for line in others if not line.in_main]) <= _A_FOOTER:
        others = [line for line in others if line.in_main]
    prose = [line for line in others if not line.is_control]
    if is_named:
        return size_of(prose) <= _A_FEW_SENTENCES
    if any(line.may_be_a_fact or (line.in_main and not is_in_main) for line in others):
        return False
    return size_of(prose) <= _A_LABEL and size_of(others) <= _A_FEW_LINKS
