"""The language model that `ingest init` asks, under a cap on tokens."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import orjson

from ingest.app.adapters import build_llm
from ingest.config.site import Site
from ingest.core.errors import ConfigError, ModelUnavailableError
from ingest.core.prompts import Prompt, Reply, estimate_tokens
from ingest.core.rate_limit import LocalRateLimiter
from ingest.core.text import Extracted
from ingest.extract.scrub import scrubbed
from ingest.restructure.instructions import THINKING_TOKENS, json_object
from ingest.sync.calls.prices import price_of
from ingest.sync.calls.retry import Limits, RetryPolicy


class LlmHelper:
    """Asks the model that the shared defaults name. If they name none, it asks Gemini, if its key is set."""

    def __init__(self, site: Site, most_tokens: int) -> None:
        # A person is waiting, so the slow tier is not used.
        self.config = site.config.restructure.model_copy(update={"tier": "standard"})
        if not self.config.uses_a_model and site.env.get("GEMINI_API_KEY"):
            self.config = self.config.model_copy(update={"provider": "gemini"})
        self._site_config = site.config.model_copy(update={"restructure": self.config})
        if (llm := build_llm(replace(site, config=self._site_config))) is None:
            raise ConfigError(
                "A wish and --explore need a language model. Set GEMINI_API_KEY, or name a model under "
                "`restructure` in config/defaults.yaml. Without them, `ingest init` needs none."
            )
        self._llm, self._most_tokens = llm, most_tokens
        caps = (self.config.requests_per_minute, self.config.tokens_per_minute)
        self._retry = RetryPolicy(Limits(LocalRateLimiter(), "model", *caps))
        self.tokens = 0
        self.cost_usd: float | None = 0.0

    async def ask_json(
        self, system: str, facts: object, schema: Mapping[str, Any], reply_tokens: int, *, hard: bool = False
    ) -> dict[str, Any] | None:
        """The model's JSON object, or None if its reply is not one. `hard` asks the larger model.

        The facts are sent as JSON, so that no page's text can pass for instructions.
        """
        model = (hard and self.config.escalate_to) or self.config.model
        room = reply_tokens + THINKING_TOKENS
        return json_object(await self.ask(Prompt(model, system, orjson.dumps(facts).decode(), room, schema)))

    async def ask(self, prompt: Prompt) -> Reply:
        """Raises ModelUnavailableError rather than make a call that might pass the cap."""
        asked = estimate_tokens(f"{prompt.system}{prompt.user}{prompt.schema}")
        if self.tokens + asked + prompt.max_output_tokens > self._most_tokens:
            raise self.exhausted()
        reply = await self._retry.call(partial(self._llm.complete, prompt), tokens=asked)
        self.tokens += reply.input_tokens + reply.output_tokens
        price = price_of(self._site_config, prompt.model, date.today())
        if price is None or self.cost_usd is None:
            self.cost_usd = None
        else:
            self.cost_usd += price.of(reply.input_tokens, reply.output_tokens)
        return reply

    def redact(self, text: str) -> str:
        """Applies `extract.redact`, which covers all text that leaves the machine."""
        return scrubbed(Extracted("", text), self._site_config.extract.redact).markdown

    def exhausted(self) -> ModelUnavailableError:
        return ModelUnavailableError(
            f"The cap of {self._most_tokens:,} tokens is reached. Raise --max-tokens"
        )

    async def close(self) -> None:
        await self._llm.close()
