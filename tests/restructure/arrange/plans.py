"""Arranges a page by a plan that a test writes."""

from ingest.chunk.chunks import chunk_page
from ingest.config.schema import ChunkConfig
from ingest.core.text import Extracted
from ingest.restructure.arrange.assemble import assemble
from ingest.restructure.arrange.blocks import numbered_blocks
from ingest.restructure.arrange.plan import read_plan

TITLE = "Kettle K2"
PROSE = "The handle stays cool while the water boils, and the lid opens with one hand."


def section(start, heading="", *questions, **keys):
    return {"start": start, "heading": heading, "questions": list(questions), **keys}


def arrange(texts, *sections, drop=(), landmarks=(), size=1000):
    page = Extracted(TITLE, "\n\n".join(texts), tuple(landmarks))
    blocks = numbered_blocks(page.passage, page.title)
    plan = read_plan({"sections": list(sections), "drop": list(drop)}, range(len(blocks)))
    return assemble(page, blocks, [plan], size)


def chunks_of(arranged, size=1000):
    return chunk_page(TITLE, arranged.passages, ChunkConfig(size=size, overlap=0))


def chunk_with(arranged, words):
    [chunk] = [chunk for chunk in chunks_of(arranged) if words in chunk.text]
    return chunk
