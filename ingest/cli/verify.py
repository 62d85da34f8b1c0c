"""`ingest verify`."""

from typing import Annotated

import typer

from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say, say_some
from ingest.core.wording import several

_UNITS = {"index": "record", "mirror": "file"}


def verify(
    site: SiteArgument,
    repair: Annotated[bool, typer.Option("--repair", help="Repair what differs, from the cache.")] = False,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Check that the index and the mirror hold what they should. Also counts other tools' records."""
    import asyncio

    from ingest.app.runs import verify_site

    loaded = load(site, local)
    result = asyncio.run(verify_site(loaded, repair=repair))
    if as_json:
        print_json(result)
    else:
        for heading, findings in (("Repaired", result.repaired), ("Differences", result.differences)):
            lines = [
                f"{f.url}: {several(f.count, f'{f.kind} {_UNITS[f.where]}')} in the {f.where}"
                for f in findings
            ]
            say_some(heading, lines, most=30)
        say_some("Problems", result.problems, colour="red")
        if result.leftovers.message:
            say(result.leftovers.message, colour="yellow")
        if result.differences:
            say("`ingest run` goes on from here." if repair else "`ingest verify --repair` repairs these.")
        elif not result.leftovers.message:
            say(f"{result.site}: the state, the index and the mirror agree.", colour="green")
    move_is_unfinished = loaded.config.store.take_over and result.leftovers.records
    raise typer.Exit(1 if result.differences or move_is_unfinished else 0)
