"""What the Pinecone SDK's errors mean for a run. It has tried four times before it raises a transient one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ingest.core.errors import BlockedError, IngestError, PermanentError, QuotaError, TransientError
from ingest.vendors.http import is_transient, quote, retry_after

if TYPE_CHECKING:
    from pinecone import ApiError


@contextmanager
def translated(
    index: str, api_key: str, *, whole_index: bool = False, namespace_may_be_missing: bool = False
) -> Iterator[None]:
    """A refused request is the fault of its records, unless it was about the `whole_index`.

    A namespace exists only from its first record on. Where it may be missing, that ends the block quietly.
    """
    from pinecone import ApiError, PineconeError, PineconeTypeError, PineconeValueError

    try:
        yield
    except ApiError as error:
        if not (namespace_may_be_missing and _is_missing_namespace(error)):
            raise _from_reply(error, index, api_key, whole_index) from None
    except (PineconeValueError, PineconeTypeError) as error:
        raise _rejection(quote(error, api_key), index, whole_index) from None
    except PineconeError as error:
        raise TransientError(f"Pinecone gave no usable answer: {quote(error, api_key)}.") from None


def _is_missing_namespace(error: "ApiError") -> bool:
    return error.status_code == 404 and "namespace not found" in error.message.lower()


def _from_reply(error: "ApiError", index: str, api_key: str, whole_index: bool) -> IngestError:
    status, message = error.status_code, error.message.lower()
    said = f"HTTP {status}: {quote(error.message, api_key)}"
    if status == 401:
        return BlockedError(f"Pinecone refused the key ({said}). Put your project's key in PINECONE_API_KEY.")
    if status in (402, 403):
        return BlockedError(
            f"Pinecone denied the request ({said}). Check your plan, and the rights of PINECONE_API_KEY."
        )
    if status == 404 and not whole_index:
        return BlockedError(f"The Pinecone index {index} is gone ({said}). The next run creates it again.")
    if status == 429 and ("MONTHLY_LIMIT_EXCEEDED" in str(error.body) or "current month" in message):
        return QuotaError(f"Pinecone's monthly allowance is spent ({said}). Upgrade, or wait for next month.")
    if is_transient(status):
        return TransientError(
            f"Pinecone failed just now ({said}).", retry_after=retry_after(error.headers or {})
        )
    return _rejection(said, index, whole_index or "dimension of the index" in message)


def _rejection(said: str, index: str, whole_index: bool) -> IngestError:
    if whole_index:
        return BlockedError(
            f"Pinecone cannot use the index {index} ({said}). Check `store` in the site file."
        )
    return PermanentError(f"Pinecone rejected the request ({said}).")
