"""`ingest mcp`."""

from typing import Annotated

import typer

from ingest.cli.options import SITE_HELP, LocalOption, load


def mcp(
    sites: Annotated[list[str], typer.Argument(metavar="SITE...", help=SITE_HELP)],
    local: LocalOption = False,
) -> None:
    """Serve an MCP client over stdio. It can search the sites and read their pages."""
    from ingest.app.searcher_pool import open_pool
    from ingest.cli.progress import start_logging

    for site in sites:
        load(site, local)  # so that a bad one is reported before a client connects
    from ingest.server.mcp_tools import build_mcp_server

    start_logging()
    with open_pool() as searchers:
        build_mcp_server(lambda: [load(site, local) for site in dict.fromkeys(sites)], searchers).run()
