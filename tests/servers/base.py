"""The loopback HTTP server under every stand-in service."""

import contextlib
import json
import ssl
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qs, urlsplit


@dataclass
class Call:
    method: str
    target: str
    headers: Message
    body: bytes
    at: float = field(default_factory=time.monotonic)
    status: int | None = None

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def params(self):
        return parse_qs(urlsplit(self.target).query)

    def param(self, name, default=""):
        return self.params.get(name, [default])[0]

    def json(self):
        return json.loads(self.body) if self.body else {}


@dataclass
class Answer:
    """`body` is bytes, text, JSON data, or an iterator of bytes to stream."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Answer(status=0)


class LoopbackServer:
    """Subclasses implement `respond`, which runs under `lock`.

    Faults are injected through two hooks, each taking the call and returning an Answer or None:
    `intercept` answers instead of the service, and `override` after the service has done the work.
    """

    def __init__(self, host="127.0.0.1", tls=None):
        self.calls = []
        self.lock = threading.RLock()
        self.intercept = self.override = None
        self._httpd = _Httpd((host, 0), _Handler)
        self._httpd.service = self
        if tls:
            self._httpd.socket = tls.wrap_socket(self._httpd.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://{host}:{self._httpd.server_port}"
        threading.Thread(target=self._httpd.serve_forever, args=(0.01,), daemon=True).start()

    def respond(self, call):
        return Answer({})

    def dispatch(self, call):
        self.calls.append(call)
        answer = self.intercept and self.intercept(call)
        if not answer:
            with self.lock:
                answer = self.respond(call)
            answer = (self.override and self.override(call)) or answer
        call.status = answer.status
        return answer

    def close(self):
        self._httpd.shutdown()
        self._httpd.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def self_signed(path):
    """A server's TLS context for 127.0.0.1. A client trusts it through the file at `path`."""
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key, name = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=loopback")
    now, day = datetime.now(UTC), timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, None)
    )
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    path.write_bytes(certificate.public_bytes(Encoding.PEM) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


class _Httpd(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(ConnectionError):  # tests kill their clients
            super().handle()

    def exchange(self):
        promised = int(self.headers.get("Content-Length", 0))
        call = Call(self.command, self.path, self.headers, self.rfile.read(promised))
        answer = self.server.service.dispatch(call) if len(call.body) == promised else HANG_UP
        if answer is HANG_UP:
            self.close_connection = True
            return
        headers, pieces = _encode(answer.body)
        self.send_response(answer.status)
        for name, value in (headers | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for piece in pieces if self.command != "HEAD" else ():
            self.wfile.write(piece)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = exchange

    def log_message(self, *_):
        pass


def _encode(body):
    if isinstance(body, Iterator):
        return {"Content-Type": "text/html", "Connection": "close"}, body
    is_json = isinstance(body, dict | list)
    text = json.dumps(body) if is_json else body
    data = text.encode() if isinstance(text, str) else text
    return {
        "Content-Type": "application/json" if is_json else "text/html",
        "Content-Length": str(len(data)),
    }, [data]
