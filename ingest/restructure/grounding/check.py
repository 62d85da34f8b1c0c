"""Runs every check on one rewrite."""

from collections.abc import Sequence

from ingest.restructure.grounding.facts import facts_of
from ingest.restructure.grounding.faults import Fault, quote


def check_rewrite(
    source: str, reply: str, *, context: Sequence[str] = (), product: str = "", translated: bool = False
) -> list[Fault]:
    """What is wrong with a rewrite. The title and heading path (`context`) and the product count as source."""
    given, said = facts_of(source), facts_of(reply)
    known = {f.value for f in (*given, *facts_of("\n".join([*context, product])))}
    kept = {f.value for f in said}
    return [Fault("invented", quote(f.text), f.text) for f in said if f.firm and f.value not in known] + [
        Fault("dropped", quote(f.text), f.text) for f in given if f.firm and f.value not in kept
    ]
