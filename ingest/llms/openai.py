"""Chat completions on any OpenAI-compatible server: OpenAI, Ollama, llama.cpp, vLLM, DeepSeek, Qwen."""

import base64
import json
import re
from typing import Any

from ingest.config.schema import RestructureConfig
from ingest.core.errors import BlockedError
from ingest.core.prompts import Prompt, Reply, estimate_tokens
from ingest.vendors.openai import NotFoundError, OpenAiClient, RejectedError

_FINISHES = {"stop": "STOP", "eos": "STOP", "end_turn": "STOP", "length": "MAX_TOKENS"}
# Some chat templates open the block themselves, and a reply that is cut off never closes it.
_THINKING = re.compile(r"\A\s*<think>.*?(?:</think>\s*|\Z)|\A(?:(?!<think>).)*?^</think>$\s*", re.S | re.M)
_FENCED = re.compile(r"\s*```(?:json)?\s*(.*?)\s*```\s*", re.DOTALL)

_QUIRKS = {
    "renames_max_tokens": re.compile(r"max_completion_tokens"),
    "fixes_temperature": re.compile(r"temperature"),
    "must_not_think": re.compile(r"enable_thinking"),
    "no_reasoning_effort": re.compile(r"reasoning.effort"),
    "no_thinking": re.compile(r"\bthinking"),
    "no_json_schema": re.compile(r"response_format|json_schema"),
    "no_json_object": re.compile(r"response_format|json_object"),
}
"""How servers depart from the usual request, each with the words by which its refusal is known."""

_THINKING_OFF: dict[str, dict[str, Any]] = {
    "no_reasoning_effort": {"reasoning_effort": "none"},  # Ollama
    "no_thinking": {"thinking": {"type": "disabled"}},  # DeepSeek
}
"""Keys that turn thinking off, under the quirk of a server that refuses them.

Both are sent at first, since an address does not tell which kind of server it is.
"""
_ABOUT_THINKING = {"reasoning_effort", "reasoning", "thinking", "think", "enable_thinking"}


class OpenAiLlm:
    def __init__(self, config: RestructureConfig, api_key: str | None) -> None:
        self._client = OpenAiClient(api_key, config.base_url, config.timeout)
        self._extra_body = config.extra_body
        self._quirks: dict[str, frozenset[str]] = {}
        """The quirks of each model that has answered."""
        leaves_thinking = self._client.is_openai or _ABOUT_THINKING & config.extra_body.keys()
        self._first_quirks = frozenset(_THINKING_OFF if leaves_thinking else ())

    async def complete(self, prompt: Prompt) -> Reply:
        """If the server refuses a parameter, this tries again without it, and remembers that for the model.

        Such a refusal is not billed.
        """
        quirks = self._quirks.get(prompt.model, self._first_quirks)
        is_new = prompt.model not in self._quirks
        while True:
            request = _request(prompt, quirks) | self._extra_body
            request = {key: value for key, value in request.items() if value is not None}
            try:
                body = await self._client.call("chat/completions", prompt.model, request)
            except RejectedError as refusal:
                shown = [q for q, words in _QUIRKS.items() if q not in quirks and words.search(refusal.words)]
                if is_new:  # a strict server may not say which key it does not know
                    shown += [quirk for quirk in _THINKING_OFF if quirk not in quirks]
                if not shown:
                    raise
                quirks |= {shown[0]}
            else:
                self._quirks[prompt.model] = self._quirks.get(prompt.model, frozenset()) | quirks
                return self._reply(body, prompt)

    async def check(self, model: str) -> None:
        try:
            listing = await self._client.call("models", model)
        except NotFoundError:
            return  # not every server lists its models
        try:
            models = listing["data"] or []
            names = [entry["id"].removeprefix("models/") for entry in models]
        except (LookupError, TypeError, AttributeError):
            raise self._client.unreadable() from None
        takes_any_name = any(entry.get("owned_by") == "llamacpp" for entry in models)
        if not (takes_any_name or model in names or f"{model}:latest" in names):
            offered = ", ".join(sorted(names)[:10]) or "none"
            raise BlockedError(f"{self._client.name} has no model {model}. Name one that it has: {offered}.")

    async def close(self) -> None:
        await self._client.close()

    def _reply(self, body: Any, prompt: Prompt) -> Reply:
        try:
            return _parse(body, prompt)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise self._client.unreadable() from None


def _request(prompt: Prompt, quirks: frozenset[str]) -> dict[str, Any]:
    system = prompt.system
    body: dict[str, Any] = {
        "max_completion_tokens" if "renames_max_tokens" in quirks else "max_tokens": prompt.max_output_tokens
    }
    if "fixes_temperature" not in quirks:
        body["temperature"] = 0.2  # the usual 0.8 or 1 invents more, and at 0 small models loop
    if "must_not_think" in quirks:
        body["enable_thinking"] = False
    for quirk, switch in _THINKING_OFF.items():
        if quirk not in quirks:
            body |= switch
    if prompt.schema:
        # Local servers hold the output to the schema without ever showing it to the model.
        schema = dict(prompt.schema)
        system += "\n\nReply with one JSON object that follows this schema:\n"
        system += json.dumps(schema, ensure_ascii=False)
        if "no_json_schema" not in quirks:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": schema},
            }
        elif "no_json_object" not in quirks:
            body["response_format"] = {"type": "json_object"}
    turns = {"system": system, "user": _user_turn(prompt)}
    return body | {"messages": [{"role": role, "content": text} for role, text in turns.items() if text]}


def _user_turn(prompt: Prompt) -> str | list[dict[str, Any]]:
    if prompt.image is None:
        return prompt.user
    address = f"data:{prompt.image.media_type};base64,{base64.b64encode(prompt.image.data).decode()}"
    text = [{"type": "text", "text": prompt.user}] if prompt.user else []
    return [{"type": "image_url", "image_url": {"url": address}}, *text]


def _parse(body: Any, prompt: Prompt) -> Reply:
    choice, usage = body["choices"][0], body.get("usage") or {}
    message = choice["message"]
    content = message.get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    text = _THINKING.sub("", content, count=1)
    if prompt.schema and (fenced := _FENCED.fullmatch(text)):
        text = fenced[1]
    finish = "refusal" if message.get("refusal") else choice.get("finish_reason") or "stop"
    tokens_in = int(usage.get("prompt_tokens") or prompt.input_tokens)
    # Some vendors count reasoning in the total alone.
    counted = max(int(usage.get("completion_tokens") or 0), int(usage.get("total_tokens") or 0) - tokens_in)
    tokens_out = counted or estimate_tokens(content + (message.get("reasoning_content") or ""))
    version = str(body.get("model") or prompt.model)
    return Reply(text, _FINISHES.get(finish, finish.upper()), tokens_in, tokens_out, version)
