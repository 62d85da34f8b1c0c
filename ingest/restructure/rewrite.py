"""The cascade for one part of a page: the small model, then the large one, then the extracted text."""

import asyncio
from itertools import pairwise

from ingest.config.schema import CategoryRestructure, RestructureConfig
from ingest.core.errors import ModelUnavailableError
from ingest.core.prompts import Ask, Prompt, Reply, estimate_tokens
from ingest.core.text import Passage, Refusal, Rewrite
from ingest.restructure.anchors import relocate
from ingest.restructure.framing import lead_of, unwrap, user_turn, without_lead
from ingest.restructure.grounding.check import check_rewrite
from ingest.restructure.instructions import THINKING_TOKENS, instruction, models_of, with_correction
from ingest.restructure.outline import headings_of

_GROWTH = 3
"""A table turned into sentences, with an FAQ, takes up to this many times the tokens."""
_LONGEST_TIDY_SECTION = 1200
_MOST_REASONS = 20


async def rewrite_part(
    part: Passage, *, title: str, product: str, category: str, config: RestructureConfig, ask: Ask
) -> Rewrite:
    """The first rewrite that is true to the part, or else the part itself with the refused replies."""
    own = config.categories.get(category) or CategoryRestructure()
    optional = (own.when or config.when) == "needed" and not config.language
    if not part.markdown.strip() or (optional and _is_well_structured(part)):
        return Rewrite(part)

    system = _system(own.prompt or config.prompt, config.language)
    user = user_turn(part, lead_of(part, title))
    bound = _GROWTH * estimate_tokens(user) + THINKING_TOKENS
    refusals: list[Refusal] = []
    unavailable = False
    for model in models_of(config):
        faults = refusals[-1].reasons if refusals else ()
        # The first reply may have failed for want of room to think.
        prompt = Prompt(model, with_correction(system, faults), user, bound + THINKING_TOKENS * len(refusals))
        try:
            reply = await ask(prompt)
        except ModelUnavailableError:
            unavailable = True
            continue
        outcome = await asyncio.to_thread(
            _examine, reply, prompt, part, title, product, bool(config.language)
        )
        if isinstance(outcome, Passage):
            return Rewrite(outcome, model, tuple(refusals))
        refusals.append(outcome)
    return Rewrite(part, None, tuple(refusals), provisional=unavailable)


def _is_well_structured(part: Passage) -> bool:
    """Whether all of the text is under a heading, in sections about the size of a chunk."""
    starts = [heading.start for heading in headings_of(part.markdown)]
    sizes = [end - start for start, end in pairwise([0, *starts, len(part.markdown)])]
    return bool(starts or part.path) and max(sizes) <= _LONGEST_TIDY_SECTION


def _system(own_prompt: str | None, language: str | None) -> str:
    wish = (
        f"Translate it all into this language: {language}." if language else "Write in the page's language."
    )
    return f"{own_prompt or instruction('rewrite')}\n\n{wish}"


def _examine(
    reply: Reply, prompt: Prompt, part: Passage, title: str, product: str, translated: bool
) -> Passage | Refusal:
    if not reply.usable:
        reason = "the reply is empty" if reply.finish == "STOP" else f"the reply ended with {reply.finish}"
        return Refusal(prompt.model, reply.text, (reason,))
    text = unwrap(reply.text, prompt.user)
    faults = check_rewrite(
        part.markdown, text, context=(title, *part.path), product=product, translated=translated
    )
    if not faults:
        return relocate(part, without_lead(text, lead_of(part, title)))
    faults = faults[:_MOST_REASONS]
    values = dict.fromkeys(fault.value for fault in faults if fault.value)
    return Refusal(prompt.model, reply.text, tuple(fault.reason for fault in faults), tuple(values))
