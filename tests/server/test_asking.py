"""`/search`, `/retrieval`, MCP and questions in chat, over one small index."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import httpx2
import lxml.html
import pytest
from markdown_it import MarkdownIt
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from ingest.app import search
from ingest.core.records import Hit
from ingest.server.application import build_application
from ingest.server.chat.conversation import Answer, Excerpt
from ingest.server.chat.markup import as_markdown, as_slack_text
from ingest.server.web.dify import MetadataFilter, MetadataTest, RetrievedRecord
from ingest.stores.local.store import LocalStore
from tests.server.harness import READ_TOKEN, bearer

QUESTION = "how are the lanterns tested"
LANTERNS = "Our lanterns are made by hand"


@pytest.fixture
def indexed(sites):
    sites.write(categories={"kitchen": ["/kettles"]})
    sites.publish(3)
    sites.run()
    return sites


def post(client, path, **body):
    return client.post(path, json=body, headers=bearer(READ_TOKEN))


def test_one_searcher_serves_all_until_the_site_or_its_index_changes(client, sites, tmp_path, monkeypatch):
    opened, closed, build = [], [], search.build_store
    monkeypatch.setattr(search, "build_store", lambda site: opened.append(build(site)) or opened[-1])
    close = LocalStore.close
    monkeypatch.setattr(LocalStore, "close", lambda store: closed.append(store) or close(store))

    def titles(_=None):
        return [hit["title"] for hit in post(client, "/search", site="acme", question=QUESTION).json()]

    early = post(client, "/search", site="acme", question=QUESTION)
    assert early.status_code == 409 and "no index yet" in early.json()["detail"]
    sites.publish(2)
    sites.run()
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(titles, range(16))) == [["Lanterns", "Kettles"]] * 16
    assert LANTERNS in client.get(f"/sites/acme/search?q={QUESTION}", headers=bearer()).text
    assert len(opened) == 2

    next(tmp_path.glob("home/sites/acme/index-*.sqlite")).unlink()
    sites.publish(3)
    sites.run()
    assert len(titles()) == 3
    sites.write(enabled=False)
    assert len(titles()) == 3
    assert [store in closed for store in opened] == [True, True, False]


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ({"site": "other"}, 404, "The sites: acme"),
        ({"question": " "}, 422, "`question`"),
        ({"question": "x" * 4001}, 422, "4000"),
        ({"k": 101}, 422, "`k`"),
    ],
)
def test_a_bad_search_gets_a_reason(client, body, status, reason):
    reply = post(client, "/search", **{"site": "acme", "question": QUESTION} | body)
    assert reply.status_code == status and reason in reply.json()["detail"]


def test_dify_gets_records_by_threshold_and_conditions(client, indexed):
    def records(threshold=0.0, joined="and", *tests):
        keys = ("name", "comparison_operator", "value")
        conditions = [dict(zip(keys, test, strict=True)) for test in tests]
        return post(
            client,
            "/retrieval",
            knowledge_id="acme",
            query=QUESTION,
            retrieval_setting={"top_k": 2, "score_threshold": threshold},
            metadata_condition={"logical_operator": joined, "conditions": conditions},
        ).json()["records"]

    first, second = records()
    assert LANTERNS in first["content"] and first["metadata"]["url"] == f"{indexed.website.url}/lanterns"
    assert records((first["score"] + second["score"]) / 2) == [first]
    tests = ("category", "is", "kitchen"), (["url"], "end with", "/compasses")
    assert [record["title"] for record in records(0, "and", tests[0])] == ["Kettles"]
    assert {record["title"] for record in records(0, "or", *tests)} == {"Kettles", "Compasses"}
    assert records(0, "and", *tests) == []


def test_dify_gets_its_error_codes(client):
    def refusal(headers, **more):
        reply = client.post("/retrieval", json={"knowledge_id": "x", "query": "y"} | more, headers=headers)
        return reply.status_code, reply.json().get("error_code") or reply.json()["detail"]

    assert refusal({"Authorization": READ_TOKEN}) == (401, 1001)
    assert refusal(bearer("wrong")) == (401, 1002)
    assert refusal(bearer(READ_TOKEN)) == (404, 2001)
    test = {"name": "price", "comparison_operator": ">", "value": "cheap"}
    status, detail = refusal(bearer(READ_TOKEN), metadata_condition={"conditions": [test]})
    assert status == 422 and "needs a number" in detail


def test_difys_operators_and_scores():
    metadata = {"price": 20.0, "tags": ["red", "blue"], "published": "2026-03-01", "sale": True, "note": ""}
    passing = [
        *[("price", *test) for test in (("=", "20"), ("is", 20), ("≥", 20), ("<", 100), ("≠", 2))],
        *[("tags", *test) for test in (("is", "red"), ("in", "green, blue"), ("not contains", "green"))],
        *[("published", *test) for test in (("after", "2026-02-28"), ("before", 1_800_000_000))],
        *[("sale", "is", "true"), ("note", "empty", None), ("none", "empty", None), ("none", "is not", "a")],
    ]
    failing = [("price", ">", 20), ("tags", "is not", "red"), ("tags", ">", 1), ("none", "<", 1)]
    assert passing == [
        (name, operator, value)
        for name, operator, value in passing + failing
        if MetadataTest(name=name, comparison_operator=operator, value=value).passes(metadata)
    ]
    assert [RetrievedRecord.of(Hit("u", "", "t", score)).score for score in (-0.2, 0.5, 1.001)] == [0, 0.5, 1]


def test_a_condition_finds_the_copy_that_a_hit_stands_for():
    british = Hit("/en-gb/returns", "Returns", "30 days", 0.5, {"language": "en-GB"})
    hit = Hit("/returns", "Returns", "30 days", 0.5, {"language": "en"}, (british,))
    test = {"name": "language", "comparison_operator": "is", "value": "en-GB"}
    assert MetadataFilter(conditions=[test]).choose(hit) == british


@pytest.mark.anyio
@pytest.mark.parametrize(("over", "mode"), [("stdio", "auto"), ("http", "auto"), ("http", "legacy")])
async def test_the_mcp_sdks_client_searches_and_reads(indexed, backend, over, mode):
    site = indexed.website
    site.publish("/new", "<p>Not indexed.</p>")
    requests = len(site.calls)
    http = httpx2.AsyncClient(
        transport=httpx2.ASGITransport(build_application(backend)), headers=bearer(READ_TOKEN)
    )
    server = (
        streamable_http_client("https://behind-a-proxy.example/mcp", http_client=http)
        if over == "http"
        else StdioServerParameters(
            command=sys.executable, args=["-m", "ingest", "mcp", "acme"], env=dict(os.environ)
        )
    )
    async with http, Client(server, mode=mode) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            return result.is_error, result.content[0].text

        assert [tool.name for tool in (await client.list_tools()).tools] == ["search", "read_page"]
        [hit] = (await client.call_tool("search", {"question": QUESTION, "k": 1})).structured_content[
            "result"
        ]
        assert LANTERNS in hit["text"]
        assert "Our kettles" in (await call("search", question=QUESTION, category="kitchen"))[1]
        assert LANTERNS in (await call("read_page", url=f"{hit['url']}/?utm_source=x#top"))[1]
        failed, reason = await call("search", question=QUESTION, site="other")
        assert failed and "The sites: acme" in reason
        failed, reason = await call("read_page", url=f"{site.url}/new")
        assert failed and "nothing is fetched" in reason
    assert len(site.calls) == requests


def test_without_the_mcp_extra_only_its_route_is_off(client, monkeypatch):
    monkeypatch.delitem(sys.modules, "ingest.server.mcp_tools", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    reply = post(client, "/mcp")
    assert reply.status_code == 501 and "`mcp` extra" in reply.json()["detail"]


def test_a_question_in_chat_gets_passages_of_the_site_in_mind(client, indexed, state):
    def say(text, session="one"):
        return client.post("/chat", json={"sessionId": session, "chatInput": text}, headers=bearer()).json()

    link = f"[Lanterns]({indexed.website.url}/lanterns)"
    assert link in say(QUESTION)["output"]
    indexed.write("other", start="https://other.example")
    assert "The sites: acme, other" in say(QUESTION)["output"]
    assert LANTERNS in say("Do acme lanterns work with node.js?")["output"]
    assert link in say("lanterns 怎么测试")["output"]
    assert link not in say(QUESTION, "two")["output"]
    assert "Nothing of other is indexed yet" in say("What does other.example sell?")["output"]
    assert not state.runs.sites_with_unfinished()
    assert say("Can you refresh it?")["output"].startswith("Refreshing other.")


def test_chat_does_not_wait_for_a_slow_search(backend, monkeypatch):
    monkeypatch.setattr(backend.searchers, "search", lambda *_: Future())
    assert "taking long" in backend.chat.answer(QUESTION, "one", seconds=0).lines[0]


def test_a_pages_text_stays_text_in_markdown_and_slack():
    lines = ["# Big", "![x](y) <img src=x> **b** &lt;", "1. one", "- two", "a | b", "|-|-|", "===", "<!here>"]
    answer = Answer([], excerpts=[Excerpt("a](b) <i>", "https://a.example/p_(1)", "\n    ".join(lines))])
    page = lxml.html.fromstring(MarkdownIt("commonmark").enable("table").render(as_markdown(answer)))
    assert {element.tag for element in page.iterdescendants()} == {"p", "a", "blockquote", "br"}
    assert page.text_content().split() == " ".join(["a](b) <i>", *lines]).split()
    assert page.xpath("//a/@href") == ["https://a.example/p_%281%29"]
    assert "<" not in as_slack_text(answer) and "&lt;!here&gt;" in as_slack_text(answer)
