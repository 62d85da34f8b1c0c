"""Decides which model handles one part of a page: none, the small one, or the large one after that."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from ingest.core.errors import ModelUnavailableError
from ingest.core.markdown import read_headings
from ingest.core.prompts import Ask, Prompt, Reply
from ingest.core.text import PartResult, Passage, Refusal
from ingest.restructure.instructions import THINKING_TOKENS

T = TypeVar("T")
_LONGEST_TIDY_SECTION = 1200


def is_well_structured(part: Passage) -> bool:
    """Whether all of the text is under a heading, in sections about the size of a chunk."""
    starts = [heading.start for heading in read_headings(part.markdown)]
    sizes = [end - start for start, end in pairwise([0, *starts, len(part.markdown)])]
    return bool(starts or part.path) and max(sizes) <= _LONGEST_TIDY_SECTION


async def ask_in_turn(
    models: Sequence[str],
    ask: Ask,
    prompt_for: Callable[[str, tuple[str, ...]], Prompt],
    examine: Callable[[Reply, Prompt], T | Refusal],
    *,
    fallback: T,
) -> PartResult[T]:
    """Asks each model in turn, and returns the first reply that `examine` accepts, or else `fallback`.

    `prompt_for` is given the model, and the reasons why the previous reply was refused.
    """
    refusals: list[Refusal] = []
    provisional = False
    for model in models:
        prompt = prompt_for(model, refusals[-1].reasons if refusals else ())
        # The first reply may have failed for want of room to think.
        prompt = replace(prompt, max_output_tokens=prompt.max_output_tokens + THINKING_TOKENS * len(refusals))
        try:
            reply = await ask(prompt)
        except ModelUnavailableError:
            provisional = True
            continue
        if not reply.usable:
            refusals.append(Refusal(model, reply.text, (reply.fault,)))
            provisional |= bool(reply.tries_left)
            continue
        outcome = await asyncio.to_thread(examine, reply, prompt)
        if not isinstance(outcome, Refusal):
            return PartResult(outcome, model, tuple(refusals))
        refusals.append(outcome)
    return PartResult(fallback, None, tuple(refusals), provisional)
