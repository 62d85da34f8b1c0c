"""`mode: rewrite`: a model writes a part anew, and its reply is checked against the part."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ingest.config.schema import RestructureConfig
from ingest.core.markdown import Line, read_headings, read_lines
from ingest.core.prompts import Ask, Prompt, Reply, estimate_tokens
from ingest.core.text import AnchorSpan, PartResult, Passage, Picture, Refusal
from ingest.restructure.cascade import ask_in_turn, is_well_structured
from ingest.restructure.grounding.check import check_rewrite
from ingest.restructure.grounding.words import name_of, words_of
from ingest.restructure.instructions import THINKING_TOKENS, instruction, with_correction

_GROWTH = 3
"""A table turned into sentences, with an FAQ, takes up to this many times the tokens."""
_MOST_REASONS = 20

_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_WHOLE_FENCE = re.compile(r"(`{3,}|~{3,})(?:markdown|md|text)?[ \t]*\n(.*)\n\1", re.DOTALL | re.IGNORECASE)
_PREAMBLE = re.compile(
    r"(?:(?:sure|certainly|of course|okay|ok|absolutely)[,.!]|(?:here|below)(?: is|['’]s| are)\b"
    r"|I(?: have|['’]ve) re|好的|当然|以下是|下面是).{0,200}",
    re.IGNORECASE,
)
_ABOUT_THE_TASK = re.compile(
    r"rewrit|restructur|reorgani|version|markdown|text|content|page|[!！]$|改写|重写|整理|重组|内容",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:let me know|I hope|hope this|would you like me|feel free to ask"
    r"|希望(?:这|以上|对)|如需(?:我|进一步)).{0,200}",
    re.IGNORECASE,
)


async def rewrite_part(
    part: Passage, *, title: str, product: str, config: RestructureConfig, ask: Ask
) -> PartResult[Passage]:
    """The first rewrite that is true to the part, or else the part itself with the refused replies."""
    optional = config.when == "needed" and not config.language
    if not part.markdown.strip() or (optional and is_well_structured(part)):
        return PartResult(part)

    system = _system(config.prompt, config.language)
    user = _user_turn(part, _outer_headings(part, title))
    bound = _GROWTH * estimate_tokens(user) + THINKING_TOKENS

    def prompt_for(model: str, faults: tuple[str, ...]) -> Prompt:
        return Prompt(model, with_correction(system, faults), user, bound)

    examine = partial(_examine, part=part, title=title, product=product, translated=bool(config.language))
    return await ask_in_turn(config.models, ask, prompt_for, examine, fallback=part)


def _system(own_prompt: str | None, language: str | None) -> str:
    wish = (
        f"Translate it all into this language: {language}." if language else "Write in the page's language."
    )
    return f"{own_prompt or instruction('rewrite')}\n\n{wish}"


def _examine(
    reply: Reply, prompt: Prompt, *, part: Passage, title: str, product: str, translated: bool
) -> Passage | Refusal:
    text = _unwrap(reply.text, prompt.user)
    faults = check_rewrite(
        part.markdown, text, context=(title, *part.path), product=product, translated=translated
    )
    if not faults:
        return _relocate(part, _without_outer_headings(text, _outer_headings(part, title)))
    faults = faults[:_MOST_REASONS]
    values = dict.fromkeys(fault.value for fault in faults if fault.value)
    return Refusal(prompt.model, reply.text, tuple(fault.reason for fault in faults), tuple(values))


def _outer_headings(part: Passage, title: str) -> list[str]:
    """The title and heading path to put before a part, less a title that the part opens with."""
    first = next(read_lines(part.markdown))
    has_title = not part.path and first.level > 0 and name_of(first.text) == name_of(title)
    path = [heading for heading in part.path if name_of(heading) != name_of(title)]
    return path if has_title or not title.strip() else [title, *path]


def _user_turn(part: Passage, outer: Sequence[str]) -> str:
    headings = (f"{'#' * min(level, 6)} {' '.join(text.split())}" for level, text in enumerate(outer, 1))
    return "\n\n".join([*headings, part.markdown])


def _unwrap(reply: str, source: str) -> str:
    """The rewrite itself, without a local model's thoughts, remarks to the user or a fence around it all."""
    lines = _THOUGHTS.sub("", reply.replace("\r\n", "\n")).strip().split("\n")
    known = name_of(source)
    if _PREAMBLE.fullmatch(lines[0]) and _ABOUT_THE_TASK.search(lines[0]) and name_of(lines[0]) not in known:
        lines = lines[1:]
    if lines and _SIGN_OFF.fullmatch(lines[-1]) and name_of(lines[-1]) not in known:
        lines = lines[:-1]
    text = "\n".join(lines).strip().removeprefix("---\n").removesuffix("\n---").strip()
    fenced = _WHOLE_FENCE.fullmatch(text)
    return fenced[2].strip() if fenced and not source.startswith(fenced[1]) else text


def _without_outer_headings(markdown: str, outer: Sequence[str]) -> str:
    """Takes off the headings that `_user_turn` added, since the passage's path already has them."""
    awaited = [name_of(text) for text in outer]
    for line in read_lines(markdown):
        if line.level and name_of(line.text) in awaited:
            del awaited[: awaited.index(name_of(line.text)) + 1]
        elif line.text.strip():
            return markdown[line.start :]
    return markdown


def _relocate(part: Passage, markdown: str) -> Passage:
    """The part with this text. Its anchors and definitions move along, so that a hit links to its section."""
    if markdown == part.markdown:
        return part
    spans = [*_headings(part, markdown), *_definitions(part, markdown)] if part.anchor_spans else []
    spans.sort(key=lambda span: (span.start, -span.end))
    pictures = tuple(_pictures(part, markdown)) if part.pictures else ()
    return replace(part, markdown=markdown, anchor_spans=tuple(spans), pictures=pictures)


def _pictures(part: Passage, markdown: str) -> Iterator[Picture]:
    """Moves each picture to its alt text in the rewrite, or to the line most like its old one."""
    lines = [(line, set(words_of(line.text))) for line in read_lines(markdown) if line.text]
    sources = list(read_lines(part.markdown))
    for picture in part.pictures:
        is_written = part.markdown.startswith(picture.as_text, picture.at)
        if is_written and picture.as_text in markdown:
            yield replace(picture, at=markdown.index(picture.as_text))
            continue
        words = set(words_of(next((s.text for s in sources if picture.at < s.end), "")))
        expected = picture.at * len(markdown) / len(part.markdown)
        scores = [(len(words & own) / (len(words | own) or 1), -abs(x.start - expected)) for x, own in lines]
        line, _ = lines[scores.index(max(scores))]
        yield replace(picture, at=line.start if picture.leads else line.end - 1)


def _headings(part: Passage, markdown: str) -> Iterator[AnchorSpan]:
    """Gives each heading the anchor of the source's heading of that name, or of the section it came from."""
    spans = [span for span in part.anchor_spans if span.anchor]
    starts = [0, *(span.start for span in spans), len(part.markdown)]
    anchors = [part.anchor, *(span.anchor for span in spans)]
    names = ["", *(_name_of_span(part, span) for span in spans)]
    sections = [set(words_of(part.markdown[start:end])) for start, end in pairwise(starts)]
    spread = Counter(word for section in sections for word in section)

    headings = list(read_headings(markdown))
    for heading, end in zip(headings, [*(h.start for h in headings[1:]), len(markdown)], strict=False):
        words = set(words_of(markdown[heading.start : end]))
        same_name = [i for i, name in enumerate(names) if name == name_of(heading.text)]
        candidates = same_name or range(len(sections))
        origin = max(candidates, key=lambda i: sum(1 / spread[w] for w in sorted(words & sections[i])))
        if anchors[origin]:
            yield AnchorSpan(heading.start, heading.end, anchors[origin])


def _name_of_span(part: Passage, span: AnchorSpan) -> str:
    return name_of(span.term or part.markdown[span.start : span.end])


def _definitions(part: Passage, markdown: str) -> Iterator[AnchorSpan]:
    """The spans of the defined terms that still have a line of their own in the rewrite.

    Each ends at the next heading, or at the next term that is not nested in it.
    """
    lines = list(read_lines(markdown))
    found = list(_term_lines(part, lines))
    for index, (span, line) in enumerate(found):
        ends = [later.start for other, later in found[index + 1 :] if other.start >= span.end]
        ends += [later.start for later in lines if later.level and later.start > line.start]
        end = len(markdown[: min(ends, default=len(markdown))].rstrip())
        yield replace(span, start=line.start, end=end)


def _term_lines(part: Passage, lines: Sequence[Line]) -> Iterator[tuple[AnchorSpan, Line]]:
    waiting = [(_name_of_span(part, span), span) for span in part.anchor_spans if span.term]
    for line in lines:
        name = "" if line.level else name_of(line.text)
        if name and (entry := next((entry for entry in waiting if entry[0] == name), None)):
            waiting.remove(entry)
            yield entry[1], line
