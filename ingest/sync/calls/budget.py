"""Bills each call, and holds the run under its budget by reserving a call's worst case first."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import date
from typing import Literal

from ingest.config.schema import SiteConfig
from ingest.core.errors import ConfigError
from ingest.state.causes import StopCause
from ingest.state.ledger import Ledger, Spend
from ingest.sync.calls.prices import price_of, unpriced_models
from ingest.sync.context import Halt, HaltedError

Purpose = Literal["llm", "embedding"]
_PATIENCE = 180.0
"""Seconds to wait for other calls past their deadline. A dead worker never returns its reservation."""


@dataclass(slots=True)
class Bill:
    """Filled in by the caller once the service has answered."""

    tokens: tuple[int, int] | None = None


def most_tokens(text: str) -> int:
    """A generous bound: a token for each ASCII character, and two for each Chinese one."""
    return (len(text) + len(text.encode())) // 2 + 16


def require_prices(config: SiteConfig) -> None:
    if config.budget.usd_per_run is not None and (unknown := unpriced_models(config)):
        raise ConfigError(
            f"budget.usd_per_run cannot be kept, because the price of {unknown[0]} is unknown. Add "
            f"`prices: {{{unknown[0]}: {{input: ..., output: ...}}}}` in dollars for a million tokens, "
            "or use budget.tokens_per_run."
        )


class Budget:
    def __init__(
        self, config: SiteConfig, ledger: Ledger, site_id: int, run_id: str, halt: Halt, *, dry_run: bool
    ) -> None:
        self._config, self._ledger, self._halt = config, ledger, halt
        self._site_id, self._run_id = site_id, run_id
        self._capped = not dry_run and (config.budget.tokens_per_run, config.budget.usd_per_run) != (
            None,
            None,
        )

    @asynccontextmanager
    async def charge(self, purpose: Purpose, model: str, worst: tuple[int, int]) -> AsyncIterator[Bill]:
        """`worst` is the most tokens that the call can take in and give out."""
        price = price_of(self._config, model, date.today())

        def cost(tokens: tuple[int, int]) -> tuple[int, float]:
            return sum(tokens) if purpose == "llm" else 0, price.of(*tokens) if price else 0.0

        reserved, bill = cost(worst), Bill()
        if self._capped:
            await self._reserve(*reserved)
        try:
            yield bill
        finally:
            tokens, usd = cost(bill.tokens or (0, 0))
            if bill.tokens:
                spent = Spend(purpose, model, 1, *bill.tokens, usd if price else None)
                self._ledger.record(self._site_id, self._run_id, spent)
            if self._capped:
                self._ledger.give_back(self._run_id, reserved[0] - tokens, reserved[1] - usd)

    async def _reserve(self, tokens: int, usd: float) -> None:
        budget = self._config.budget
        deadline = asyncio.get_running_loop().time() + self._config.restructure.timeout + _PATIENCE
        while True:
            # Asked first: calls in flight usually give most of their reservation back.
            others_in_flight = self._ledger.open_reservations(self._run_id) > 0
            if self._ledger.reserve(self._run_id, tokens, usd, budget.tokens_per_run, budget.usd_per_run):
                return
            if not others_in_flight or asyncio.get_running_loop().time() > deadline:
                break
            await asyncio.sleep(0.05)
        limits = (("tokens_per_run", budget.tokens_per_run), ("usd_per_run", budget.usd_per_run))
        ceiling = ", ".join(f"{name}: {value}" for name, value in limits if value is not None)
        need = f"{tokens:,} tokens" if budget.usd_per_run is None else f"{tokens:,} tokens, ${usd:.4f}"
        self._halt.stop(StopCause.BUDGET.of(ceiling, need))
        raise HaltedError
