"""What models cost, in US dollars for a million tokens."""

from dataclasses import dataclass
from datetime import date

from ingest.config.schema import SiteConfig

CHECKED_ON = date(2026, 12, 25)


@dataclass(frozen=True, slots=True)
class Price:
    input: float
    output: float = 0.0
    since: date = date.min

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


_FLEX_SHARE = 0.5
_FLASH = (Price(0.75, 3.75), Price(1.50, 7.50, since=date(2027, 1, 1)))
_GEMINI = {
    "gemini-2.5-flash-lite": (Price(0.10, 0.40),),
    "gemini-3.1-flash-lite": (Price(0.25, 1.50),),
    "gemini-3.5-flash-lite": (Price(0.30, 2.50),),
    "gemini-3.6-flash": _FLASH,
    "gemini-3.8-flash": _FLASH,
    "gemini-helium": (Price(1.50, 7.50),),
    "gemini-4-hydrogen": (Price(1.50, 7.50),),
    "gemini-4-neon": (Price(3.00, 15.00),),
    "gemini-4-carbon": (Price(4.00, 20.00),),
    "gemini-embedding-001": (Price(0.15),),
    "gemini-embedding-2": (Price(0.20),),
}


def price_of(config: SiteConfig, model: str, day: date) -> Price | None:
    """None where it is unknown."""
    price, llm = _standard_price(config, model, day), config.restructure
    if price and llm.tier == "flex" and model in llm.models:
        return Price(price.input * _FLEX_SHARE, price.output * _FLEX_SHARE)
    return price


def _standard_price(config: SiteConfig, model: str, day: date) -> Price | None:
    if own := config.prices.get(model):
        return Price(own.input, own.output)
    if config.embed.is_local and model == config.embed.model:
        return Price(0.0)
    known = _GEMINI.get(model.removeprefix("models/"), ())
    return next((price for price in reversed(known) if price.since <= day), None)


def unpriced_models(config: SiteConfig) -> list[str]:
    used = [config.embed.model, *(config.restructure.models if config.restructure.uses_a_model else ())]
    return [model for model in used if not price_of(config, model, date.today())]
