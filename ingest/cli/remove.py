"""`ingest remove`."""

import sys
from typing import Annotated

import typer

from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say
from ingest.core.errors import ConfigError
from ingest.core.wording import several


def remove(
    site: SiteArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Take a site out of its index and its mirror."""
    import asyncio

    from ingest.app.adapters import store_target
    from ingest.app.runs import remove_site

    loaded = load(site, local)
    question = f"Remove every page of {loaded.config.name} from {store_target(loaded)} and from its mirror?"
    try:
        agreed = yes or typer.confirm(question, err=True)
    except typer.Abort:
        if sys.stdin.isatty():
            raise
        agreed = False
    if not agreed:
        raise ConfigError("Nothing was removed. To go ahead, answer y or add --yes.")
    result = asyncio.run(remove_site(loaded))
    if as_json:
        print_json(result)
    else:
        gone = f"{several(result.records, 'record')} and {several(result.files, 'file')}"
        say(f"{result.site}: {gone} were removed.")
