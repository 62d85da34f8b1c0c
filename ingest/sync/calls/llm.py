"""Asking the language models. No question is paid for twice."""

import asyncio
from functools import partial
from weakref import WeakValueDictionary

from ingest.core.errors import BlockedError, ModelUnavailableError, PermanentError, QuotaError
from ingest.core.prompts import Prompt, Reply, estimate_tokens
from ingest.llms.base import Llm
from ingest.state.database import StateError
from ingest.sync.calls.breaker import Breaker
from ingest.sync.calls.budget import Budget, most_tokens
from ingest.sync.calls.retry import Limits, RetryPolicy
from ingest.sync.calls.semaphore import Priority, PrioritySemaphore
from ingest.sync.context import Run
from ingest.sync.hashes import reply_key

MODEL = "The language model"
QUOTA_ADVICE = (
    "To index the extracted text now, and have later runs restructure it, set `restructure.on_quota: plain`."
)


class Models:
    def __init__(self, run: Run, llm: Llm, budget: Budget, breaker: Breaker) -> None:
        self._run, self._llm, self._budget = run, llm, budget
        self._config = config = run.config.restructure
        self._gate = PrioritySemaphore(config.concurrency)
        self._asking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._small_model_is_out = False
        caps = (config.requests_per_minute, config.tokens_per_minute)
        patience = config.timeout if config.tier == "flex" else 0.0
        self._services = {
            model: RetryPolicy(
                Limits(run.services.limiter, f"model {model}", *caps, run.halt.check, patience),
                partial(breaker.succeeded, MODEL),
            )
            for model in config.models
        }

    async def ask(
        self, prompt: Prompt, *, priority: Priority, log: dict[str, Reply], forced_at: float | None
    ) -> Reply:
        """The reply is also entered in `log`, under its output key."""
        key = reply_key(self._config.provider, prompt)
        async with self._asking.setdefault(key, asyncio.Lock()):
            reply = self._run.cache.load(Reply, key, forced_at)
            if reply is None:
                async with self._gate.enter(priority):
                    reply = await self._buy(prompt, key)
        log[key] = reply
        return reply

    async def _buy(self, prompt: Prompt, key: str) -> Reply:
        service = self._services[prompt.model]
        tokens = estimate_tokens(prompt.system + prompt.user)
        if self._small_model_is_out:  # its work must not all go to the dearer one
            raise ModelUnavailableError(self._config.model)
        try:
            return await service.call(partial(self._attempt, service, prompt, key), tokens=tokens)
        except PermanentError as error:
            return Reply("", f"an error: {self._run.scrub(error)}")
        except StateError:
            raise
        except BlockedError as error:
            self._go_on_without(prompt.model, error)
            raise ModelUnavailableError(str(error)) from error

    async def _attempt(self, service: RetryPolicy, prompt: Prompt, key: str) -> Reply:
        self._run.halt.check()
        worst = (most_tokens(f"{prompt.system}{prompt.user}{prompt.schema or ''}"), prompt.max_output_tokens)
        async with self._budget.charge("llm", prompt.model, worst) as bill:
            service.check()  # the wait for room in the budget may have been long
            reply = await self._llm.complete(prompt)
            self._run.cache.save(key, reply)
            bill.tokens = (reply.input_tokens, reply.output_tokens)
        return reply

    def _go_on_without(self, model: str, error: BlockedError) -> None:
        """Raises if the run cannot."""
        out_of_quota = isinstance(error, QuotaError)
        if model == self._config.model and not (out_of_quota and self._config.on_quota == "plain"):
            self._run.halt.stop(self._run.scrub(f"{error} {QUOTA_ADVICE}" if out_of_quota else error))
            raise error
        self._small_model_is_out |= model == self._config.model
        self._run.warn(f"The run went on without {model}; later runs make up for it. {error}")
