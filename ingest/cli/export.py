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
    from ingest.app.services import open_state
    from ingest.app.status import indexed_records, known_site

    loaded = load(site, local)
    with open_state(loaded.env, local=loaded.local) as state:
        records = indexed_records(state, known_site(state, loaded))
        if as_json:
            print_json(list(records))
            return
        for record in records:
            print_json(record, indent=False)
