"""`ingest demo`."""

from typing import Annotated

import typer

from ingest.cli.options import JsonOption


def demo(
    serve: Annotated[
        bool, typer.Option("--serve", help="Only serve the site, to try other commands on it.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free one.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Ingest and search a bundled site. Needs no keys, and leaves nothing behind but the embedding model."""
    from ingest.cli.tour import keep_serving, take_tour
    from ingest.demo.serve import serve_demo

    with serve_demo(port) as base_url:
        if serve:
            keep_serving(base_url)
        else:
            raise typer.Exit(take_tour(base_url, as_json=as_json))
