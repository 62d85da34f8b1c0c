"""A PostgreSQL address, read in one way for the state and for the pgvector store."""

from typing import Any

from ingest.core.errors import ConfigError

_SCHEMES = ("postgresql://", "postgres://")
_DEFAULTS = {"connect_timeout": "10", "keepalives_idle": "30", "application_name": "ingest"}


def connection_settings(url: str, setting: str) -> dict[str, Any]:
    """`setting` names where the address came from. libpq's own complaint would show its password."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        given = conninfo_to_dict(url) if url.startswith(_SCHEMES) else None
    except ProgrammingError:
        given = None
    if given is None or "@" in f"{given.get('host')}{given.get('dbname')}":
        raise ConfigError(
            f"{setting} must look like postgresql://user:password@host/database. "
            "In the password, write @ as %40, / as %2F and % as %25."
        )
    return {**_DEFAULTS, **given, "client_encoding": "utf8"}
