"""`ingest doctor`."""

import typer

from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say


def doctor(site: SiteArgument, local: LocalOption = False, as_json: JsonOption = False) -> None:
    """Check the site, the keys and the targets before spending."""
    import asyncio

    from ingest.app.checkup import Check, check_site

    async def examine() -> list[Check]:
        checks = []
        async for check in check_site(load(site, local)):
            checks.append(check)
            if not as_json:
                mark, colour = ("ok", None) if check.result == "ok" else ("FAILED", "red")
                say(f"{mark:7}{check.name:10}{check.detail}", colour=colour)
        return checks

    checks = asyncio.run(examine())
    if as_json:
        print_json(checks)
    raise typer.Exit(max({"ok": 0, "failed": 1, "misconfigured": 2}[check.result] for check in checks))
