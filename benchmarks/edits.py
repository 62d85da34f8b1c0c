"""The characters that are embedded again after one sentence is added to a page, by `chunk.method`.

    python -m benchmarks.edits HTML_FOLDER

Each page gets the sentence at the end of one paragraph, which a seeded generator picks.
"""

import argparse
import random
from pathlib import Path
from statistics import mean, quantiles

from ingest.chunk.chunks import chunk_page
from ingest.config.schema import ChunkConfig
from ingest.core.cores import core_text
from ingest.core.markdown import read_blocks
from ingest.core.text import Passage
from ingest.extract.page import extract_page

SENTENCE = " Since the last release this also holds for connections that were opened before the change."


def main(folder: Path) -> None:
    pick = random.Random(0).choice
    costs: dict[str, list[int]] = {"structure": [], "recursive": []}
    for file in sorted(folder.rglob("*.html")):
        page = extract_page(file.read_bytes(), f"https://manual.test/{file.name}")
        before = page.markdown
        ends = [block.end for block in read_blocks(Passage(before), page.title) if block.kind == "text"]
        if not ends:
            continue
        at = pick(ends)
        for method, cost in costs.items():
            old, new = (
                {
                    core_text(page.title, chunk.path, chunk.text, chunk.core)
                    for chunk in chunk_page(page.title, [Passage(text)], ChunkConfig(method=method))
                }
                for text in (before, before[:at] + SENTENCE + before[at:])
            )
            cost.append(sum(map(len, new - old)))
    for method, cost in costs.items():
        worst = quantiles(cost, n=20)[-1]
        print(f"{method}: {mean(cost):.0f} characters on average, {worst:.0f} at the 95th percentile")
    print(len(costs["structure"]), "pages")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
