"""`ingest doctor`."""

from typing import TYPE_CHECKING

import typer

from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import plain, print_json, say

if TYPE_CHECKING:
    from ingest.app.doctor import Check

_EXIT_CODES = {"ok": 0, "warning": 0, "failed": 1, "misconfigured": 2}
_MARKS = {"ok": ("ok", None), "warning": ("WARN", "yellow")}


def doctor(site: SiteArgument, local: LocalOption = False, as_json: JsonOption = False) -> None:
    """Check the site, the keys, the index and the mirror. After a redesign, propose a selector."""
    import asyncio

    from ingest.app.doctor import check_site
    from ingest.onboard.redesign import check_selector

    loaded, checks = load(site, local), []

    def record(check: "Check") -> None:
        checks.append(check)
        if not as_json:
            _show(check)

    asyncio.run(check_site(loaded, record))
    has_state = all(check.result == "ok" for check in checks if check.name == "state")
    with loaded.scrubbing_errors():
        if has_state and (selector := asyncio.run(check_selector(loaded))):
            record(selector)
    if as_json:
        print_json(checks)
    raise typer.Exit(max(_EXIT_CODES[check.result] for check in checks))


def _show(check: "Check") -> None:
    mark, colour = _MARKS.get(check.result, ("FAILED", "red"))
    say(f"{mark:7}{check.name:10}{check.detail}", colour=colour)
    if diff := getattr(check, "diff", ""):
        # `patch` needs a Windows file's line ends as they are.
        typer.echo("\n" + "\r\n".join(map(plain, diff.split("\r\n"))), nl=False)
