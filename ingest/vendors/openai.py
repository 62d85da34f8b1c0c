"""A client for any OpenAI-compatible server, and what its errors mean for a run."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import httpx
import orjson

from ingest.core.errors import BlockedError, IngestError, PermanentError, QuotaError, TransientError
from ingest.vendors.http import (
    is_transient,
    quote,
    require_sendable,
    retry_after,
    tls_context,
    transient_error,
    unusable_proxy,
)

_OPENAI_HOST = "api.openai.com"
_PASTED_ROUTE = re.compile(r"(/chat/completions|/embeddings)?/*$")
_VERSIONED = re.compile(r"/v\d")
# Vendors agree on no status for these, so their words decide.
_NO_CREDIT = re.compile(r"insufficient.balance|arrearage|credit balance|余额不足", re.IGNORECASE)
_NO_QUOTA = re.compile(r"insufficient.quota", re.IGNORECASE)
_NO_MODEL = re.compile(
    r"model.not.(found|exist)|(unknown|invalid) model|model \S+ (does )?not (exist|found)", re.I
)
_LONG_QUOTA = re.compile(r"per.(day|month)|(daily|monthly) (limit|quota)", re.IGNORECASE)
_TOO_LONG = re.compile(r"too large to process|exceeds the (available )?context", re.IGNORECASE)
_LONGEST_QUEUE = 64
"""The most requests of ours that can be ahead of one: the highest `restructure.concurrency`."""


class RejectedError(PermanentError):
    """The server refused this request as it stands. `words` may name a parameter to change."""

    def __init__(self, message: str, words: str) -> None:
        super().__init__(message)
        self.words = words.lower()


class NotFoundError(BlockedError):
    """No such model, or no such route."""


class OpenAiClient:
    def __init__(self, api_key: str | None, base_url: str | None, timeout: float) -> None:
        address = _PASTED_ROUTE.sub("", base_url or f"https://{_OPENAI_HOST}")
        parts = urlsplit(address)
        self.name = parts.netloc.rpartition("@")[2]
        self.is_openai = f".{parts.hostname}".endswith(f".{_OPENAI_HOST}")
        self._base_url = address if _VERSIONED.search(parts.path) else f"{address}/v1"
        self._api_key = api_key
        self._timeout = timeout
        self._http: httpx.AsyncClient | None = None
        self._deadlines: dict[asyncio.Timeout, int] = {}
        """Of the requests in flight, each with how often it has been restarted."""

    async def call(self, route: str, model: str, body: Mapping[str, Any] | None = None) -> Any:
        """One request: a POST of `body` if there is one, else a GET. Returns the reply's JSON."""
        try:
            content = None if body is None else orjson.dumps({"model": model, **body})
        except orjson.JSONEncodeError as error:
            raise PermanentError(f"This text cannot be sent as JSON: {error}.") from None
        reply = await self._send(route, content)
        if not reply.is_success:
            raise self._translate(reply, model)
        try:
            return orjson.loads(reply.content)
        except orjson.JSONDecodeError:
            raise self.unreadable() from None

    def unreadable(self) -> TransientError:
        return TransientError(f"The reply of {self.name} is not in OpenAI's format. Check `base_url`.")

    async def close(self) -> None:
        if self._http:
            http, self._http = self._http, None
            await http.aclose()

    async def _send(self, route: str, content: bytes | None) -> httpx.Response:
        http = self._http = self._http or self._connect()
        try:
            async with self._deadline():
                method = "GET" if content is None else "POST"
                reply = await http.request(method, f"{self._base_url}/{route}", content=content)
        except TimeoutError:
            raise TransientError(f"{self.name} did not answer within {self._timeout:g} s.") from None
        except (httpx.UnsupportedProtocol, httpx.InvalidURL):
            raise BlockedError("`base_url` is no address. Write it like http://localhost:11434/v1") from None
        except httpx.HTTPError as error:
            raise TransientError(
                f"{self.name} could not be reached: {quote(error, self._api_key)}. "
                "Check `base_url` and the network."
            ) from None
        if reply.is_success:
            self._restart_deadlines()
        return reply

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[None]:
        async with asyncio.timeout(self._timeout) as deadline:
            self._deadlines[deadline] = 0
            try:
                yield
            finally:
                del self._deadlines[deadline]

    def _restart_deadlines(self) -> None:
        """A server that answers one request at a time, as Ollama does, only now begins on the next."""
        for deadline, restarts in self._deadlines.items():
            if restarts < _LONGEST_QUEUE and not deadline.expired():
                deadline.reschedule(asyncio.get_running_loop().time() + self._timeout)
                self._deadlines[deadline] += 1

    def _connect(self) -> httpx.AsyncClient:
        headers = {"Content-Type": "application/json"}
        if self._api_key:
            require_sendable(self._api_key, "OPENAI_API_KEY")
            headers["Authorization"] = f"Bearer {self._api_key}"
        try:
            return httpx.AsyncClient(headers=headers, timeout=None, verify=tls_context())
        except (ValueError, httpx.InvalidURL):
            raise unusable_proxy() from None

    def _translate(self, reply: httpx.Response, model: str) -> IngestError:
        status, (message, code) = reply.status_code, _complaint(reply)
        said, words = f"HTTP {status}: {quote(message, self._api_key)}", f"{message} {code}"
        if status == 401:  # not quoted, since OpenAI repeats a part of the key
            return BlockedError(f"{self.name} wants a valid key (HTTP 401). Put one in OPENAI_API_KEY.")
        # DashScope answers its per-minute limit with the 429 that at OpenAI means spent credit.
        no_quota = _NO_QUOTA.search(words) and (self.is_openai or status != 429)
        if status == 402 or no_quota or _NO_CREDIT.search(words):
            return BlockedError(f"The credit at {self.name} is spent ({said}). Add credit, and run again.")
        if status == 403:
            return BlockedError(
                f"{self.name} denied access to {model} ({said}). "
                "Check the rights of OPENAI_API_KEY, and that the vendor serves this region."
            )
        if status in (404, 405, 501) or _NO_MODEL.search(words):
            return NotFoundError(
                f"{self.name} does not serve {model} ({said}). Check `model` and `base_url`."
            )
        if status == 429 and _LONG_QUOTA.search(words):
            return QuotaError(
                f"The quota for {model} at {self.name} is spent ({said}). Run again once it resets."
            )
        if status in (400, 413, 422) or (status == 500 and _TOO_LONG.search(words)):
            return RejectedError(f"{self.name} rejected this text ({said}).", words)
        if is_transient(status):
            failure = f"{self.name} failed just now ({said})."
            return transient_error(status, failure, retry_after(reply.headers))
        return BlockedError(f"{self.name} did not take the request ({said}). Check `base_url`.")


def _complaint(reply: httpx.Response) -> tuple[str, str]:
    """The server's message and its codes. The rest of a body may echo the page, which must decide nothing."""
    try:
        body = orjson.loads(reply.content)
    except orjson.JSONDecodeError:
        body = None
    match body:
        case (
            {"error": {"message": str(text), **rest}}
            | {"error": str(text), **rest}
            | {"message": str(text), **rest}
        ):
            return text, " ".join(str(rest.get(key, "")) for key in ("code", "type", "param"))
        case {"detail": [{"msg": str(text), **rest}, *_]}:
            return text, str(rest.get("loc", ""))
    return reply.text or reply.reason_phrase, ""
