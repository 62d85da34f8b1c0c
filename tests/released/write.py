"""Has a release write the fixtures of `test_upgrade.py` and `test_interface.py`. Never edit those.

    PYTHONPATH=CHECKOUT_OF_THE_RELEASE python tests/released/write.py tests/released/COMMIT

It uses the internal names of 39c8175, so adapt the imports for a later release.
"""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

import psycopg
import stamina
from interface import interface
from scenario import UNLISTED, Installation

from ingest.app import adapters
from tests.servers import postgres
from tests.world import DAY


def live_through_trouble(installation, lose_state, save):
    """`save` is called between a write's intent and the write, and so sees what a kill would leave."""
    build_store = adapters.build_store

    def build_watched_store(site):
        store = build_store(site)
        write = store.write
        store.write = lambda **changes: (save(), write(**changes))[1]
        return store

    with installation, mock.patch.object(adapters, "build_web", return_value=installation.canned):
        listed = installation.canned.listed
        installation.canned.listed = {UNLISTED: listed.pop(UNLISTED)}
        installation.run()
        lose_state()
        installation.canned.listed = listed
        installation.run()  # recovers the unlisted page from the index
        installation.canned.decay()
        installation.wait(DAY)
        installation.run("attention")
        installation.canned.edit()
        installation.wait(60)
        with mock.patch.object(adapters, "build_store", build_watched_store):
            installation.run("attention")


def save_folder(home, target):
    shutil.copytree(home, target, ignore=shutil.ignore_patterns("*.sqlite*", "locks"))
    for path in home.rglob("*.sqlite"):
        with closing(sqlite3.connect(path)) as database:
            (target / f"{path.relative_to(home)}.sql").write_text(";\n".join(statements(database)) + ";\n")


def statements(database):
    """`iterdump` omits the format's number, and cannot dump a full-text table in a way that loads."""
    yield f"PRAGMA user_version = {database.execute('PRAGMA user_version').fetchone()[0]}"
    schema = "SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL AND name NOT GLOB 'keywords_*'"
    for kind, name, definition in database.execute(schema).fetchall():
        yield definition
        if kind == "table":
            columns = [f'"{row[1]}"' for row in database.execute(f"PRAGMA table_info({name})")]
            columns = ["rowid", *columns] if name == "keywords" else columns
            into = f"{name} (rowid, terms)" if name == "keywords" else name
            for row in database.execute(f"SELECT {', '.join(f'quote({c})' for c in columns)} FROM {name}"):
                yield f"INSERT INTO {into} VALUES ({', '.join(row)})"


def save_database(programs, url, target):
    dump = subprocess.check_output([programs / "pg_dump", "--inserts", "--no-owner", url], text=True)
    # Without comments, psql's own commands, and a setting that older servers lack.
    target.write_text(re.sub(r"(?m)^(--.*|\\.*|SET transaction_timeout.*|)\n", "", dump))


def drop_state(url):
    with psycopg.connect(url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE tablename LIKE 'ingest%'")
        names = [name for (name,) in tables if name not in ("ingest_turns", "ingest_pauses")]
        connection.execute(f"DROP TABLE {', '.join(names)}")


if __name__ == "__main__":
    target, programs = Path(sys.argv[1]).absolute(), postgres.candidates()[0]
    target.mkdir()
    (target / "interface.txt").write_text("\n".join(sorted(interface())) + "\n")
    stamina.set_active(False)
    with tempfile.TemporaryDirectory() as scratch, postgres.running(programs) as url:
        os.chdir(scratch)
        alone = Installation(Path(scratch, "alone"))
        live_through_trouble(
            alone, (alone.home / "state.sqlite").unlink, lambda: save_folder(alone.home, target / "home")
        )
        live_through_trouble(
            Installation(Path(scratch, "shared"), url),
            lambda: drop_state(url),
            lambda: save_database(programs, url, target / "postgres.sql"),
        )
