import asyncio
import gzip
import ssl
import threading
import zlib
from datetime import datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from ingest.core.errors import BlockedError, PermanentError, TransientError
from ingest.core.web import Fetched, NotFound, NotModified
from ingest.fetch import media
from ingest.fetch.errors import ResponseError
from ingest.fetch.media import OFFICE
from ingest.fetch.transport import MAX_PAGE_BYTES
from tests.extract.files import archive, docx
from tests.fetch.fetchers import paths
from tests.servers.base import HANG_UP, Answer, LoopbackServer

pytestmark = pytest.mark.anyio
PAGE = b"<!doctype html><p>Hello</p>"


async def test_a_page_then_its_conditional_get(website, fetcher):
    website.publish("/a", PAGE)
    page = await fetcher.fetch(f"{website.url}/a#top")
    assert page == Fetched(f"{website.url}/a", PAGE, "text/html", page.validators)
    assert await fetcher.fetch(page.url, page.validators) == NotModified(page.url)
    assert all(call.headers["User-Agent"].startswith("ingest/") for call in website.calls)


@pytest.mark.parametrize(
    ("path", "label", "body", "meant"),
    [
        ("/a", 'TEXT/HTML;Charset="GBK"', "<p>阀门".encode("gbk"), "text/html; charset=gbk"),
        ("/a", "application/xhtml+xml", PAGE, "text/html"),
        ("/a", "", PAGE, "text/html"),
        ("/a", "text/html", "<p>Hi".encode("utf-16"), "text/html"),
        ("/a", "application/octet-stream", b"%PDF-1.7\0", "application/pdf"),
        ("/a", "image/jp2", b"%PDF-1.7\0", "application/pdf"),
        ("/a", "text/html", b"<b>Warning</b>\n%PDF-1.7\n1 0 obj", "application/pdf"),
        ("/a", "text/html", b"<p>It starts with %PDF-1.7", "text/html"),
        pytest.param("/a", "application/zip; charset=utf-8", docx(""), OFFICE, id="docx"),
        ("/locked.xlsx", "", b"\xd0\xcf\x11\xe0", OFFICE),
        ("/a.docx", f"{OFFICE}.wordprocessingml.document", PAGE, "text/html"),
        ("/a.pdf", "application/pdf", PAGE, "text/html"),
        ("/a.md", "text/plain", b"# Title", "text/markdown"),
        ("/a.txt", "text/plain", b"Use the <p> tag", "text/plain"),
    ],
)
async def test_media_types(website, fetcher, path, label, body, meant):
    website.publish(path, body, headers={"Content-Type": label})
    page = await fetcher.fetch(website.url + path)
    assert (page.media_type, page.body) == (meant, body)


async def test_files_that_only_resemble_office_files_are_skipped(website, fetcher):
    website.publish("/plan", archive({"_rels/.rels": "", "visio/document.xml": ""}))
    website.publish("/old.doc", b"\xd0\xcf\x11\xe0")
    drawing, old = [await fetcher.fetch(website.url + path) for path in ("/plan", "/old.doc")]
    assert drawing.cause == old.cause == "file_type" and "Save it as .docx" in old.reason


@pytest.mark.parametrize("label", ["video/mp4", "application/octet-stream", "text/html"])
async def test_other_files_are_skipped_unread(website, fetcher, label):
    sent = []
    website.publish(
        "/a", (sent.append(n) or bytes(2**20) for n in range(200)), headers={"Content-Type": label}
    )
    assert (await fetcher.fetch(f"{website.url}/a")).cause == "file_type"
    assert len(sent) < 50


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("gzip", gzip.compress(PAGE)),
        ("gzip", gzip.compress(PAGE[:9]) + gzip.compress(PAGE[9:])),
        ("gzip, gzip", gzip.compress(gzip.compress(PAGE))),
        ("deflate", zlib.compress(PAGE)),
        ("deflate", zlib.compress(PAGE, wbits=-15)),
        ("gzip", PAGE),
        ("UTF-8", PAGE),
    ],
    ids=range(7),
)
async def test_content_encodings(website, fetcher, encoding, body):
    website.publish("/a", body, headers={"Content-Encoding": encoding})
    assert (await fetcher.fetch(f"{website.url}/a")).body == PAGE


async def test_the_size_limit_holds_after_decompression(website, fetcher):
    website.publish("/a", gzip.compress(b"x" * (MAX_PAGE_BYTES + 1), 1), headers={"Content-Encoding": "gzip"})
    with pytest.raises(PermanentError, match="20 MB"):
        await fetcher.fetch(f"{website.url}/a")


async def test_the_deadline_is_for_the_whole_response(website, new_fetcher):
    done = threading.Event()
    website.publish("/a", iter(lambda: None if done.wait(0.05) else b"<p>", None))
    with pytest.raises(TransientError, match=r"/a took over 1 s"):
        await new_fetcher(timeout=1).fetch(f"{website.url}/a")
    done.set()


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (PAGE, {"Content-Length": "999", "Connection": "close"}),
        (gzip.compress(PAGE)[:-12], {"Content-Encoding": "gzip"}),
    ],
    ids=["short", "short gzip"],
)
async def test_half_a_page_is_no_page(website, fetcher, body, headers):
    website.publish("/a", body, headers=headers)
    with pytest.raises(TransientError, match="broke off"):
        await fetcher.fetch(f"{website.url}/a")


@pytest.mark.parametrize("status", [404, 410])
async def test_gone(website, fetcher, status):
    website.publish("/a", status=status)
    assert await fetcher.fetch(f"{website.url}/a") == NotFound(f"{website.url}/a", status)


@pytest.mark.parametrize(
    ("status", "family", "attempts"),
    [(401, PermanentError, 1), (451, PermanentError, 1), (403, TransientError, 1), (503, TransientError, 3)],
)
async def test_a_refusal_carries_its_evidence(website, fetcher, status, family, attempts):
    website.publish("/a", PAGE, status=status)
    with pytest.raises(family) as raised:
        await fetcher.fetch(f"{website.url}/a")
    assert isinstance(raised.value, ResponseError)
    assert (raised.value.status, raised.value.body, len(website.page_calls())) == (status, PAGE, attempts)


async def test_a_passing_fault_is_retried_at_once(website, fetcher):
    website.publish("/a", PAGE)
    faults = [HANG_UP, Answer(status=502)]
    website.intercept = lambda call: faults.pop() if faults and call.path == "/a" else None
    assert (await fetcher.fetch(f"{website.url}/a")).body == PAGE


async def test_noindex_in_a_header(website, fetcher):
    website.publish("/a", PAGE, headers={"X-Robots-Tag": "NoIndex"})
    assert (await fetcher.fetch(f"{website.url}/a")).noindex


@pytest.mark.parametrize(
    ("tags", "meant"),
    [
        (["none"], True),
        (["max-snippet: 20, noindex"], True),
        (["googlebot: nofollow", "noindex"], True),
        (["googlebot: nofollow, ingest: noindex"], True),
        (["googlebot: nofollow, noindex"], False),
        (["max-image-preview: none"], False),
    ],
)
def test_whom_a_robots_tag_addresses(tags, meant):
    assert media.says_noindex(tags, "ingest") is meant


async def test_proxy_variables_are_honoured(website, new_fetcher, monkeypatch):
    with LoopbackServer() as proxy:
        proxy.intercept = lambda call: Answer(PAGE)
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert (await new_fetcher().fetch(f"{website.url}/a")).body == PAGE
    assert proxy.calls[-1].target == f"{website.url}/a" and paths(website) == []


async def test_a_bad_proxy_variable_is_named_without_its_password(website, new_fetcher, monkeypatch):
    monkeypatch.setenv("http_proxy", website.url.replace("http://", "gopher://me:hunter2@"))
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(BlockedError, match="HTTP_PROXY") as raised:
        await new_fetcher().fetch(f"{website.url}/a")
    assert "hunter2" not in str(raised.value)


async def test_an_untrusted_certificate_is_named_and_not_tried_again(new_fetcher, tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    dates = datetime(2020, 1, 1), datetime(2090, 1, 1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (tmp_path / "own.pem").write_bytes(certificate.public_bytes(Encoding.PEM) + private)
    tls, handshakes = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    tls.load_cert_chain(tmp_path / "own.pem")
    tls.sni_callback = lambda *_: handshakes.append(1)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=tls) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(TransientError, match=r"is not trusted.*SSL_CERT_FILE"):
            await new_fetcher(hosts=[url]).fetch(url)
    assert len(handshakes) == 1


async def test_quick_retries_end_once_they_have_long_been_futile(website, fetcher, monkeypatch):
    monkeypatch.setattr("ingest.fetch.client._MOST_FUTILE_RETRIES", 4)
    website.publish("/broken", "Oops", status=500)
    for _ in range(4):
        with pytest.raises(TransientError):
            await fetcher.fetch(f"{website.url}/broken")
    assert paths(website).count("/broken") == 3 + 3 + 1 + 1
