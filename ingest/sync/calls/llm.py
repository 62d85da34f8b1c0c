"""Asking the language models. No answer is paid for twice, and a request that gets none has three tries."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from ingest.config.schema import RestructureConfig
from ingest.core.errors import (
    BlockedError,
    IngestError,
    ModelUnavailableError,
    PermanentError,
    QuotaError,
    TransientError,
)
from ingest.core.prompts import Prompt, Reply
from ingest.core.rate_limit import RateLimiter
from ingest.llms.base import Llm
from ingest.state.cache import StepCache
from ingest.state.causes import StopCause
from ingest.state.database import StateError
from ingest.state.page import Stage
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.budget import Budget, most_tokens
from ingest.sync.calls.probe import Probe
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.calls.semaphore import Priority, PrioritySemaphore
from ingest.sync.context import Halt
from ingest.sync.hashes import reply_key

_TRIES = 3
"""In how many runs a request is made that a working model does not answer."""
_MISSES_WORTH_A_WARNING = 8


class _Failure(NamedTuple):
    prompt: Prompt
    reply: Reply
    sent_at: float


class Models:
    def __init__(
        self,
        config: RestructureConfig,
        llm: Llm,
        cache: StepCache,
        limiter: RateLimiter,
        budget: Budget,
        breaker: Breaker,
        halt: Halt,
        *,
        warn: Callable[[str], None],
        scrub: Callable[[object], str],
    ) -> None:
        self._config, self._llm, self._cache, self._budget = config, llm, cache, budget
        self._breaker, self._halt, self._warn, self._scrub = breaker, halt, warn, scrub
        self._slots = PrioritySemaphore(config.concurrency)
        self._asking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._probe = Probe(self._call_first)
        self._failures: dict[str, _Failure] = {}
        """This run's, by cache key. One is stored only once it is known not to be an outage."""
        self._unprobed: Collection[str] = ()
        self._misses: Counter[str] = Counter()
        self._out: set[str] = set()
        """The models that the run goes on without."""
        caps = (config.requests_per_minute, config.tokens_per_minute)
        patience = config.timeout if config.tier == "flex" else 0.0
        self._retries = {
            model: RetryPolicy(Limits(limiter, f"model {model}", *caps, halt.check, patience))
            for model in config.models
        }

    async def ask(
        self, prompt: Prompt, *, priority: Priority, log: dict[str, Reply], forced_at: float | None
    ) -> Reply:
        """The reply is also entered in `log`, under its cache key.

        If it has `tries_left`, pass that key to `spend_a_try` or to `give_up`.
        """
        key = reply_key(self._config, prompt)
        async with self._asking.setdefault(key, asyncio.Lock()):
            stored = self._cache.load(Reply, key, forced_at)
            if stored and (stored.usable or stored.tries_left == 0):
                reply = stored
            elif key in self._failures:
                reply = self._failures[key].reply
            else:
                reply = await self._ask_anew(prompt, key, priority, (stored and stored.tries_left) or _TRIES)
        log[key] = reply
        return reply

    async def spend_a_try(self, keys: Collection[str]) -> str | None:
        """For one page's failed requests. If no model answers anything, none is spent, and this says why."""
        failures, models = [self._failures[key] for key in keys], self._config.models
        first = min(failures, key=lambda failure: failure.sent_at)
        if not self._probe.has_answered(models, first.sent_at):
            # That the model objects to one page's text is believed, until a second page fails.
            if not self._unprobed and all(failure.reply.declined for failure in failures):
                self._unprobed = keys
            elif fault := await self._probe.fault(models, first.prompt, first.sent_at):
                self._store_failures(self._unprobed, spent=0)
                return fault
        self._store_failures(keys, spent=1)
        return None

    def give_up(self, keys: Collection[str]) -> None:
        self._store_failures(keys, spent=_TRIES)

    def _store_failures(self, keys: Collection[str], *, spent: int) -> None:
        for key in keys:
            reply = self._failures[key].reply
            self._cache.save(key, replace(reply, tries_left=max((reply.tries_left or 0) - spent, 0)))

    async def _ask_anew(self, prompt: Prompt, key: str, priority: Priority, tries_left: int) -> Reply:
        try:
            async with self._slots.enter(priority):
                sent_at = time.monotonic()
                reply = await self._call(prompt, key)
        except TransientError as error:
            reply = await self._after_last_attempt(prompt, error)
        if reply.usable:
            return reply
        self._failures[key] = _Failure(prompt, replace(reply, tries_left=tries_left), sent_at)
        self._misses[prompt.model] += 1
        if self._misses[prompt.model] == _MISSES_WORTH_A_WARNING:
            self._warn(
                f"{prompt.model} gave no usable answer to {_MISSES_WORTH_A_WARNING} requests in a row. "
                f"The last time, {reply.fault.rstrip('.')}."
            )
        return self._failures[key].reply

    async def _after_last_attempt(self, prompt: Prompt, error: TransientError) -> Reply:
        """Raises unless the model fails on this text alone."""
        if not (error.calls_for_a_pause or await self._probe.fault([prompt.model], prompt, time.monotonic())):
            return self._as_reply(error)
        if prompt.model == self._config.model:
            raise error
        raise self._go_on_without(prompt.model, error) from error

    async def _call_first(self, prompt: Prompt) -> Reply:
        async with self._slots.enter(()):
            return await self._call(prompt, None)

    async def _call(self, prompt: Prompt, key: str | None) -> Reply:
        """A usable reply is stored under `key`."""
        retry, small = self._retries[prompt.model], self._config.model
        tokens = prompt.input_tokens
        if self._out & {prompt.model, small}:  # the small model's work must not all go to the dearer one
            raise ModelUnavailableError(f"{prompt.model} is not asked any more in this run")
        try:
            reply = await retry.call(partial(self._attempt, retry, prompt, key), tokens=tokens)
        except PermanentError as error:
            return self._as_reply(error)
        except StateError:
            raise
        except BlockedError as error:
            out_of_quota = isinstance(error, QuotaError)
            if prompt.model == small and not (out_of_quota and self._config.on_quota == "plain"):
                self._halt.stop((StopCause.MODEL_QUOTA if out_of_quota else StopCause.ERROR).of(error))
                raise
            raise self._go_on_without(prompt.model, error) from error
        if reply.usable:
            self._breaker.succeeded(Stage.RESTRUCTURE)
            self._probe.note_answer(prompt.model)
            self._misses[prompt.model], self._unprobed = 0, ()
        return reply

    async def _attempt(self, retry: RetryPolicy, prompt: Prompt, key: str | None) -> Reply:
        self._halt.check()
        asked = most_tokens(f"{prompt.system}{prompt.user}{prompt.schema or ''}") + prompt.most_image_tokens
        worst = (asked, prompt.max_output_tokens)
        async with self._budget.charge("llm", prompt.model, worst) as bill:
            retry.check()  # the wait for room in the budget may have been long
            reply = await self._llm.complete(prompt)
            if key and reply.usable:
                self._cache.save(key, reply)
            bill.tokens = (reply.input_tokens, reply.output_tokens)
        return reply

    def _as_reply(self, error: IngestError) -> Reply:
        return Reply("", f"an error: {self._scrub(error)}")

    def _go_on_without(self, model: str, error: IngestError) -> ModelUnavailableError:
        self._out.add(model)
        self._warn(f"The run went on without {model}; later runs make up for it. {error}")
        return ModelUnavailableError(str(error))
