"""Runs every check on one rewrite. No model takes part, so nothing that a page says can affect the result."""

from collections.abc import Sequence

from ingest.restructure.grounding.content import (
    changed_code,
    dropped_content,
    invented_content,
    repetition,
    truncation,
)
from ingest.restructure.grounding.document import Fault, ParsedText
from ingest.restructure.grounding.negation import reversed_claims
from ingest.restructure.grounding.qualifiers import changed_qualifiers
from ingest.restructure.grounding.values import (
    dropped_values,
    invented_values,
    moved_values,
    recombined_values,
)


def check_rewrite(
    source: str, reply: str, *, context: Sequence[str] = (), product: str = "", translated: bool = False
) -> list[Fault]:
    """What is wrong with a rewrite, the gravest first.

    The title and heading path (`context`) and the product count as source. Of a translation only the facts
    are compared.
    """
    if reply.strip() == source.strip():
        return []
    given, said = ParsedText(source, (*context, product)), ParsedText(reply)
    faults = [
        *invented_values(given, said),
        *recombined_values(given, said),
        *truncation(given, said, translated=translated),
        *moved_values(given, said, translated=translated),
        *changed_qualifiers(given, said, translated=translated),
        *dropped_values(given, said),
        *repetition(given, said),
    ]
    if not translated:
        for check in (reversed_claims, invented_content, changed_code, dropped_content):
            faults += check(given, said)
    return list(dict.fromkeys(faults))
