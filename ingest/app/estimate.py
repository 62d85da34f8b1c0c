"""What to expect of a first run, from a sample: its time, its cost, and whether the embedder fits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ingest.chunk.chunks import chunk_page
from ingest.chunk.parts import split_parts
from ingest.config.schema import SiteConfig
from ingest.core.cores import core_text
from ingest.core.errors import ModelUnavailableError
from ingest.core.prompts import Prompt, Reply, estimate_tokens
from ingest.core.text import Extracted
from ingest.embedders.local_models import MULTILINGUAL_MODEL, is_english_only
from ingest.restructure.fields import read_fields
from ingest.restructure.page import restructure_page
from ingest.sync.calls.prices import price_of
from ingest.sync.dry_run import EchoLlm

# Assumed, not measured: they depend on the machine and on the hour.
_LOCAL_CHUNKS_PER_SECOND = 100
_MODEL_TOKENS_PER_SECOND = 150


@dataclass(frozen=True, slots=True)
class Estimate:
    pages: int
    chunks: int
    llm_tokens: int
    seconds: float
    cost_usd: float | None
    """None where a model's price is unknown."""


async def estimate_run(
    config: SiteConfig,
    pages: Mapping[str, int],
    texts: Sequence[tuple[str, Extracted]],
    seconds_per_page: float,
) -> Estimate:
    """`pages` is the page count of each category. `texts` are the sampled pages, each with its category."""
    sampled = defaultdict(list)
    for category, text in texts:
        sampled[category].append(await _work_for(text, category, config))
    everything = [work for works in sampled.values() for work in works]
    total: Counter[str] = Counter()
    for category, count in pages.items():
        works = sampled.get(category, everything)
        total.update({kind: n * count // len(works) for kind, n in sum(works, Counter()).items()})
    count = sum(pages.values())
    fetching = count * max(seconds_per_page, config.fetch.delay / config.fetch.batch_size)
    seconds = max(fetching, *_waits(config, total))  # the steps overlap, so the slowest sets the pace
    return Estimate(count, total["chunks"], total["in"] + total["out"], round(seconds), _cost(config, total))


def language_advice(config: SiteConfig, texts: Iterable[Extracted]) -> Iterator[str]:
    if config.embed.is_local and is_english_only(config.embed.model) and any(map(_is_foreign, texts)):
        yield f"Some pages are not English. To find them by meaning, set embed.model to {MULTILINGUAL_MODEL}"


def _is_foreign(text: Extracted) -> bool:
    """Whether the page is not English. With no declared language, many non-ASCII characters say so."""
    if text.language:
        return not text.language.startswith("en")
    return len(text.markdown.encode()) > 1.2 * len(text.markdown)


async def _work_for(text: Extracted, category: str, config: SiteConfig) -> Counter[str]:
    chunks = chunk_page(text.title, [text.passage], config.chunk)
    cores = (core_text(text.title, chunk.path, chunk.text, chunk.core) for chunk in chunks)
    work = Counter(chunks=len(chunks), embedded=sum(map(estimate_tokens, cores)))
    if not config.restructure.uses_a_model:
        return work

    async def count(prompt: Prompt) -> Reply:
        """Counts the tokens of a request that a run would make, without sending it."""
        echo = await EchoLlm().complete(prompt)
        work.update({"calls": 1, "in": echo.input_tokens, "out": echo.output_tokens})
        raise ModelUnavailableError

    small = config.restructure.model_copy(update={"escalate_to": None})
    parts, site = split_parts(text.passage, text.title), config.model_copy(update={"restructure": small})
    await restructure_page(text, parts, product="", category=category, config=site, ask=count)
    await read_fields(text, config.fields_of(category), config=small, ask=count)
    return work


def _waits(config: SiteConfig, total: Counter[str]) -> list[float]:
    """The seconds that the model, the local embedder and each rate limit would need by themselves."""
    model, embed = config.restructure, config.embed
    caps = (
        (total["calls"], model.requests_per_minute),
        (total["in"], model.tokens_per_minute),
        (total["embedded"], embed.tokens_per_minute),
    )
    return [
        total["out"] / (_MODEL_TOKENS_PER_SECOND * model.concurrency),
        total["chunks"] / _LOCAL_CHUNKS_PER_SECOND if embed.is_local else 0,
        *(60 * amount / cap for amount, cap in caps if cap),
    ]


def _cost(config: SiteConfig, total: Counter[str]) -> float | None:
    usd = 0.0
    for service, tokens in (
        (config.restructure, (total["in"], total["out"])),
        (config.embed, (total["embedded"], 0)),
    ):
        if any(tokens):
            if (price := price_of(config, service.model, date.today())) is None:
                return None
            usd += price.of(*tokens)
    return usd
