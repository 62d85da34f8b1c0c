"""`ingest export`."""

from typing import Annotated

import typer

from ingest.cli.options import LocalOption, SiteArgument, load
from ingest.cli.output import print_json


def export(
    site: SiteArgument,
    local: LocalOption = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON list instead.")] = False,
) -> None:
    """Print the indexed chunks with their metadata, as JSON Lines."""
    from ingest.app.pages import open_pages

    with open_pages(load(site, local)) as pages:
        if as_json:
            print_json(list(pages.records()))
            return
        for record in pages.records():
            print_json(record, indent=False)
