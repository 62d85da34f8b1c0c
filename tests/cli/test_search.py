import pytest

from tests.servers.pinecone import monthly_limit
from tests.world import html

RETURNS = "Send the parcel back within thirty days and we refund the full price."


@pytest.mark.parametrize("store", ["pinecone", "local"])
def test_copies_count_once_except_as_a_chatbot_sees_them(ingest, world, monkeypatch, store):
    monkeypatch.setattr("ingest.app.search._SPARE_HITS", 0)
    world.settings |= {"restructure": "none", "mirror": "none"} | (
        {"store": store} if store == "local" else {}
    )
    world.fill(2)
    for locale in ("", "/uk", "/ca", "/au"):
        title, head = (
            f"Returns | Acme {locale[1:].upper()}",
            f'<link rel="canonical" href="{locale}/returns">',
        )
        world.site.publish(f"{locale}/returns", html(title, f"<p>{RETURNS}</p>", head))
    ingest("run", "acme")

    def found(*flags):
        return [
            RETURNS in hit["text"]
            for hit in ingest("search", "acme", RETURNS, "-k", 3, "--json", *flags).json
        ]

    assert found() == [True, False, False]
    assert found("--everything") == [True, True, True]
    (world.folder / "q.csv").write_text(
        f"question,page,evidence\n{RETURNS},/uk/returns,thirty\n{RETURNS},/returns,"
    )
    assert ingest("eval", "acme", "q.csv", "-k", 1, "--json").json["hit_rate"] == 1


def test_a_reranker_is_added_at_no_cost_and_its_failure_is_a_warning(ingest, world):
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.fill(1)
    world.site.publish("/returns", html("Returns", f"<p>{RETURNS}</p>"))
    ingest("run", "acme")
    world.settings["search"] = {"rerank": "pinecone"}
    world.run()
    assert world.paid_nothing() and not world.requested()
    asked = ("search", "acme", "parcel refund", "-k", 1, "--json")
    result = ingest(*asked)
    assert [hit["score"] for hit in result.json] == [
        pytest.approx(1, abs=1e-5)
    ] and "Warning" not in result.err
    assert "bge-reranker-v2-m3" in ingest("doctor", "acme").out

    world.pinecone.intercept = lambda call: monthly_limit() if call.path == "/rerank" else None
    result = ingest(*asked)
    assert RETURNS in result.json[0]["text"] and "Warning: acme: searching without the reranker" in result.err
    assert "allowance of reranks" in ingest("doctor", "acme", code=1).out
