"""Asking the language models. No question is paid for twice."""

import asyncio
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from ingest.config.schema import RestructureConfig
from ingest.core.errors import BlockedError, ModelUnavailableError, PermanentError, QuotaError
from ingest.core.prompts import Prompt, Reply, estimate_tokens
from ingest.core.rate_limit import RateLimiter
from ingest.llms.base import Llm
from ingest.state.cache import StepCache
from ingest.state.causes import StopCause
from ingest.state.database import StateError
from ingest.state.page import Stage
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.budget import Budget, most_tokens
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.calls.semaphore import Priority, PrioritySemaphore
from ingest.sync.context import Halt
from ingest.sync.hashes import reply_key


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
        self._halt, self._warn, self._scrub = halt, warn, scrub
        self._slots = PrioritySemaphore(config.concurrency)
        self._asking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._small_model_is_out = False
        caps = (config.requests_per_minute, config.tokens_per_minute)
        patience = config.timeout if config.tier == "flex" else 0.0
        succeeded = partial(breaker.succeeded, Stage.RESTRUCTURE)
        self._retries = {
            model: RetryPolicy(Limits(limiter, f"model {model}", *caps, halt.check, patience), succeeded)
            for model in config.models
        }

    async def ask(
        self, prompt: Prompt, *, priority: Priority, log: dict[str, Reply], forced_at: float | None
    ) -> Reply:
        """The reply is also entered in `log`, under its cache key."""
        key = reply_key(self._config, prompt)
        async with self._asking.setdefault(key, asyncio.Lock()):
            reply = self._cache.load(Reply, key, forced_at)
            if reply is None:
                async with self._slots.enter(priority):
                    reply = await self._call(prompt, key)
        log[key] = reply
        return reply

    async def _call(self, prompt: Prompt, key: str) -> Reply:
        retry = self._retries[prompt.model]
        tokens = estimate_tokens(prompt.system + prompt.user)
        if self._small_model_is_out:  # its work must not all go to the dearer one
            raise ModelUnavailableError(self._config.model)
        try:
            return await retry.call(partial(self._attempt, retry, prompt, key), tokens=tokens)
        except PermanentError as error:
            return Reply("", f"an error: {self._scrub(error)}")
        except StateError:
            raise
        except BlockedError as error:
            self._go_on_without(prompt.model, error)
            raise ModelUnavailableError(str(error)) from error

    async def _attempt(self, retry: RetryPolicy, prompt: Prompt, key: str) -> Reply:
        self._halt.check()
        worst = (most_tokens(f"{prompt.system}{prompt.user}{prompt.schema or ''}"), prompt.max_output_tokens)
        async with self._budget.charge("llm", prompt.model, worst) as bill:
            retry.check()  # the wait for room in the budget may have been long
            reply = await self._llm.complete(prompt)
            self._cache.save(key, reply)
            bill.tokens = (reply.input_tokens, reply.output_tokens)
        return reply

    def _go_on_without(self, model: str, error: BlockedError) -> None:
        """Raises if the run cannot."""
        out_of_quota = isinstance(error, QuotaError)
        if model == self._config.model and not (out_of_quota and self._config.on_quota == "plain"):
            self._halt.stop((StopCause.MODEL_QUOTA if out_of_quota else StopCause.ERROR).of(error))
            raise error
        self._small_model_is_out |= model == self._config.model
        self._warn(f"The run went on without {model}; later runs make up for it. {error}")
