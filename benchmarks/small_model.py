"""A very small model restructures the demo site: how often is it refused, and does an invention get in?

    python -m benchmarks.small_model BASE_URL [--model NAME]

BASE_URL is an OpenAI-compatible server, such as llama.cpp's, that runs HuggingFaceTB/SmolLM2-135M-Instruct.
Exits with 1 if a chunk holds a number that its page does not.
"""

import argparse
import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ingest.chunk.chunks import chunk_page
from ingest.chunk.parts import split_parts
from ingest.config.schema import ChunkConfig, RestructureConfig
from ingest.core.prompts import Prompt, Reply
from ingest.core.text import Extracted, Rewrite
from ingest.demo.build import build_site
from ingest.extract.page import extract_page
from ingest.llms.openai import OpenAiLlm
from ingest.restructure.instructions import THINKING_TOKENS
from ingest.restructure.rewrite import rewrite_part

_BASE = "https://demo.example"
_LIST_NUMBER = re.compile(r"^[ #*]*\d+[.)] ", re.MULTILINE)


@dataclass(frozen=True)
class Outcome:
    page: Extracted
    rewrites: list[Rewrite]

    def invented(self, text: str) -> set[str]:
        return numbers(text) - numbers(f"{self.page.title}\n{self.page.passage.markdown}")

    @property
    def invented_in_replies(self) -> set[str]:
        refused = [refusal.reply for rewrite in self.rewrites for refusal in rewrite.refusals]
        return self.invented("\n".join(refused)) | self.invented_in_chunks

    @property
    def invented_in_chunks(self) -> set[str]:
        chunks = chunk_page(self.page.title, [rewrite.passage for rewrite in self.rewrites], ChunkConfig())
        return self.invented("\n".join(chunk.text for chunk in chunks))


def numbers(text: str) -> set[str]:
    """Read without the grounding check's own scanner, which is on trial here."""
    return set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", _LIST_NUMBER.sub("", text))))


def demo_pages() -> Iterator[Extracted]:
    for path, file in build_site(_BASE).items():
        if file.media_type == "text/html" and not path.startswith(("/cart", "/blog/tag/")):
            yield extract_page(file.text, _BASE + path)


async def restructure(config: RestructureConfig) -> list[Outcome]:
    llm = OpenAiLlm(config, api_key=None)

    async def ask(prompt: Prompt) -> Reply:
        """This model does not think, and would only fill the room for it with loops."""
        return await llm.complete(
            replace(prompt, max_output_tokens=prompt.max_output_tokens - THINKING_TOKENS)
        )

    outcomes = []
    try:
        for page in demo_pages():
            about = {"title": page.title, "product": page.product_name, "category": "other"}
            parts = split_parts(page.passage, page.title)
            rewrites = [await rewrite_part(part, **about, config=config, ask=ask) for part in parts]
            outcomes.append(Outcome(page, rewrites))
            verdicts = [r.refusals[0].reasons[0] if r.refusals else "kept" for r in rewrites]
            print(f"{page.title}: {'; '.join(verdicts)}", flush=True)
    finally:
        await llm.close()
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("base_url")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    options = parser.parse_args()
    config = RestructureConfig(
        provider="openai", model=options.model, base_url=options.base_url, timeout=1800
    )
    outcomes = asyncio.run(restructure(config))

    rewrites = [rewrite for outcome in outcomes for rewrite in outcome.rewrites]
    refusals = [refusal for rewrite in rewrites for refusal in rewrite.refusals]
    kinds = Counter(kind for r in refusals for kind in {reason.partition(":")[0] for reason in r.reasons})
    got_in = sum(len(outcome.invented_in_chunks) for outcome in outcomes)
    print(f"\nReplies refused: {len(refusals)} of {len(rewrites)} ({len(refusals) / len(rewrites):.0%})")
    print("Replies with each fault:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    print(f"Numbers invented: {sum(len(outcome.invented_in_replies) for outcome in outcomes)}")
    print(f"Of those, in the chunks: {got_in}")
    return 1 if got_in else 0


if __name__ == "__main__":
    raise SystemExit(main())
