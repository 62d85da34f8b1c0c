"""`ingest run` and `ingest retry`."""

from typing import Annotated

import typer

from ingest.cli.options import SITE_HELP, JsonOption, LocalOption, SiteArgument


def run(
    sites: Annotated[
        list[str], typer.Argument(metavar="SITE...", help=f"{SITE_HELP} Several run side by side.")
    ],
    local: LocalOption = False,
    url: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Only this page, or this sitemap's pages. Repeatable."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Fetch at most this many pages.")
    ] = None,
    recheck: Annotated[bool, typer.Option("--recheck", help="Ask the server about every page.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Redo, and pay for, every step.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would change, with its estimated cost.")
    ] = False,
    accept: Annotated[bool, typer.Option("--accept", help="Go ahead with what a brake held back.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Bring the index in line with the site."""
    from ingest.cli.side_by_side import run_sites
    from ingest.sync.context import RunRequest

    run_sites(
        sites, RunRequest(url or (), limit, recheck, force, dry_run, accept), local=local, as_json=as_json
    )


def retry(site: SiteArgument, local: LocalOption = False, as_json: JsonOption = False) -> None:
    """Try now every page that `ingest failed` lists."""
    from ingest.cli.side_by_side import run_sites
    from ingest.sync.context import RunRequest

    run_sites([site], RunRequest(retry="all"), local=local, as_json=as_json)
