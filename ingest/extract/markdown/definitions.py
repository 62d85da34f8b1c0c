"""Binds each term of a `dl` or `details` to the blocks that explain it."""

from ingest.extract.markdown.blocks import Definition, RenderedBlock

_LONGEST_PAIR = 120


def group_definitions(blocks: list[RenderedBlock], depth: int) -> list[RenderedBlock]:
    """`blocks` are those of one list, which lies inside `depth` containers."""
    groups: list[list[RenderedBlock]] = [[]]
    for block in blocks:
        if _is_free_term(block, depth) and not (groups[-1] and _is_free_term(groups[-1][-1], depth)):
            groups.append([])
        groups[-1].append(block)
    grouped = groups[0]
    for group in groups[1:]:
        grouped += [_pair(*group)] if _is_pair(group) else _define(group, depth)
    return grouped


def _is_free_term(block: RenderedBlock, depth: int) -> bool:
    """The terms of an inner list have been bound already."""
    return block.kind == "term" and len(block.containers) == depth


def _is_pair(group: list[RenderedBlock]) -> bool:
    """A line of a specification sheet, such as `Weight: 2 kg`."""
    if len(group) != 2:
        return False
    term, value = group
    return (
        term.element.tag == "dt"
        and not term.anchor
        and not term.text.endswith(("?", "？"))
        and value.kind == "paragraph"
        and value.containers == term.containers
        and "\n" not in value.text
        and len(term.text) + len(value.text) <= _LONGEST_PAIR
    )


def _pair(term: RenderedBlock, value: RenderedBlock) -> RenderedBlock:
    text = f"{term.text.rstrip(':： ')}: {value.text}"
    return RenderedBlock("paragraph", text, value.element, value.containers, term.linked + value.linked)


def _define(group: list[RenderedBlock], depth: int) -> list[RenderedBlock]:
    """Several terms may share one definition. The first names it."""
    anchor = next((block.anchor for block in group if block.anchor and _is_free_term(block, depth)), "")
    definition = Definition(group[0].text, anchor)
    for block in group:
        block.containers = (*block.containers[:depth], definition, *block.containers[depth:])
    return group
