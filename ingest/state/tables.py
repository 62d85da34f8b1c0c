"""The schema. A change here needs a migration and a new `database.REVISION`."""

from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from ingest.state.causes import Code, Hold, Reason, StopCause
from ingest.state.page import Condition, Milestone, Origin, Task

metadata = sa.MetaData()

_STORED_NAMES = {
    "confirmed_ids": "certain_ids",
    "crash_count": "strikes",
    "failed_response": "evidence",
    "fetch_settings_hash": "fetch_recipe",
    "ids_unverified": "relist",
    "is_new": "news",
    "milestone": "step",
    "pending_ids": "doubtful_ids",
    "removal_confirmed": "doomed",
    "settings_hash": "recipe",
    "version": "edition",
    "version_inputs": "edition_inputs",
}
"""The columns whose name in the database is not their name in the code."""


class IdSet(sa.TypeDecorator[frozenset[str]]):
    """Vector ids, one a line. The empty set is NULL, so that queries can ask for it."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: frozenset[str] | None, dialect: sa.Dialect) -> str | None:
        return "\n".join(sorted(value)) if value else None

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> frozenset[str]:
        return frozenset(value.split("\n")) if value else frozenset()


def _column(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(_STORED_NAMES.get(name, name), kind, key=name, **options)


def _word(name: str, words: type[StrEnum], default: StrEnum | None = None) -> sa.Column[Any]:
    kind = sa.Enum(words, native_enum=False, length=16, values_callable=lambda e: [w.value for w in e])
    return _column(name, kind, nullable=default is None, server_default=default and default.value)


def _code(name: str, codes: type[Code]) -> sa.Column[Any]:
    return _column(name, sa.Enum(codes, native_enum=False, length=32))


def _text(name: str, default: str = "") -> sa.Column[str]:
    return _column(name, sa.Text, nullable=False, server_default=default)


def _count(name: str) -> sa.Column[int]:
    return _column(name, sa.BigInteger, nullable=False, server_default=sa.text("0"))


def _real(name: str, default: int = 0) -> sa.Column[float]:
    return _column(name, sa.Double, nullable=False, server_default=sa.text(str(default)))


def _flag(name: str, *, default: bool = False) -> sa.Column[bool]:
    return _column(name, sa.Boolean, nullable=False, server_default=sa.true() if default else sa.false())


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [_column(name, kind) for name in names]


def _sparse_index(name: str, present: str, *more: str) -> sa.Index:
    """Over the few pages in which one column is set."""
    index = sa.Index(name, "site_id", present, *more)

    # Naming a dialect imports it, and a run on SQLite has no use for PostgreSQL's.
    @sa.event.listens_for(index, "before_create")
    def make_partial(_: sa.Index, connection: sa.Connection, **__: Any) -> None:
        index.dialect_kwargs[f"{connection.dialect.name}_where"] = sa.text(f"{present} IS NOT NULL")

    return index


_JSON = sa.JSON(none_as_null=True)

sites = sa.Table(
    "ingest_sites",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _text("name"),
    _flag("local"),
    *_optional(sa.Text, "file", "store_target", "mirror_target", "embedder", "vector_space", "routing"),
    sa.Column("store_is_local", sa.Boolean),
    sa.Column("width", sa.Integer),
    *_optional(_JSON, "hosts", "template", "baseline", "drift", "listing_problems"),
    *map(_count, ("last_number", "pages_left")),
    *_optional(sa.Text, "settings_hash", "sync_stopped_because"),
    sa.Column("synced_at", sa.Double),
    sa.UniqueConstraint("name", "local", name="ingest_sites_name"),
)

memos = sa.Table(
    "ingest_notes",
    metadata,
    sa.Column("site_id", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    _text("text"),
)

pages = sa.Table(
    "ingest_pages",
    metadata,
    sa.Column("site_id", sa.Integer, primary_key=True),
    sa.Column("url", sa.Text, primary_key=True),
    # What the listings say. Written by the coordinator.
    _text("address"),
    _word("origin", Origin, Origin.LISTED),
    *_optional(sa.Text, "source", "seen_run"),
    sa.Column("lastmod", sa.Double),
    _count("depth"),
    _text("category", "other"),
    _flag("included", default=True),
    _flag("absent"),
    _flag("taken_over"),
    # The queue.
    _word("task", Task),
    sa.Column("lane", sa.Integer),
    _real("place"),
    *_optional(sa.Text, "run_id", "claim"),
    _count("crash_count"),
    _flag("ids_unverified"),
    # `page.JobColumns`. Written by the job that holds the claim.
    _word("milestone", Milestone, Milestone.LISTED),
    _word("condition", Condition, Condition.OK),
    _code("reason_code", Reason),
    *map(_text, ("reason", "failed_step", "title")),
    _code("hold", Hold),
    *map(_count, ("attempts", "change_streak", "length", "parts", "chunks", "checked_in", "hold_number")),
    *map(_flag, ("fell_back", "provisional", "removal_confirmed", "overlap_checked")),
    _real("checked_at"),
    _real("recheck_share", 1),
    *_optional(sa.Double, "due_at", "checked_lastmod", "published_at", "leaving_since", "forced_at"),
    *_optional(
        sa.Text, "fetch_settings_hash", "served_url", "etag", "last_modified", "media_type", "snapshot"
    ),
    *_optional(
        sa.Text,
        "failed_response",
        "extraction",
        "links",
        "text_hash",
        "canonical",
        "alias_of",
        "settings_hash",
    ),
    *_optional(sa.Text, "doc_id", "version", "version_inputs", "review", "temporary_target"),
    sa.Column("selector_matched", sa.Boolean),
    sa.Column("field_values", _JSON),
    # The mirror's step.
    *_optional(sa.Text, "mirror_handle", "mirror_checksum", "mirror_error"),
    sa.Column("mirror_due_at", sa.Double),
    _count("mirror_attempts"),
    # Last, because they are long and SQLite reads a row from its start.
    *_optional(IdSet, "pending_ids", "confirmed_ids"),
    _sparse_index("ingest_pages_backlog", "lane", "place", "url"),
    _sparse_index("ingest_pages_doc_id", "doc_id"),
    _sparse_index("ingest_pages_text_hash", "text_hash"),
    _sparse_index("ingest_pages_alias_of", "alias_of"),
    _sparse_index("ingest_pages_mirror_due", "mirror_due_at"),
)

outputs = sa.Table(
    "ingest_outputs",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    _real("needed_at"),
    sa.Column("value", sa.LargeBinary, nullable=False),
)

runs = sa.Table(
    "ingest_runs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("site_id", sa.Integer, nullable=False),
    _text("status"),
    _flag("triggered"),
    _real("queued_at"),
    *_optional(sa.Double, "started_at", "finished_at"),
    sa.Column("stop_reason", sa.Text),
    _code("stop_cause", StopCause),
    *map(_flag, ("index_was_empty", "listings_complete")),
    *map(_count, ("number", "committed_tokens", "reservations")),
    _real("committed_usd"),
    *_optional(_JSON, "request", "settings", "report"),
    sa.Index("ingest_runs_site", "site_id", "queued_at"),
)

outcomes = sa.Table(
    "ingest_outcomes",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    *map(_text, ("run_id", "url", "kind", "step", "reason")),
    _flag("is_new"),
    *map(_count, ("embedded", "reused", "deleted")),
    sa.Index("ingest_outcomes_run", "run_id", "url", "id"),
)

spend = sa.Table(
    "ingest_spend",
    metadata,
    sa.Column("run_id", sa.Text, primary_key=True),
    sa.Column("purpose", sa.Text, primary_key=True),
    sa.Column("model", sa.Text, primary_key=True),
    sa.Column("site_id", sa.Integer, nullable=False),
    *map(_count, ("calls", "input_tokens", "output_tokens")),
    sa.Column("usd", sa.Double),
)
