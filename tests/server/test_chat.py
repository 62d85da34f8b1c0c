import pytest

from ingest.server.chat.conversation import find_addresses
from ingest.sync.report import PageCounts, Problem, Report
from tests.server.harness import bearer


@pytest.mark.parametrize(
    ("message", "addresses"),
    [
        ("please add <https://a.example/p>.", ["https://a.example/p"]),
        ("(see https://a.example/p?x=1&y=2), thanks!", ["https://a.example/p?x=1&y=2"]),
        ("https://a.example/wiki/Pump_(water).", ["https://a.example/wiki/Pump_(water)"]),
        ("[b.example](https://a.example/p)", ["https://a.example/p"]),
        ("<https://a.example/p|b.example/q>", ["https://a.example/p"]),
        ("**https://a.example/p**", ["https://a.example/p"]),
        ("https://a.example/p,https://a.example/q", ["https://a.example/p", "https://a.example/q"]),
        ("请更新https://a.example/sitemap.xml谢谢", ["https://a.example/sitemap.xml"]),
        ("把https://a.example/p和https://a.example/q加进去", ["https://a.example/p", "https://a.example/q"]),
        ("更新https://a.example这个网站", ["https://a.example"]),
        ("收录“https://a.example/产品/白板”，谢谢", ["https://a.example/产品/白板"]),
        ("https://a.example/s55白板.html的内容", ["https://a.example/s55白板.html"]),
        ("add www.a.example/p, please", ["www.a.example/p"]),
        ("write to sales@a.example about version 2.5", []),
    ],
)
def test_addresses_end_where_the_sentence_goes_on(message, addresses):
    assert find_addresses(message)[0] == addresses


@pytest.fixture
def asked(sites, backend, state):
    """What a message queues, as (site, urls). Nothing runs it, so these hosts are never contacted."""
    sites.write(start="https://acme.example/sitemap.xml", keywords=["anvil", "铁砧"], exclude=["/cart"])
    sites.write("news", start="https://acme.example/news.xml", include=["/news/**"])

    def ask(message):
        runs = map(state.runs.get, backend.chat.answer(message, "one").run_ids)
        return [(state.sites.get(run.site_id).name, run.request["urls"]) for run in runs]

    return ask


@pytest.mark.parametrize(
    ("message", "runs"),
    [
        ("refresh Acme", [("acme", [])]),
        ("请更新铁砧网站", [("acme", [])]),
        ("更新anvil和news", [("acme", []), ("news", [])]),
        ("http://www.acme.example/sitemap.xml?utm_source=chat", [("acme", [])]),
        ("https://acme.example/news.xml", [("news", [])]),
        ("https://acme.example/news/1", [("news", ["https://acme.example/news/1"])]),
        ("acme.example/about", [("acme", ["https://acme.example/about"])]),
        ("our status page: https://acme.example/status", [("acme", ["https://acme.example/status"])]),
        ("refresh acme.example", [("acme", []), ("news", [])]),
        ("anvils are heavy", []),
        ("acme status", []),
        ("https://acme.example/cart", []),
        ("refresh acme from https://other.example/acme", []),
        ("other.example/acme", []),
        ("https://acme.example@other.example/", []),
        ("https://acme.example.other.example/", []),
        ("https://acme.example:8443/about", []),
        ("ftp://acme.example/about", []),
        (" ".join(f"https://acme.example/{n}" for n in range(21)), []),
    ],
)
def test_a_message_starts_only_what_it_names(asked, message, runs):
    assert asked(message) == runs


def test_status_tells_of_this_conversations_run_in_its_language(backend, state):
    def say(message, conversation="one"):
        return " ".join(backend.chat.answer(message, conversation).lines)

    [run_id] = backend.chat.answer("acme", "one").run_ids
    assert say("status?") == "acme is waiting for its turn."
    assert say("status", "two") == "No run has been started in this conversation."
    report = Report("acme", verdict="in_sync", pages=PageCounts(added=2, unchanged=1200))
    state.runs.finish(run_id, report.to_dict())
    done = "acme is done: 2 added, 1,200 unchanged."
    assert say("Status") == done
    state.sites.update(1, synced_at=1.0)
    assert say("acme status", "two") == f"{done} acme is in sync."
    state.sites.update(1, listing_problems=["The sitemap is down."])
    assert say("acme status", "two") == f"{done} acme needs attention. The sitemap is down."
    assert say("现在什么状态") == "acme 已完成：新增 2 页，未变 1,200 页。"
    assert say("hello").endswith("The sites: acme.")


def test_a_pages_words_are_no_markdown_to_the_widget(client, state):
    def send(text):
        return client.post("/chat", json={"sessionId": "s", "chatInput": text}, headers=bearer()).json()

    problem = Problem("", "fetch", "It says ![x](y) <b>_now_</b> in a_b")
    state.runs.finish(
        send("acme")["run_id"], Report("acme", status="attention", problems=[problem]).to_dict()
    )
    assert send("status")["output"].endswith(r"It says !\[x\](y) \<b\>\_now\_\</b\> in a_b")


def test_a_sites_status_gives_one_reason(backend, state):
    [run_id] = backend.chat.answer("acme", "one").run_ids
    problem = Problem(url="https://acme.example/about", step="fetch", reason="HTTP 500.")
    state.runs.finish(run_id, Report("acme", status="attention", problems=[problem]).to_dict())
    [line] = backend.chat.answer("acme status", "one").lines
    assert line.endswith("HTTP 500. acme needs attention.")


def test_a_run_that_is_asked_for_twice_has_one_line(sites, backend):
    sites.write(start="https://acme.example/sitemap.xml")
    answer = backend.chat.answer("https://acme.example/about acme.example/about", "one", follows_runs=True)
    assert answer.lines == ["Ingesting https://acme.example/about into acme."] and len(answer.run_ids) == 1
