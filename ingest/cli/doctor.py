"""`ingest doctor`."""

from typing import TYPE_CHECKING

import typer

from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import plain, print_json, say

if TYPE_CHECKING:
    from collections.abc import AsyncIterator

    from ingest.app.doctor import Check
    from ingest.config.site import Site


def doctor(site: SiteArgument, local: LocalOption = False, as_json: JsonOption = False) -> None:
    """Check the site, the keys and the targets before spending. After a redesign, propose a selector."""
    import asyncio

    async def examine() -> list["Check"]:
        checks = []
        async for check in _checks(load(site, local)):
            checks.append(check)
            if not as_json:
                _show(check)
        return checks

    checks = asyncio.run(examine())
    if as_json:
        print_json(checks)
    raise typer.Exit(max({"ok": 0, "failed": 1, "misconfigured": 2}[check.result] for check in checks))


async def _checks(site: "Site") -> "AsyncIterator[Check]":
    from ingest.app.doctor import check_site
    from ingest.onboard.redesign import check_selector

    has_state = True
    async for check in check_site(site):
        has_state &= check.name != "state" or check.result == "ok"
        yield check
    with site.scrubbing_errors():
        if has_state and (selector := await check_selector(site)):
            yield selector


def _show(check: "Check") -> None:
    mark, colour = ("ok", None) if check.result == "ok" else ("FAILED", "red")
    say(f"{mark:7}{check.name:10}{check.detail}", colour=colour)
    if diff := getattr(check, "diff", ""):
        # `patch` needs a Windows file's line ends as they are.
        typer.echo("\n" + "\r\n".join(map(plain, diff.split("\r\n"))), nl=False)
