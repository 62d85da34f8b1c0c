"""Gemini's `generateContent`."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ingest.config.schema import RestructureConfig
from ingest.core.errors import TransientError
from ingest.core.prompts import Prompt, Reply, estimate_tokens
from ingest.vendors.gemini import GeminiClient

if TYPE_CHECKING:
    from google.genai import types

# Thinking is billed as output, and a rewrite needs little. Lite models think less than LOW unasked,
# and Gemini 2 and Gemma refuse a level.
_THINKS_AT_LENGTH = re.compile(r"gemini-(?!2\.)(?!.*lite)")


class GeminiLlm:
    def __init__(self, config: RestructureConfig, api_key: str) -> None:
        self._client = GeminiClient(api_key, config.base_url, config.timeout)
        self._flex = config.tier == "flex"
        self._extra_body = config.extra_body

    async def complete(self, prompt: Prompt) -> Reply:
        settings = _settings(prompt, self._extra_body, flex=self._flex)
        async with self._client.calling(prompt.model) as models:
            response = await models.generate_content(
                model=prompt.model, contents=_contents(prompt), config=settings
            )
        return _reply(response, prompt)

    async def check(self, model: str) -> None:
        async with self._client.calling(model) as models:
            await models.get(model=model)

    async def close(self) -> None:
        await self._client.close()


def _contents(prompt: Prompt) -> "str | types.Content":
    from google.genai import types

    if prompt.image is None:
        return prompt.user
    image = types.Part.from_bytes(data=prompt.image.data, mime_type=prompt.image.media_type)
    return types.Content(role="user", parts=[image, *([types.Part(text=prompt.user)] if prompt.user else [])])


def _settings(prompt: Prompt, extra_body: dict[str, Any], *, flex: bool) -> "types.GenerateContentConfig":
    """The request's settings. No temperature is set, because current models ignore or refuse it."""
    from google.genai import types

    think_briefly = types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW)
    # Gemini refuses a level beside a budget, so the user's own setting must stand alone.
    own = extra_body.get("generationConfig") or extra_body.get("generation_config")
    is_set = isinstance(own, dict) and own.keys() & {"thinkingConfig", "thinking_config"}
    return types.GenerateContentConfig(
        http_options=types.HttpOptions(extra_body=extra_body) if extra_body else None,
        system_instruction=prompt.system or None,
        max_output_tokens=prompt.max_output_tokens,
        thinking_config=think_briefly if _THINKS_AT_LENGTH.search(prompt.model) and not is_set else None,
        response_mime_type="application/json" if prompt.schema else None,
        response_json_schema=_without_list_limits(prompt.schema) if prompt.schema else None,
        service_tier=types.ServiceTier.FLEX if flex else None,
        automatic_continuation=False,  # each continuation is billed, and the SDK's loop has no end
        automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True),
    )


def _without_list_limits(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Gemini may refuse nested limits as too complex, with a bare 400 (googleapis/python-genai#2170)."""
    return {
        key: _without_list_limits(value) if isinstance(value, Mapping) else value
        for key, value in schema.items()
        if key != "maxItems" or isinstance(value, Mapping)  # a user's field may have this name
    }


def _reply(response: "types.GenerateContentResponse", prompt: Prompt) -> Reply:
    if not (response.candidates or response.prompt_feedback or response.usage_metadata):
        raise TransientError("Gemini's reply was unreadable: it is empty. Check `base_url`.")
    text = response.text or ""
    if usage := response.usage_metadata:
        tokens_in = usage.prompt_token_count or 0
        tokens_out = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
    else:
        tokens_in, tokens_out = prompt.input_tokens, estimate_tokens(text)
    return Reply(text, _finish(response), tokens_in, tokens_out, response.model_version or prompt.model)


def _finish(response: "types.GenerateContentResponse") -> str:
    if response.candidates and (reason := response.candidates[0].finish_reason):
        return reason.value
    if response.prompt_feedback and (block := response.prompt_feedback.block_reason):
        return block.value
    return "NO_REPLY"
