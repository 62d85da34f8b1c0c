import hashlib
import hmac
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from ingest.core.errors import ConfigError
from ingest.server.settings import Settings
from ingest.server.web import chat
from ingest.server.web.auth import LARGEST_BODY, RATES, RequestLimiter
from ingest.server.web.credentials import SESSION_COOKIE, SESSION_SECONDS, Caller
from tests.server.harness import CHAT_TOKEN, READ_TOKEN, SLACK_SECRET, TOKEN, bearer

BROWSER = {"Accept": "text/html"}


def trigger(client, **body):
    return client.post("/runs", json=body, headers=bearer())


def slash(client, text, *, secret=SLACK_SECRET, age=0):
    body, sent_at = urlencode({"text": text, "user_id": "U1"}), str(int(time.time()) - age)
    signature = hmac.new(secret.encode(), f"v0:{sent_at}:{body}".encode(), hashlib.sha256).hexdigest()
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "X-Slack-Request-Timestamp": sent_at,
        "X-Slack-Signature": f"v0={signature}",
    }
    return client.post("/slack", content=body, headers=headers)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("INGEST_WEBHOOK_TOKEN", ""),
        ("INGEST_WEBHOOK_TOKEN", "short"),
        ("INGEST_CHAT_TOKEN", TOKEN),
        ("INGEST_READ_TOKEN", TOKEN),
        ("INGEST_READ_TOKEN", CHAT_TOKEN),
    ],
)
def test_it_does_not_start_without_a_good_token(sites, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ConfigError, match=f"{name}.*token_urlsafe"):
        Settings.load(sites.folder)


def test_each_token_opens_only_its_own_routes(client, monkeypatch):
    monkeypatch.setitem(RATES, Caller.ANONYMOUS, RATES[Caller.OWNER])
    reading = {"/search", "/retrieval", "/mcp", "/mcp/"}

    def opened(headers):
        paths = (
            "/healthz",
            "/chat",
            "/runs",
            "/runs/1",
            "/slack",
            "/",
            "/sites/acme",
            "/ask",
            "/openapi.json",
            *reading,
        )
        return {path for path in paths if client.post(path, json={}, headers=headers).status_code != 401}

    assert opened({}) == opened(bearer("wrong")) == {"/healthz"}
    assert opened(bearer(CHAT_TOKEN)) == {"/healthz", "/chat"}
    assert opened(bearer(READ_TOKEN)) == {"/healthz", *reading}
    assert len(opened(bearer())) == 12
    described = client.get("/openapi.json", headers=bearer()).json()["paths"]
    assert set(described) == {
        "/healthz",
        "/chat",
        "/runs",
        "/runs/{run_id}",
        "/slack",
        "/search",
        "/retrieval",
    }


def test_a_burst_is_one_run_and_one_follow_up(client, state, sites):
    def burst():
        with ThreadPoolExecutor(8) as pool:
            return set(pool.map(lambda _: trigger(client, site="acme").json()["run_id"], range(16)))

    [first] = burst()
    assert state.runs.get(first).request["recheck"]
    assert client.get(f"/runs/{first}", headers=bearer()).json()["status"] == "queued"
    state.runs.start(first, time.time())
    [second] = burst()
    pages = {trigger(client, url=f"{sites.website.url}/a").json()["run_id"] for _ in range(2)}
    assert len({first, second, *pages}) == 3


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ('{"site": "../sites/acme.yaml"}', 404, "The sites: acme"),
        ('{"url": "https://other.example/acme"}', 404, "host other.example"),
        ('{"url": "acme.yaml"}', 422, "not an http(s) URL"),
        ('{"site": 5}', 422, "`site` is not valid"),
        ('{"url": "https://a.example/\\ud800"}', 422, "`url` is not valid"),
        ("{}", 422, "needs `site` or `url`"),
        ("{not json", 422, "not a JSON object"),
        ("[]", 422, "not a JSON object"),
        pytest.param(" " * (LARGEST_BODY + 1), 413, "over 256 KB", id="too large"),
    ],
)
def test_a_bad_trigger_gets_a_reason_and_stores_nothing(client, state, body, status, reason):
    reply = client.post("/runs", content=body, headers=bearer() | {"Content-Type": "application/json"})
    assert reply.status_code == status and reason in reply.json()["detail"]
    assert not state.runs.sites_with_unfinished()


def test_edited_site_files_are_picked_up_and_a_broken_one_harms_only_its_site(client, sites):
    sites.write("other", start="https://other.example")
    assert trigger(client, site="other").status_code == 202
    sites.write("other", start="https://other.example", limt=5)
    broken = trigger(client, url="https://other.example/a")
    assert broken.status_code == 409 and "limt" in broken.json()["detail"]
    assert trigger(client, site="acme").status_code == 202
    sites.write("other", start="https://other.example", enabled=False)
    assert "paused" in trigger(client, site="other").json()["detail"]
    sites.write("other", name="acme")
    assert "acme.yaml and other.yaml" in trigger(client, site="acme").json()["detail"]
    (sites.folder / "other.yaml").unlink()
    assert [trigger(client, site=name).status_code for name in ("acme", "other")] == [202, 404]


def test_only_the_named_origins_may_read_chat(client):
    def allowed(path, origin):
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        return (
            "Access-Control-Allow-Origin"
            in client.options(path, headers={"Origin": origin, **asking}).headers
        )

    assert allowed("/chat", "https://shop.example")
    assert not allowed("/chat", "https://other.example") and not allowed("/runs", "https://shop.example")
    headers = bearer(CHAT_TOKEN) | {"Origin": "https://shop.example"}
    reply = client.post("/chat", json={"action": "loadPreviousSession", "sessionId": "s"}, headers=headers)
    assert (reply.json(), reply.headers["Access-Control-Allow-Origin"]) == ({"data": []}, headers["Origin"])


def test_slack_must_sign_a_recent_request(client, state):
    assert slash(client, "acme", secret="another").status_code == 401
    assert slash(client, "acme", age=330).status_code == 401
    assert not state.runs.sites_with_unfinished()
    assert slash(client, "acme").json()["text"].startswith("Refreshing acme.")
    assert slash(client, "status").json()["text"] == "acme is waiting for its turn."


def test_slack_is_answered_while_the_database_is_busy(client, backend, state, monkeypatch):
    monkeypatch.setattr(chat, "_SLACK_SECONDS", 0.05)
    stored, accept = threading.Event(), backend.inbox.accept
    monkeypatch.setattr(backend.inbox, "accept", lambda trigger: (accept(trigger), stored.set())[0])
    with state.database.transaction() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        assert "not stored yet" in slash(client, "acme").json()["text"]
    assert stored.wait(60) and state.runs.sites_with_unfinished()


def test_anonymous_callers_use_up_only_their_own_allowance(client):
    replies = [client.get("/runs/1") for _ in range(3 * RATES[Caller.ANONYMOUS].burst)]
    assert any(reply.status_code == 429 and reply.headers["Retry-After"] for reply in replies)
    assert trigger(client, site="acme").status_code == 202


def test_an_allowance_comes_back_with_time():
    now = 0.0
    limiter, rate = RequestLimiter(lambda: now), RATES[Caller.WIDGET]
    waits = [limiter.wait_needed(Caller.WIDGET, "a") for _ in range(rate.burst + 1)]
    assert waits == [0] * rate.burst + [1 / rate.per_second]
    assert limiter.wait_needed(Caller.WIDGET, "b") == 0
    now += waits[-1]
    assert limiter.wait_needed(Caller.WIDGET, "a") == 0


def test_a_session_needs_the_token_and_its_forms_the_csrf_token(client, state, monkeypatch):
    sign_in = client.get("/sites/acme/pages?q=a", headers=BROWSER).headers["Location"]
    assert client.post(sign_in, data={"token": CHAT_TOKEN}).status_code == 401
    assert client.post("/login?next=//other.example", data={"token": TOKEN}).headers["Location"] == "/"
    signed_in = client.post(sign_in, data={"token": TOKEN})
    assert signed_in.headers["Location"] == "/sites/acme/pages?q=a"
    assert "HttpOnly" in signed_in.headers["Set-Cookie"] and TOKEN not in client.cookies[SESSION_COOKIE]

    page = client.get("/sites/acme")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert client.post("/sites/acme/refresh", data={"csrf": "wrong"}).status_code == 403
    assert client.post("/runs", json={"site": "acme"}).status_code == 403
    assert not state.runs.sites_with_unfinished()
    csrf = re.search(r'name="csrf" value="(\w+)"', page.text)[1]
    assert client.post("/sites/acme/refresh", data={"csrf": csrf}).status_code == 303
    assert state.runs.sites_with_unfinished()

    stale = client.post("/sites/acme/accept", data={"csrf": "wrong", "up_to": 1}, headers=BROWSER)
    assert stale.status_code == 403 and "<p>This form is not from your session" in stale.text

    prolonged = {"Cookie": f"{SESSION_COOKIE}=9{client.cookies[SESSION_COOKIE]}"}
    assert client.get("/", headers=prolonged).status_code == 401
    later = time.time() + SESSION_SECONDS + 1
    unexpired = {"Cookie": f"{SESSION_COOKIE}={client.cookies[SESSION_COOKIE]}"}
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get("/", headers=unexpired).status_code == 401
