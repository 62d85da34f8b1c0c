"""The failures of a request. One that comes with a response keeps it as evidence."""

from ingest.core.errors import IngestError, PermanentError, TransientError


class ResponseError(IngestError):
    """Never raised alone: it is mixed into a transient or a permanent error."""

    def __init__(self, message: str, status: int, body: bytes, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status, self.body, self.retry_after = status, body, retry_after


class TransientResponseError(ResponseError, TransientError):
    pass


class PermanentResponseError(ResponseError, PermanentError):
    pass


class ConnectionFailedError(TransientError):
    """No answer came, and the failure was quick enough to try again at once."""


def cut_off(url: str) -> TransientError:
    return TransientError(f"{url} broke off before its end. If it lasts, check the server")


def too_large(url: str, limit: int) -> PermanentError:
    return PermanentError(f"{url} is larger than the limit of {limit >> 20} MB. Split it, or exclude it")


def status_error(url: str, status: int, body: bytes, retry_after: float | None = None) -> ResponseError:
    said = f"{url} answered HTTP {status}"
    if status == 401:
        return PermanentResponseError(f"{said}: it needs a login. Send one in `fetch.headers`", status, body)
    if status == 403:
        # Firewalls answer so for a while when they see many requests, and to every page at once.
        remedy = (
            "Let this crawler through the site's firewall, by its User-Agent or a token in `fetch.headers`"
        )
        return TransientResponseError(f"{said}: access is refused. {remedy}", status, body)
    if status == 429:
        remedy = "Raise `fetch.delay` or lower `fetch.batch_size`"
        return TransientResponseError(f"{said}: too many requests. {remedy}", status, body, retry_after)
    if status in (202, 304, 408, 425) or status >= 500:
        return TransientResponseError(f"{said}. If it lasts, check the server", status, body, retry_after)
    return PermanentResponseError(f"{said} and no page. Correct the address, or exclude it", status, body)
