"""Renders the templates, and defines their filters. Every value is escaped, with no exceptions."""

import re
import time
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any
from urllib.parse import quote, unquote, urlencode

import jinja2
from fastapi import Request
from starlette.responses import HTMLResponse

from ingest.core.notes import is_note_address
from ingest.core.urls import try_resolve_url
from ingest.core.wording import dollars, several
from ingest.server.dashboard.badges import run_badge, verdict_badge
from ingest.server.dashboard.commands import command_line, marked_up, pieces_of
from ingest.server.web.credentials import csrf_token

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


def render(request: Request, template: str, *, status: int = 200, **values: Any) -> HTMLResponse:
    backend = request.app.state.backend
    return _page(
        template,
        status,
        csrf=csrf_token(request, backend.settings.token),
        command_line=partial(command_line, backend),
        pieces_of=partial(pieces_of, backend),
        **values,
    )


def render_error(status: int, detail: str, headers: Mapping[str, str] | None = None) -> HTMLResponse:
    """An error page. It takes no request, so that the middleware can use it before any route has run."""
    response = _page("error.html", status, pieces=marked_up(detail))
    response.headers.update(headers or {})
    return response


def _page(template: str, status: int, **values: Any) -> HTMLResponse:
    page = _templates().get_template(template).render(values, status=status)
    return HTMLResponse(page.encode(errors="replace"), status)


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("ingest.server.dashboard"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for_numbers = (dollars, from_now, moment, number, several)
    for_text = (path_alone, readable, site_path, split_at, web_address)
    filters = (*for_numbers, *for_text, run_badge, verdict_badge)
    environment.filters |= {function.__name__: function for function in filters}
    return environment


def number(value: int) -> str:
    return f"{value:,}"


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")


def from_now(seconds: float) -> str:
    gap = seconds - time.time()
    for unit, size in _UNITS:
        if abs(gap) >= size:
            span = several(round(abs(gap) / size), unit)
            return f"in {span}" if gap > 0 else f"{span} ago"
    return "in a moment" if gap > 0 else "just now"


def web_address(text: str) -> str | None:
    """The address if it is safe to link to. Only http(s) is, and a note's made-up address leads nowhere."""
    if is_note_address(text) or not (url := try_resolve_url(text)):
        return None
    _, mark, fragment = text.partition("#")
    return url + mark + fragment


def readable(url: str) -> str:
    """The URL with its percent-escapes decoded, unless that would give unprintable characters."""
    decoded = unquote(url)
    return decoded if decoded.isprintable() and "\ufffd" not in decoded else url


def path_alone(url: str) -> str:
    return readable(re.sub(r"^https?://[^/]+", "", url))


def site_path(name: str, tail: str = "", **query: object) -> str:
    given = urlencode({key: value for key, value in query.items() if value})
    return f"/sites/{quote(name, safe='')}{tail}" + (f"?{given}" if given else "")


def split_at(text: str, facts: Iterable[str]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is one of the facts. `5` is not found in `15` or `5.2`."""
    longest_first = sorted({fact for fact in facts if fact.strip()}, key=len, reverse=True)
    if not longest_first:
        return [(text, False)]
    pieces = re.split(f"({'|'.join(map(_as_a_whole, longest_first))})", text)
    return [(piece, bool(place % 2)) for place, piece in enumerate(pieces) if piece]


def _as_a_whole(fact: str) -> str:
    before = r"(?<!\d)(?<!\d[.,])" if fact[0].isdigit() else ""
    after = r"(?![.,]?\d)" if fact[-1].isdigit() else ""
    return before + r"\s+".join(map(re.escape, fact.split())) + after
