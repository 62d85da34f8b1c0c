import orjson
import pytest

from ingest.chunk.chunks import chunk_page
from ingest.chunk.parts import split_parts
from ingest.config.schema import ChunkConfig
from ingest.core.text import Chunk, Passage, Picture
from ingest.sync.page_version import PageVersion
from tests.world import prose

METHODS = pytest.mark.parametrize("method", ["structure", "recursive"])


@METHODS
def test_a_picture_goes_to_the_chunk_that_has_its_text(method):
    markdown = "\n\n".join(f"## Part {n}\n\n{prose(n, 8)}\n\n[image: View {n}.]" for n in range(20))
    pictures = tuple(Picture(f"/{n}.png", at=markdown.index(f"[image: View {n}.")) for n in range(20))
    parts = split_parts(Passage(markdown, pictures=pictures))
    chunks = chunk_page("Board", parts, ChunkConfig(method=method))
    assert len(parts) > 1
    assert all((f"/{n}.png" in c.images) == (f"View {n}." in c.text) for c in chunks for n in range(20))


@METHODS
@pytest.mark.parametrize("size", [100, 1000])
def test_every_chunk_of_a_transcript_is_marked_and_within_the_size(method, size):
    picture = Picture("/a.png", at=4, path=("Specs",), text=prose(1, 40))
    config = ChunkConfig(method=method, size=size, overlap=90)
    own, *read = chunk_page("Board", [Passage("Intro", pictures=(picture,))], config)
    assert Picture.MARK not in own.text and len(read) > 2
    assert all(
        c.text.endswith(Picture.MARK) and len(c.text) <= size and c.images == ("/a.png",) for c in read
    )


def test_images_never_take_a_record_over_pinecones_limit():
    images = tuple(f"https://acme.test/{n}/{'x' * 200}.png" for n in range(500))
    chunks = (Chunk("short", images=images), Chunk("𠀀" * 8000, images=images), Chunk("none"))
    short, long, none = PageVersion({"doc_id": "d", "notes": "n" * 6000}, chunks, "", "").records().values()
    assert len(short["images"]) > len(long["images"]) > 0 and "images" not in none
    assert len(orjson.dumps(long)) < 40 * 1024
