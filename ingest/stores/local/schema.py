"""The tables of the local store's SQLite file."""

import sqlite3

from ingest.core.cores import core_of
from ingest.core.records import Record
from ingest.stores.keywords import terms
from ingest.stores.sql import address_from, as_json, require_known_format

FORMAT = 1
MODEL = "json_extract(metadata, '$.embedding_model')"
UNOWNED = "json_extract(metadata, '$.site') IS NULL"
ADDRESS = address_from("json_extract(metadata, '$.{}')")


def find_width(connection: sqlite3.Connection, name: str) -> int | None:
    """None if the file holds no index yet."""
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    require_known_format(name, found, FORMAT)
    return connection.execute("SELECT width FROM settings").fetchone()[0] if found else None


def create(connection: sqlite3.Connection, width: int) -> None:
    connection.executescript(f"""
        -- Such a page holds ten vectors of 384 numbers. The default holds two, and wastes a quarter.
        PRAGMA page_size = 16384;
        PRAGMA journal_mode = WAL;
        BEGIN IMMEDIATE;
        CREATE TABLE settings (width INTEGER NOT NULL);
        INSERT INTO settings VALUES ({width});
        CREATE TABLE records (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, metadata TEXT NOT NULL);
        CREATE INDEX by_model ON records ({MODEL});
        CREATE INDEX unowned ON records (id) WHERE {UNOWNED};
        -- Apart from the records, so that a dense search reads vectors and nothing else.
        CREATE TABLE vectors (key INTEGER PRIMARY KEY, vector BLOB NOT NULL);
        -- The terms arrive ready-made, so the tokenizer has only to split at spaces.
        CREATE VIRTUAL TABLE keywords USING fts5(terms, tokenize = ascii);
        CREATE TRIGGER forget AFTER DELETE ON records BEGIN
            DELETE FROM vectors WHERE key = old.key;
            DELETE FROM keywords WHERE rowid = old.key;
        END;
        PRAGMA user_version = {FORMAT};
        COMMIT""")


def insert(connection: sqlite3.Connection, record: Record) -> None:
    row = (record.id, as_json(dict(record.metadata)))
    key = connection.execute("INSERT INTO records (id, metadata) VALUES (?, ?)", row).lastrowid
    connection.execute("INSERT INTO vectors VALUES (?, ?)", (key, record.vector))
    keywords = " ".join(terms(core_of(record.metadata)))
    connection.execute("INSERT INTO keywords (rowid, terms) VALUES (?, ?)", (key, keywords))
