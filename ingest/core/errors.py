"""The four families of errors. Each adapter translates its library's exceptions into them."""


class IngestError(Exception):
    """Base of every error that `ingest` raises on purpose. The message names the cause and the remedy."""


class ConfigError(IngestError):
    """Bad usage, a bad site file or a missing key. Nothing was touched."""


class TransientError(IngestError):
    """May work later, perhaps only after `retry_after` seconds."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after

    @property
    def calls_for_a_pause(self) -> bool:
        """Whether the service as a whole wants to be left alone for a while."""
        return bool(self.retry_after) or isinstance(self, OverloadedError)


class OverloadedError(TransientError):
    """The service works, but has no capacity just now."""


class ThrottledError(OverloadedError):
    """The caller is over a short-term limit, which a smaller request may still fit."""


class PermanentError(IngestError):
    """This input will never work, though others may."""


class BlockedError(IngestError):
    """A service refuses all work: the run stops, and no page is to blame."""


class QuotaError(BlockedError):
    """A daily or monthly allowance is spent."""


class SiteBusyError(IngestError):
    """Another run of this site is under way."""


class ModelUnavailableError(IngestError):
    """This model is off for the rest of the run, and the page is to go on without it."""


def missing_extra(feature: str, extra: str) -> ConfigError:
    return ConfigError(f'{feature} needs the `{extra}` extra. In the checkout, run: pip install ".[{extra}]"')
