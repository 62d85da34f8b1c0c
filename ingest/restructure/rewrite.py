"""`mode: rewrite`: a model writes a part anew, and its reply is checked against the part."""

from functools import partial

from ingest.config.schema import RestructureConfig
from ingest.core.prompts import Ask, Prompt, Reply, estimate_tokens
from ingest.core.text import PartResult, Passage, Refusal
from ingest.restructure.anchors import relocate
from ingest.restructure.cascade import ask_in_turn, is_well_structured
from ingest.restructure.framing import lead_of, unwrap, user_turn, without_lead
from ingest.restructure.grounding.check import check_rewrite
from ingest.restructure.instructions import THINKING_TOKENS, instruction, with_correction

_GROWTH = 3
"""A table turned into sentences, with an FAQ, takes up to this many times the tokens."""
_MOST_REASONS = 20


async def rewrite_part(
    part: Passage, *, title: str, product: str, config: RestructureConfig, ask: Ask
) -> PartResult[Passage]:
    """The first rewrite that is true to the part, or else the part itself with the refused replies."""
    optional = config.when == "needed" and not config.language
    if not part.markdown.strip() or (optional and is_well_structured(part)):
        return PartResult(part)

    system = _system(config.prompt, config.language)
    user = user_turn(part, lead_of(part, title))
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
    text = unwrap(reply.text, prompt.user)
    faults = check_rewrite(
        part.markdown, text, context=(title, *part.path), product=product, translated=translated
    )
    if not faults:
        return relocate(part, without_lead(text, lead_of(part, title)))
    faults = faults[:_MOST_REASONS]
    values = dict.fromkeys(fault.value for fault in faults if fault.value)
    return Refusal(prompt.model, reply.text, tuple(fault.reason for fault in faults), tuple(values))
