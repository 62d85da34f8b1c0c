"""What a model is shown of a page when it reads fields.

A long page is cut down to its opening and the blocks that mention a field. That bounds the cost, and an edit
elsewhere leaves the request as it was, so that it is not paid for again.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ingest.config.schema import FieldConfig
from ingest.core.text import Extracted
from ingest.restructure.grounding.facts import facts_of
from ingest.restructure.grounding.words import words_of

_WHOLE_PAGE = 4000
_LONGEST_BLOCK = 1000
_OPENING_BLOCKS = 3
_BLOCKS_PER_FIELD = 4
_MOST_BLOCKS = 16
_MONEY = frozenset(words_of("price cost fee msrp 价格 售价 费用"))
_PIECE = re.compile(
    rf".{{1,{_LONGEST_BLOCK}}}(?:\n|\Z)|.{{1,{_LONGEST_BLOCK}}}[\s。]|.{{1,{_LONGEST_BLOCK}}}", re.S
)


def excerpt(page: Extracted, fields: Mapping[str, FieldConfig]) -> str:
    text = page.passage.markdown
    if len(text) > _WHOLE_PAGE:
        text = "\n\n".join(filter(None, (_relevant(page.markdown, fields), page.head_facts[:_LONGEST_BLOCK])))
    title = f"# {page.title}\n"
    return text if text.startswith(title) else f"{title}\n{text}"


def _relevant(markdown: str, fields: Mapping[str, FieldConfig]) -> str:
    blocks = list(_blocks(markdown))
    terms = [terms_in(block) for block in blocks]
    rankings = [ranked(terms, _terms_for(name, spec)) for name, spec in fields.items()]
    # Each field's best block comes before any field's second best.
    by_rank = [
        ranking[rank] for rank in range(_BLOCKS_PER_FIELD) for ranking in rankings if rank < len(ranking)
    ]
    chosen = list(dict.fromkeys([*range(min(_OPENING_BLOCKS, len(blocks))), *by_rank]))[:_MOST_BLOCKS]
    return "\n\n".join(blocks[index] for index in sorted(chosen))


def _blocks(markdown: str) -> Iterator[str]:
    """Paragraphs of bounded size. Each keeps the heading just before it, and a table's rows their header."""
    heading = ""
    for paragraph in filter(None, map(str.strip, markdown.split("\n\n"))):
        if paragraph.startswith("#") and "\n" not in paragraph:
            heading = paragraph[:_LONGEST_BLOCK] + "\n\n"
            continue
        header = paragraph.partition("\n")[0][:_LONGEST_BLOCK] + "\n" if paragraph.startswith("|") else ""
        for piece in _PIECE.finditer(paragraph):
            yield (header if piece.start() else heading) + piece[0].strip()
        heading = ""


def terms_in(block: str) -> set[str]:
    kinds = {"<money>" if fact.is_money else f"<{fact.kind}>" for fact in facts_of(block) if fact.firm}
    return {*words_of(block), *kinds}


def _terms_for(name: str, spec: FieldConfig) -> set[str]:
    words = set(words_of(" ".join([name.replace("_", " "), spec.description, *spec.values])))
    return words | {"<money>" if words & _MONEY else f"<{spec.type}>"}


def ranked(blocks: Sequence[set[str]], terms: set[str]) -> list[int]:
    """The blocks that have any of the terms, those with the rarest first."""
    shared = [sorted(block & terms) for block in blocks]
    spread = Counter(term for found in shared for term in found)
    scores = {index: sum(1 / spread[term] for term in found) for index, found in enumerate(shared) if found}
    return sorted(scores, key=lambda index: -scores[index])
