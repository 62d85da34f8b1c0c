"""Asks the models for the plan of one part of a page."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

import orjson

from ingest.config.schema import RestructureConfig
from ingest.core.prompts import PROBE_TEXT, Ask, Prompt, Reply, estimate_tokens
from ingest.core.text import PartResult, Passage, Refusal
from ingest.restructure.arrange.blocks import NumberedBlock, without_addresses
from ingest.restructure.arrange.plan import Plan, Section, plan_schema, read_plan
from ingest.restructure.cascade import ask_in_turn, is_well_structured
from ingest.restructure.instructions import THINKING_TOKENS, instruction, json_object

_LEAST_TOKENS_FOR_A_CALL = 100
_LEAST_TOKENS_IN_A_PART = 300
"""A smaller part would cost more in instructions than in text, so it joins its neighbour."""
_LONGEST_BLOCK = 4000
_LONGEST_IMAGE = 120
"""The model cannot change anything inside a block, so the start of a long one is enough."""
_TOKENS_OUT_PER_TOKEN_IN = 0.25
"""The size of a reply, as a dry run estimates it. docs/grounding.md says how this was measured."""
_PROBE = orjson.dumps({"title": "Opening hours", "path": [], "blocks": {"1": PROBE_TEXT}}).decode()


def block_ranges(blocks: Sequence[NumberedBlock], parts: Sequence[Passage]) -> list[range]:
    """The blocks of each request. A block that spans several parts goes with the first."""
    starts = [block.start for block in blocks]
    bounds = sorted({0, *(bisect_left(starts, part.offset) for part in parts), len(blocks)})
    ranges: list[range] = []
    for start, stop in pairwise(bounds):
        # A small part joins the one before, and a small first part takes the next. No other sizes count,
        # so that an edit to one part cannot regroup distant ones, which would be paid for again.
        follows_small_start = len(ranges) == 1 and _is_small(blocks[:start])
        if ranges and (follows_small_start or _is_small(blocks[start:stop])):
            ranges[-1] = range(ranges[-1].start, stop)
        else:
            ranges.append(range(start, stop))
    return ranges


async def request_plan(
    blocks: Sequence[NumberedBlock], part: range, *, title: str, config: RestructureConfig, ask: Ask
) -> PartResult[Plan]:
    """The first reply that is a valid plan. If there is none, a plan that changes nothing."""
    own, unchanged = blocks[part.start : part.stop], Plan((Section(part.start),))
    text = Passage("\n\n".join(map(_clipped, own)), own[0].parent.path)
    if _tokens(own) < _LEAST_TOKENS_FOR_A_CALL or (config.when == "needed" and is_well_structured(text)):
        return PartResult(unchanged)

    system = "\n\n".join(filter(None, [instruction("arrange"), config.prompt]))
    request = {
        "title": title,
        "path": list(map(without_addresses, text.path)),
        "blocks": {str(number): _clipped(block) for number, block in enumerate(own, 1)},
    }
    user = orjson.dumps(request).decode()
    tokens = estimate_tokens(user)
    estimate = Reply('{"sections": []}', output_tokens=round(_TOKENS_OUT_PER_TOKEN_IN * tokens))
    schema = plan_schema(len(own))

    def prompt_for(model: str, _: tuple[str, ...]) -> Prompt:
        return Prompt(model, system, user, 2 * tokens + THINKING_TOKENS, schema, estimate, _PROBE)

    def examine(reply: Reply, prompt: Prompt) -> Plan | Refusal:
        plan = read_plan(json_object(reply) or {}, part)
        return plan or Refusal(prompt.model, reply.text, ("the reply is not a plan",))

    return await ask_in_turn(config.models, ask, prompt_for, examine, fallback=unchanged)


def _clipped(block: NumberedBlock) -> str:
    most = _LONGEST_IMAGE if block.kind == "image" else _LONGEST_BLOCK
    return block.shown if len(block.shown) <= most else block.shown[:most] + "…"


def _is_small(blocks: Sequence[NumberedBlock]) -> bool:
    return _tokens(blocks) < _LEAST_TOKENS_IN_A_PART


def _tokens(blocks: Sequence[NumberedBlock]) -> int:
    return estimate_tokens("".join(map(_clipped, blocks)))
