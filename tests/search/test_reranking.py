import json
import math

import pytest

from ingest.app.reranking import RERANKED, Reranking
from ingest.config.load import load_site
from ingest.core.errors import ConfigError
from ingest.core.records import Hit
from ingest.sync.hashes import SettingsHashes
from tests.search.cross_encoder import write_cross_encoder
from tests.servers.base import Answer
from tests.servers.pinecone import PineconeServer, monthly_limit, pinecone_error

pytestmark = pytest.mark.anyio

WEIGHTS = {"warranty": 0, "months": 2, "cookies": -900}
HITS = [Hit(f"/{n}", "", text, 0.5) for n, text in enumerate(["cookies", "warranty", "24 months"])]


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PINECONE_API_KEY", PineconeServer.KEY)
    (tmp_path / "sites").mkdir()

    def site(rerank, local=False, **more):
        settings = {"start": "https://acme.test", "search": {"rerank": rerank}, **more}
        (tmp_path / "sites/acme.yaml").write_text(json.dumps(settings))
        return load_site("acme", local=local)

    return site


@pytest.fixture
def pinecone(quick_retries):
    with PineconeServer() as server:
        yield server


@pytest.fixture
async def hosted(load, pinecone):
    reranking = Reranking(load({"provider": "pinecone", "base_url": pinecone.url}))
    yield reranking
    await reranking.close()


@pytest.mark.parametrize(("named", "file"), [("../model", "model.onnx"), ("my/model", "onnx/model.onnx")])
async def test_a_folder_beside_the_site_file_reranks_by_the_sigmoid(load, tmp_path, named, file):
    write_cross_encoder((tmp_path / "sites" / named).resolve(), WEIGHTS, file)
    hits = await Reranking(load({"provider": "local", "model": named})).rerank("Warranty?", HITS)
    assert [hit.url for hit in hits] == ["/2", "/1", "/0"]
    assert [hit.score for hit in hits] == pytest.approx([1 / (1 + math.exp(-2)), 0.5, 0], abs=1e-5)


async def test_the_search_decides_between_hits_that_the_reranker_finds_alike(load, tmp_path):
    write_cross_encoder(tmp_path / "model", {"cookies": -8, "year": 4, "months": 4.2})
    found = [Hit(text, "", text, 0.9 - n / 10) for n, text in enumerate(["cookies", "year", "months"])]
    hits = await Reranking(load({"provider": "local", "model": "../model"})).rerank("cookies", found)
    assert [hit.url for hit in hits] == ["year", "months", "cookies"]


async def test_a_question_that_the_model_cannot_read_keeps_its_order(load, tmp_path, caplog):
    write_cross_encoder(tmp_path / "model", WEIGHTS)
    reranking = Reranking(load({"provider": "local", "model": "../model"}))
    assert await reranking.rerank("warranty 保修多久", HITS) == HITS
    assert "does not read the question's language" in caplog.text
    assert (await reranking.rerank("warranty 🙂 S55", HITS))[0].url == "/2"


@pytest.mark.parametrize(
    ("model", "cause"), [("../model", "it has no model.onnx"), ("acme/typo", "is neither a folder")]
)
async def test_a_model_that_cannot_be_loaded_is_tried_once(load, tmp_path, caplog, model, cause):
    now = [0]
    reranking = Reranking(load({"provider": "local", "model": model}), clock=lambda: now[0])
    assert await reranking.rerank("warranty", HITS) == await reranking.rerank("warranty", HITS) == HITS
    assert len(caplog.messages) == 1 and cause in caplog.text
    write_cross_encoder(tmp_path / "model", WEIGHTS)
    now[0] += 3600
    assert await reranking.rerank("warranty", HITS) == HITS
    assert len(caplog.messages) == 2


async def test_hits_past_those_reranked_follow_in_their_order(hosted, pinecone):
    texts = ["warranty"] * (RERANKED - 1) + ["warranty months " * 900] + ["warranty months"] * 95
    hits = await hosted.rerank(
        "warranty months", [Hit(str(n), "", t, 1 - n / 99) for n, t in enumerate(texts)]
    )
    assert [int(hit.url) for hit in hits] == [RERANKED - 1, *range(RERANKED - 1), *range(RERANKED, 120)]
    scores = [hit.score for hit in hits]
    assert scores == sorted(scores, reverse=True) and 1 >= scores[0] > 0.99 and scores[-1] == 0
    assert len(pinecone.calls) == 1


@pytest.mark.parametrize(
    ("answer", "cause", "asks_again"),
    [
        (monthly_limit(), "monthly allowance", False),
        (Answer(f"Invalid API Key {PineconeServer.KEY}", 401), "PINECONE_API_KEY", False),
        (pinecone_error(503, "Unavailable"), "failed just now", True),
        (pinecone_error(400, "The query is too long"), "too long", True),
        (Answer("<html>"), "no usable answer", True),
        (Answer({"model": "m", "data": [], "usage": {"rerank_units": 1}}), "every text", True),
    ],
)
async def test_when_pinecone_fails_the_hits_stay(hosted, pinecone, caplog, answer, cause, asks_again):
    pinecone.intercept = lambda _: answer
    assert await hosted.rerank("months", HITS) == HITS
    assert cause in caplog.text and pinecone.KEY not in caplog.text
    pinecone.intercept = None
    assert (await hosted.rerank("months", HITS) != HITS) == asks_again


async def test_without_a_key_the_hits_stay(load, pinecone, monkeypatch, caplog):
    monkeypatch.delenv("PINECONE_API_KEY")
    reranking = Reranking(load({"provider": "pinecone", "base_url": pinecone.url}))
    assert await reranking.rerank("months", HITS) == HITS
    assert "PINECONE_API_KEY" in caplog.text


def test_the_local_flag_drops_only_a_hosted_reranker_and_keeps_the_index(load):
    site = load("Pinecone", local=True)
    assert not site.config.search.rerank.uses_a_model and not site.local
    assert load("local", local=True, store="pinecone").config.search.rerank.provider == "local"


def test_a_shared_model_is_inherited_only_with_its_provider(load, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/defaults.yaml").write_text("search: {rerank: {provider: local, model: ./model}}")
    assert load("local").config.search.rerank.model == str(tmp_path / "config/model")
    assert load("pinecone").config.search.rerank.model == "bge-reranker-v2-m3"
    assert not load(False).config.search.rerank.uses_a_model


@pytest.mark.parametrize(
    ("rerank", "advice"),
    [("locl", "Did you mean `local`"), ({"model": "a/b"}, "no provider"), (True, "one of")],
)
def test_a_mistake_in_the_setting_is_named(load, rerank, advice):
    with pytest.raises(ConfigError, match=advice):
        load(rerank)


def test_the_reranker_is_in_no_settings_hash(load):
    assert len({SettingsHashes.of(load(r).config, {}, "") for r in ("none", "local", "pinecone")}) == 1
