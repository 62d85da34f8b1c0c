import os
import subprocess
import sys

import numpy as np
import pytest

from ingest.config.schema import EmbedConfig
from ingest.core.errors import BlockedError, ConfigError
from ingest.embedders import local_passages
from ingest.embedders.local import LocalEmbedder
from ingest.embedders.local_condensing import condensed, is_about_code
from ingest.embedders.local_models import MULTILINGUAL_MODEL, prefixes

pytestmark = pytest.mark.anyio

REFUNDS = "Send the parcel back within thirty days and we refund the full price."
CAMERA = "The camera has a wide lens and records in 4K."


@pytest.fixture
async def embedder():
    embedder = LocalEmbedder(EmbedConfig())
    yield embedder
    await embedder.close()


def floats(vector):
    return np.frombuffer(vector, "<f4")


def run_python(code, **variables):
    services = (
        "import asyncio, sys\n"
        "from ingest.config.schema import EmbedConfig\n"
        "from ingest.embedders.local import LocalEmbedder\n"
        "embedder = LocalEmbedder(EmbedConfig())\n"
    )
    command = [sys.executable, "-c", services + code]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


async def test_a_question_is_nearest_to_its_answer(embedder):
    refunds, camera = map(floats, (await embedder.embed([REFUNDS, CAMERA])).vectors)
    question = floats(await embedder.embed_query("Can I get my money back?"))
    assert question @ refunds > question @ camera + 0.2


async def test_a_passages_rare_words_count_more_than_in_the_models_own_mean(embedder):
    passage = "It is one of the things that we have, and it can be used with all of them, as is the stylus."
    (weighted,) = map(floats, (await embedder.embed([passage])).vectors)
    mean, detail = [floats(await embedder.embed_query(text)) for text in (passage, "Is a stylus included?")]
    assert detail @ weighted > detail @ mean + 0.02
    assert weighted @ mean > 0.85


async def test_any_text_gets_a_unit_vector_of_the_models_width(embedder):
    texts = [REFUNDS, "", " ", "阀门" * 700, "\x00\ud800", "x" * 5000]
    vectors = [floats(vector) for vector in (await embedder.embed(texts)).vectors]
    assert [len(vector) for vector in vectors] == [await embedder.width()] * len(texts) == [384] * len(texts)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


async def test_a_vector_does_not_depend_on_its_batch(embedder):
    (alone,) = (await embedder.embed([REFUNDS])).vectors
    batch = (await embedder.embed(["Hi", REFUNDS, CAMERA * 9, REFUNDS])).vectors
    assert batch[1] == batch[3] == alone


async def test_the_staged_model_of_a_long_run_gives_the_same_vectors(embedder, monkeypatch):
    texts = [REFUNDS, "", f"{CAMERA} " * 50, *(f"Call open({n}) to read." for n in range(6))]
    alone = [(await embedder.embed([text])).vectors[0] for text in texts]
    monkeypatch.setattr(local_passages, "_WORTH_STAGES", 0)
    monkeypatch.delattr(local_passages.PassageEncoder, "_run")
    assert (await embedder.embed(texts)).vectors == alone


@pytest.mark.parametrize(
    ("passage", "read"),
    [
        (
            ("Files > class Path(*parts) > Path.is_dir()", "It is true if the path's target is a folder."),
            ("files class path is dir:", "true if path target folder ."),
        ),
        (
            ("4.2. Queries", "Use `IN`, --join or run(), but don't pay $1,200.50"),
            ("queries:", "Use IN join run but don't pay $ 1,200.50"),
        ),
        (("", "```python\nrows = load(rows)\nsave(rows)\n```"), ("", "rows load save")),
        (
            ("", "| max_size | Default value: 5 |\n| min_age | Default value: 2 |"),
            ("", "max size Default value 5 min age 2"),
        ),
    ],
)
def test_a_passage_about_code_is_read_without_punctuation_fillers_and_repeats(passage, read):
    assert is_about_code(*passage) and condensed(*passage) == read


def test_an_address_does_not_make_prose_code():
    assert not is_about_code("Returns | Acme", "Write to first_name@acme.de, or see https://acme.de/my_box.")


async def test_where_a_link_leads_does_not_change_a_vector(embedder):
    texts = [f"See [{words}](https://acme.test/{page})." for words in ("returns", "prices") for page in "ab"]
    returns, returns_elsewhere, prices, _ = (await embedder.embed(texts)).vectors
    assert returns == returns_elsewhere != prices


async def test_a_condensed_passage_is_near_the_models_own_vector_of_it(embedder):
    passage = "shutil > shutil.rmtree(path)\n\nDelete an entire directory tree; the path must be a directory."
    (ours,) = map(floats, (await embedder.embed([passage])).vectors)
    assert ours @ floats(await embedder.embed_query(passage)) > 0.85


async def test_text_beyond_the_models_window_still_counts(embedder):
    long = f"{CAMERA} " * 60
    plain, extended = map(floats, (await embedder.embed([long, long + f"{REFUNDS} " * 40])).vectors)
    question = floats(await embedder.embed_query("Can I get my money back?"))
    assert question @ extended > question @ plain + 0.1


async def test_dimensions_can_narrow_a_vector_but_not_widen_it():
    narrow = LocalEmbedder(EmbedConfig(dimensions=128))
    vector = floats(await narrow.embed_query(REFUNDS))
    await narrow.close()
    assert len(vector) == 128 and np.linalg.norm(vector) == pytest.approx(1)
    with pytest.raises(ConfigError, match="only 384"):
        await LocalEmbedder(EmbedConfig(dimensions=768)).width()


async def test_an_unknown_model_is_refused_with_names_that_work():
    with pytest.raises(ConfigError, match=f"(?s)'acme/none'.*{MULTILINGUAL_MODEL}.*BAAI/bge-small-en"):
        await LocalEmbedder(EmbedConfig(model="acme/none")).embed([REFUNDS])


async def test_fastembed_offers_the_model_that_we_suggest():
    suggested = LocalEmbedder(EmbedConfig(model=MULTILINGUAL_MODEL))
    assert await suggested.width() == 384 and not suggested.english_only


def test_our_notes_on_each_model_agree_with_fastembeds():
    from fastembed import TextEmbedding

    for model in TextEmbedding.list_supported_models():
        name, description = model["model"], model["description"].lower()
        other_languages = any(
            word in description for word in ("multi-ling", "multiling", "chinese", "spanish")
        )
        other_languages &= "programming languages" not in description
        assert LocalEmbedder(EmbedConfig(model=name)).english_only != other_languages, name
        if "documents: necessary" in description or "documents: `" in description:
            assert prefixes(name)[0], name


async def test_a_model_that_cannot_be_had_blocks_the_run_and_names_the_remedy(
    embedder, tmp_path, monkeypatch
):
    monkeypatch.setenv("FASTEMBED_CACHE_PATH", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(BlockedError, match="Check the connection") as caught:
        await embedder.embed([REFUNDS])
    assert str(tmp_path) in str(caught.value)


async def test_a_cached_model_loads_without_asking_the_hub(embedder, website):
    await embedder.embed_query("Is it cached?")
    result = run_python("print(len(asyncio.run(embedder.embed_query('Hi'))))", HF_ENDPOINT=website.url)
    assert (result.stdout.strip(), result.stderr) == (str(384 * 4), "")
    assert not website.calls


def test_building_an_embedder_and_asking_about_it_loads_nothing():
    asked = "embedder.english_only, asyncio.run(embedder.width())"
    result = run_python(f"print({asked}, {{'fastembed', 'numpy'}} & set(sys.modules))")
    assert result.stdout.strip() == "True 384 set()"
