"""Tells a model that answers nothing from a page that it will not answer, by asking it something easy."""

import asyncio
import math
import time
from collections.abc import Sequence
from dataclasses import replace

from ingest.core.errors import ModelUnavailableError, TransientError
from ingest.core.prompts import Ask, Prompt

_PROBE_TOKENS = 1536
"""What a short page gets, so that a model which thinks every reply away fails the probe too."""


class Probe:
    def __init__(self, call: Ask) -> None:
        self._call = call
        self._answered_at: dict[str, float] = {}
        self._faults: dict[str, str] = {}
        """Of the models that have answered nothing since they failed a probe."""
        self._lock = asyncio.Lock()

    def note_answer(self, model: str) -> None:
        self._answered_at[model] = time.monotonic()
        self._faults.pop(model, None)

    def has_answered(self, models: Sequence[str], since: float) -> bool:
        return any(self._answered_at.get(model, -math.inf) >= since for model in models)

    async def fault(self, models: Sequence[str], like: Prompt, since: float) -> str | None:
        """What is wrong with the first model, unless one of them has answered since then or does so now.

        The probe is `like` with another text, so that it also fails if the instructions are at fault.
        """
        bound = min(like.max_output_tokens, _PROBE_TOKENS)
        easy = replace(like, user=like.probe, image=None, max_output_tokens=bound)
        async with self._lock:
            for model in models:
                if not (self.has_answered(models, since) or model in self._faults):
                    await self._ask(replace(easy, model=model))
            return None if self.has_answered(models, since) else self._faults[models[0]]

    async def _ask(self, prompt: Prompt) -> None:
        try:
            if fault := (await self._call(prompt)).fault:
                self._faults[prompt.model] = fault.rstrip(".")
        except (TransientError, ModelUnavailableError) as error:
            self._faults[prompt.model] = str(error).rstrip(".")
