"""Reads the questions of `ingest eval`, from a spreadsheet's CSV or from JSON Lines."""

import csv
import io
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import product
from pathlib import Path

import orjson

from ingest.config.files import read_text, require_unicode
from ingest.core.errors import ConfigError

_KEYS = ("question", "page", "evidence")
_EXAMPLE = '{"question": "How long is the warranty?", "page": "/help/warranty", "evidence": "24 months"}'
_FORMATS = f"Write CSV under the header question,page,evidence, or each question on a line like {_EXAMPLE}"

_Row = list[tuple[str, object]]
"""A row's keys and values. The keys are as the user wrote them, and may repeat."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class EvalQuestion:
    question: str
    page: str
    evidence: str = ""
    where: str = field(default="A question", compare=False)
    """Its file and line, for errors."""


def read_questions(path: Path) -> list[EvalQuestion]:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise ConfigError(f"{path} is a workbook. Save its sheet as CSV UTF-8")
    text = read_text(path)
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith(("{", "["))
    rows = list(_json_rows(text, path) if is_json else _csv_rows(text, path))
    if not rows:
        raise ConfigError(f"{path} has no questions. {_FORMATS}")
    questions = [_question(row, where) for where, row in rows]
    unread = {
        key or "(no name)" for _, row in rows for key, value in row if value and _normal_key(key) not in _KEYS
    }
    if unread and not any(question.evidence for question in questions):
        log.warning(
            "%s has no `evidence`, so any chunk of the right page counts. Not read: %s.",
            path,
            ", ".join(sorted(unread)),
        )
    return questions


def _json_rows(text: str, path: Path) -> Iterator[tuple[str, _Row]]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise ConfigError(
                f"{where} is not JSON: {error.msg}, at column {error.colno}. "
                f"Write each question on one line, like {_EXAMPLE}"
            ) from None
        if not isinstance(row, dict):
            raise ConfigError(
                f"{where} is not a JSON object. Write each question on one line, like {_EXAMPLE}"
            )
        yield where, list(row.items())


def _csv_rows(text: str, path: Path) -> Iterator[tuple[str, _Row]]:
    if not text.strip():
        return
    lines = io.StringIO(text).readlines()
    header_line, delimiter, header = _find_header(lines, path)
    reader = csv.reader(lines[header_line:], delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        where = f"{path}, line {header_line + reader.line_num + 1}"
        try:
            cells = next(reader, None)
        except csv.Error as error:
            raise ConfigError(
                f"{where} cannot be read as CSV: {error}. A cell that starts with a quote must end with one, "
                "and a quote inside it must be doubled"
            ) from None
        if cells is None:
            return
        if "".join(cells[len(header) :]).strip():
            raise ConfigError(
                f"{where} has {len(cells)} cells, and the header has {len(header)}. "
                f"Put quotes around a cell that holds {delimiter!r}"
            )
        if "".join(cells).strip() and cells != header:
            yield where, list(zip(header, cells, strict=False))


def _find_header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    """The header's line number, delimiter and cells. A title, or Excel's `sep=;`, may stand above it."""
    declared = re.match(r'"?sep=([^"\n])', lines[0], re.IGNORECASE)
    delimiters = declared[1] if declared else ",;\t|"
    # Exact names first, or a title such as "Questions, by page" would pass for a misspelt header.
    for name_of, (number, line), delimiter in product(
        (_normal_key, _intended_key), enumerate(lines[:20], 1), delimiters
    ):
        with suppress(csv.Error, ValueError):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if {"question", "page"} <= set(map(name_of, cells)):
                return number, delimiter, cells
    raise ConfigError(f"{path}, line 1: the file has no header with `question` and `page`. {_FORMATS}")


def _question(row: _Row, where: str) -> EvalQuestion:
    values = dict.fromkeys(_KEYS, "")
    for key, value in row:
        if (name := _normal_key(key)) in _KEYS and (text := _text(value, key, where)):
            if values[name] not in ("", text):
                raise ConfigError(f"{where} has `{name}` twice. Keep one")
            values[name] = text
    for key, value in row:
        if value and _normal_key(key) not in _KEYS and (meant := _intended_key(key)) and not values[meant]:
            raise ConfigError(f"{where} has `{key}`, which is not read. Did you mean `{meant}`? Rename it")
    for name, example in (("question", "How long is the warranty?"), ("page", "/help/warranty")):
        if not values[name]:
            raise ConfigError(f"{where} has no `{name}`. Give it one, like {example}")
    return EvalQuestion(**values, where=where)


def _text(value: object, key: str, where: str) -> str:
    if isinstance(value, list) and len(value) <= 1:
        value = value[0] if value else None
    if isinstance(value, list | dict | bool):
        raise ConfigError(f"{where}: `{key}` must be one piece of text, in quotes")
    return require_unicode("" if value is None else str(value).strip(), where)


def _normal_key(key: str) -> str:
    return re.sub(r"[\W_]", "", key.casefold())


def _intended_key(key: str) -> str | None:
    """The known key that this one spells or misspells, if there is one."""
    plain = _normal_key(key)
    close = get_close_matches(plain, _KEYS, n=1, cutoff=0.7)
    return close[0] if close else next((name for name in _KEYS if name in plain), None)
