"""The google-genai client, and what its errors mean for a run."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from ingest.core.errors import BlockedError, IngestError, PermanentError, QuotaError, TransientError
from ingest.vendors.http import (
    is_transient,
    quote,
    require_sendable,
    retry_after,
    transient_error,
    unusable_proxy,
)

if TYPE_CHECKING:
    import ssl

    import httpx2
    from google.genai import Client
    from google.genai.errors import APIError
    from google.genai.models import AsyncModels

_ABOUT_A_SETTING = re.compile(r"thinking|dimensionality|model name", re.IGNORECASE)


class GeminiClient:
    """Loads the SDK, which takes most of a second, with the first call."""

    def __init__(self, api_key: str, base_url: str | None, timeout: float) -> None:
        self._api_key = api_key
        self._base_url = base_url
        self._timeout = timeout
        self._connections: dict[str, tuple[Client, httpx2.AsyncClient]] = {}
        """By API version."""

    @asynccontextmanager
    async def calling(self, model: str) -> AsyncIterator["AsyncModels"]:
        """Wraps one call in its deadline, and translates what it raises."""
        import httpx2
        from google.genai.errors import APIError

        version = "v1beta" if model.endswith("-latest") else "v1"  # v1 knows no such alias
        sdk, _ = self._connections[version] = self._connections.get(version) or self._connect(version)
        try:
            async with asyncio.timeout(self._timeout):
                yield sdk.aio.models
        except APIError as error:
            raise _translate(error, model, self._api_key) from None
        except TimeoutError:
            raise TransientError(f"Gemini did not answer within {self._timeout:g} s.") from None
        except (httpx2.UnsupportedProtocol, httpx2.InvalidURL):
            raise BlockedError("Gemini's `base_url` is no address. Write it like https://host") from None
        except httpx2.HTTPError as error:
            raise TransientError(f"Gemini could not be reached: {quote(error, self._api_key)}.") from None
        except (ValueError, TypeError, AttributeError) as error:  # how the SDK trips over a foreign reply
            raise TransientError(f"Gemini's reply was unreadable: {quote(error, self._api_key)}.") from None

    async def close(self) -> None:
        while self._connections:
            _, (sdk, http) = self._connections.popitem()
            sdk.close()
            await http.aclose()

    def _connect(self, version: str) -> "tuple[Client, httpx2.AsyncClient]":
        import httpx2
        from google.genai import Client, types

        require_sendable(self._api_key, "GEMINI_API_KEY")
        # Left to itself the SDK moves to aiohttp wherever that is installed, and raises other errors.
        tls = _tls_context()
        try:
            http = httpx2.AsyncClient(timeout=None, verify=tls)
        except (ValueError, httpx2.InvalidURL):
            raise unusable_proxy() from None
        options = types.HttpOptions(
            base_url=self._base_url,
            api_version=version,
            httpx_async_client=http,
            client_args={"verify": tls},
            async_client_args={"ssl": tls},
        )
        return Client(api_key=self._api_key, vertexai=False, http_options=options), http


@cache
def _tls_context() -> "ssl.SSLContext":
    """Loading the certificates is slow, and the SDK would do it three times for each client."""
    import httpx2

    return httpx2.create_ssl_context()


def _translate(error: "APIError", model: str, api_key: str) -> IngestError:
    message = str(error.message or error.status or "")
    said = f"HTTP {error.code}: {quote(message, api_key)}"
    reason = _detail(error, "ErrorInfo").get("reason", "")
    if error.code == 401 or reason.startswith("API_KEY_") or "API key" in message:
        return BlockedError(
            f"Gemini refused the key ({said}). Put a key from https://aistudio.google.com/apikey "
            "in GEMINI_API_KEY."
        )
    if error.code == 402 or "credits are depleted" in message:
        return BlockedError(f"Gemini's prepaid credit is spent ({said}). Add credit in Google AI Studio.")
    if error.status == "FAILED_PRECONDITION":
        return BlockedError(
            f"Gemini does not serve this region or account ({said}). Turn on billing, run from a "
            "supported region, or use `provider: openai` with another vendor."
        )
    if error.code == 403:
        return BlockedError(f"Gemini denied access to {model} ({said}). Check the project of GEMINI_API_KEY.")
    if error.code == 404:
        return BlockedError(f"Gemini has no model {model} ({said}). Name a current one in the site file.")
    if error.code == 429 and (spent := _spent_quota(error, message, model)):
        return spent
    if is_transient(error.code):
        failure = f"Gemini could not serve {model} just now ({said})."
        return transient_error(error.code, failure, _delay(error))
    if error.code in (400, 413) and not _ABOUT_A_SETTING.search(message):
        return PermanentError(f"Gemini rejected this text ({said}).")
    return BlockedError(f"Gemini rejected the request for {model} ({said}). Check the model's settings.")


def _spent_quota(error: "APIError", message: str, model: str) -> QuotaError | None:
    """A quota that waiting a minute does not refill. These come with a short `retryDelay` all the same."""
    if re.search(r"limit: 0\b", message):
        return QuotaError(
            f"This key's plan has no quota for {model}. Turn on billing, or name another model."
        )
    if "spending cap" in message:
        return QuotaError("Gemini's monthly spending cap is reached. Raise it in Google AI Studio.")
    for violation in _detail(error, "QuotaFailure").get("violations", ()):
        if "PerDay" in violation.get("quotaId", ""):
            size = f" of {violation['quotaValue']}" if "quotaValue" in violation else ""
            return QuotaError(
                f"Gemini's daily quota{size} for {model} is spent. It resets at midnight Pacific time: "
                "run again then, or turn on billing."
            )
    return None


def _delay(error: "APIError") -> float | None:
    if stated := re.fullmatch(r"(\d+(?:\.\d+)?)s", str(_detail(error, "RetryInfo").get("retryDelay"))):
        return float(stated[1])
    return retry_after(getattr(error.response, "headers", {}))


def _detail(error: "APIError", kind: str) -> dict[str, Any]:
    match error.details:
        case {"error": {"details": [*details]}}:
            return next((d for d in details if d.get("@type", "").endswith(f".{kind}")), {})
    return {}
