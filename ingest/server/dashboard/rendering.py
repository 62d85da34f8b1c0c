"""Templates. All that goes into one is escaped, and none of them turns that off."""

from functools import cache
from typing import Any

import jinja2
from fastapi import Request
from starlette.responses import HTMLResponse

from ingest.core import wording
from ingest.server.dashboard import formats
from ingest.server.web.credentials import csrf_token

_FILTERS = (
    wording.dollars,
    formats.from_now,
    formats.moment,
    formats.number,
    formats.path_alone,
    formats.readable,
    wording.several,
    formats.site_path,
    formats.split_at,
    formats.web_address,
)


def render(request: Request, template: str, *, status: int = 200, **values: Any) -> HTMLResponse:
    csrf = csrf_token(request, request.app.state.backend.settings.token)
    page = _templates().get_template(template).render(values, csrf=csrf, status=status)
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
    environment.filters |= {function.__name__: function for function in _FILTERS}
    return environment
