"""Alembic migrations. A released one never changes."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from ingest.core.errors import ConfigError


def upgrade(connection: sa.Connection, version_table: str) -> None:
    config = Config(attributes={"connection": connection, "version_table": version_table})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise ConfigError(
            f"The state in {connection.engine.url} was written by a newer release of ingest ({error}). "
            "Upgrade ingest."
        ) from error
