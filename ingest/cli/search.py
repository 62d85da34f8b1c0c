"""`ingest search`."""

import textwrap
from collections.abc import Sequence
from typing import Annotated

import typer

from ingest.cli.options import JsonOption, LocalOption, ModeOption, SiteArgument, load
from ingest.cli.output import print_json, say
from ingest.core.records import Hit


def search(
    site: SiteArgument,
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="In any language.")],
    k: Annotated[int, typer.Option("-k", min=1, max=1000, metavar="N", help="How many chunks.")] = 5,
    mode: ModeOption = None,
    category: Annotated[str | None, typer.Option(metavar="NAME", help="Only pages of this category.")] = None,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show the best chunks, with their sources."""
    import asyncio

    from ingest.app.search import search_site

    hits = asyncio.run(search_site(load(site, local), question, k, mode, category))
    if as_json:
        print_json([{"url": h.url, "title": h.title, "text": h.text, "score": h.score} for h in hits])
    elif hits:
        show_hits(hits)
    else:
        say("Nothing was found." + (" `ingest status` lists the categories." if category else ""))


def show_hits(hits: Sequence[Hit]) -> None:
    for rank, hit in enumerate(hits, 1):
        say(f"{rank}. {hit.title}  ({hit.score:.3f})", bold=True)
        say(f"   {hit.url}", colour="cyan")
        say(textwrap.indent(hit.text, "   ") + "\n")
