"""The connection to a Pinecone index, and what the SDK's errors mean for a run."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pinecone

from ingest.config.schema import StoreConfig
from ingest.core.errors import BlockedError, IngestError, PermanentError, QuotaError, TransientError
from ingest.stores.base import require_width
from ingest.stores.pinecone import schema
from ingest.vendors.http import is_transient, quote, retry_after, transient_error
from ingest.vendors.pinecone import is_monthly_limit, open_client

_READY_WITHIN = 300.0


class PineconeConnection:
    """The part of the store that finds or creates the index. `PineconeStore` adds the calls on records."""

    def __init__(self, config: StoreConfig, api_key: str) -> None:
        self._config, self._api_key = config, api_key
        self._name = f"The Pinecone index {config.index}"
        self._connecting = asyncio.Lock()
        self._control: pinecone.AsyncPinecone | None = None
        self._index: pinecone.AsyncIndex | None = None
        self._width, self._metric = 0, ""

    async def open(self, width: int | None) -> bool:
        description = await self._describe_when_ready()
        if description is None:
            return False
        held, self._metric = schema.width_and_metric(description)
        await self._disconnect()  # an index that was made anew has another host
        with self._translated(whole_index=True):
            index = await self._client().index(host=description.host or "")
            try:
                if not (held := held or (await index.describe_index_stats()).dimension):
                    raise schema.wrong_kind(description.name)
                require_width(self._name, held, width)
            except BaseException:
                await index.close()
                raise
        self._index, self._width = index, held
        return True

    async def create(self, width: int) -> None:
        config = self._config
        place = {"deployment_type": "managed", "cloud": config.cloud, "region": config.region}
        with self._translated(whole_index=True), suppress(pinecone.ConflictError):
            await self._client().indexes.create(
                name=config.index, schema=schema.of_index(width), deployment=place, timeout=-1
            )
        if not await self.open(width):
            raise TransientError(f"Pinecone does not show the new index {config.index} yet.")

    async def _connected(self) -> pinecone.AsyncIndex:
        async with self._connecting:
            if self._index is None:
                await self.open(None)
        if self._index is None:
            raise BlockedError(f"{self._name} does not exist. `ingest run` creates it.")
        return self._index

    async def close(self) -> None:
        await self._disconnect()
        if self._control:
            control, self._control = self._control, None
            await control.close()

    @contextmanager
    def _translated(self, *, whole_index: bool = False, upsert: bool = False) -> Iterator[None]:
        """A refused request is the fault of its records, unless it was about the `whole_index`.

        A namespace exists only from its first `upsert` on, so its absence ends any other call quietly.
        The SDK has tried four times before it raises a transient error.
        """
        try:
            yield
        except pinecone.ApiError as error:
            no_namespace = error.status_code == 404 and "namespace not found" in error.message.lower()
            if whole_index or upsert or not no_namespace:
                raise self._translate(error, whole_index) from None
        except (pinecone.PineconeValueError, pinecone.PineconeTypeError) as error:
            raise self._rejection(quote(error, self._api_key), whole_index) from None
        except pinecone.PineconeError as error:
            raise TransientError(f"Pinecone gave no usable answer: {quote(error, self._api_key)}.") from None

    def _client(self) -> pinecone.AsyncPinecone:
        if self._control is None:
            self._control = open_client(self._api_key, self._config.base_url)
        return self._control

    async def _disconnect(self) -> None:
        if self._index:
            index, self._index = self._index, None
            await index.close()

    async def _describe_when_ready(self) -> pinecone.IndexModel | None:
        deadline, pause = time.monotonic() + _READY_WITHIN, 0.1
        with self._translated(whole_index=True), suppress(pinecone.NotFoundError):
            while not (description := await self._client().indexes.describe(self._config.index)).status.ready:
                state = description.status.state
                if state in ("InitializationFailed", "Disabled") or time.monotonic() > deadline:
                    raise BlockedError(
                        f"{self._name} is not ready: its state is {state}. "
                        "Look at it in Pinecone's console, and run again."
                    )
                await asyncio.sleep(pause := min(pause * 2, 5.0))
            return description
        return None

    def _translate(self, error: pinecone.ApiError, whole_index: bool) -> IngestError:
        status, message = error.status_code, error.message.lower()
        said = f"HTTP {status}: {quote(error.message, self._api_key)}"
        if status == 401:
            return BlockedError(f"Pinecone refused the key ({said}). Put your project's in PINECONE_API_KEY.")
        if status in (402, 403):
            return BlockedError(
                f"Pinecone denied the request ({said}). Check your plan, and the rights of PINECONE_API_KEY."
            )
        if status == 404 and not whole_index:
            return BlockedError(f"{self._name} is gone ({said}). The next run creates it again.")
        if is_monthly_limit(error):
            return QuotaError(
                f"Pinecone's monthly allowance is spent ({said}). Upgrade, or wait for next month."
            )
        if is_transient(status):
            delay = retry_after(error.headers or {})
            return transient_error(status, f"Pinecone failed just now ({said}).", delay)
        return self._rejection(said, whole_index or "dimension of the index" in message)

    def _rejection(self, said: str, whole_index: bool) -> IngestError:
        if whole_index:
            return BlockedError(f"{self._name} cannot be used ({said}). Check `store` in the site file.")
        return PermanentError(f"Pinecone rejected the request ({said}).")
