"""Speed and memory of the local embedder, on the chunks of a folder of HTML pages.

    python -m benchmarks.embedding HTML_FOLDER [--chunks N] [--baseline]

The baseline is fastembed's own batching of the same model.
"""

import argparse
import asyncio
import random
import resource
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import mean

from ingest.chunk.chunks import chunk_page
from ingest.config.schema import ChunkConfig, EmbedConfig
from ingest.core.cores import core_text
from ingest.embedders.local import LocalEmbedder, model_cache
from ingest.extract.page import extract_page

Embed = Callable[[list[str]], Awaitable[object]]


def sample_chunks(folder: Path, count: int) -> list[str]:
    files = sorted(folder.rglob("*.html"))
    random.Random(0).shuffle(files)
    texts: list[str] = []
    for file in files:
        page = extract_page(file.read_bytes(), "https://manual.test/")
        chunks = chunk_page(page.title, [page.passage], ChunkConfig())
        texts += (core_text(page.title, chunk.path, chunk.text, chunk.core) for chunk in chunks)
        if len(texts) >= count:
            return texts[:count]
    raise SystemExit(f"{folder} gives only {len(texts)} chunks. Name a larger folder, or lower --chunks.")


def baseline(model: str) -> Embed:
    from fastembed import TextEmbedding

    from ingest.embedders.local_runtime import native_width

    native_width(model)  # Makes our default model known to fastembed.
    embedding = TextEmbedding(model, cache_dir=str(model_cache()))
    return lambda texts: asyncio.to_thread(list, embedding.embed(texts))


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


async def main(options: argparse.Namespace) -> None:
    texts, config = sample_chunks(options.folder, options.chunks), EmbedConfig(model=options.model)
    embed = baseline(config.model) if options.baseline else LocalEmbedder(config).embed
    await embed(["This loads the model."])
    wall, cpu = time.perf_counter(), time.process_time()
    for start in range(0, len(texts), LocalEmbedder.batch_size):
        await embed(texts[start : start + LocalEmbedder.batch_size])
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{len(texts)} chunks of {mean(map(len, texts)):.0f} characters on average")
    print(f"{len(texts) / cpu:.0f} a CPU second, {len(texts) / wall:.0f} a second on {cpu / wall:.1f} cores")
    print(f"{peak_megabytes():.0f} MB at the peak")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--chunks", type=int, default=4000)
    parser.add_argument("--model", default=EmbedConfig().model)
    parser.add_argument("--baseline", action="store_true")
    asyncio.run(main(parser.parse_args()))
