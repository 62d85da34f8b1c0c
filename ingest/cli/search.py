"""`ingest search`."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ingest.cli.options import JsonOption, LocalOption, ModeOption, SiteArgument, load
from ingest.cli.output import print_json, say

if TYPE_CHECKING:
    from ingest.core.records import Hit


def search(
    site: SiteArgument,
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="In any language.")],
    k: Annotated[int, typer.Option("-k", min=1, max=1000, metavar="N", help="How many chunks.")] = 5,
    mode: ModeOption = None,
    category: Annotated[str | None, typer.Option(metavar="NAME", help="Only pages of this category.")] = None,
    everything: Annotated[
        bool,
        typer.Option(
            "--everything",
            help="Search the whole index as a chatbot does: all records, with no merging or reranking.",
        ),
    ] = False,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show the best chunks, with their sources."""
    import asyncio

    from ingest.app.search import search_site
    from ingest.cli.progress import show_warnings

    show_warnings()
    hits = asyncio.run(search_site(load(site, local), question, k, mode, category, everything))
    if as_json:
        print_json([_as_json(hit, with_site=everything) for hit in hits])
    elif hits:
        show_hits(hits, with_site=everything)
    else:
        say("Nothing was found." + (" `ingest status` lists the categories." if category else ""))


def _as_json(hit: "Hit", *, with_site: bool) -> dict[str, object]:
    site = {"site": hit.metadata.get("site")} if with_site else {}
    return {"url": hit.url, "title": hit.title, "text": hit.text, "score": hit.score, **site}


def show_hits(hits: Sequence["Hit"], *, with_site: bool = False) -> None:
    for rank, hit in enumerate(hits, 1):
        owner = f", from {hit.metadata.get('site') or 'another tool'}" if with_site else ""
        say(f"{rank}. {hit.title or 'Untitled'}  ({hit.score:.3f}{owner})", bold=True)
        say(f"   {hit.url}", colour="cyan")
        say(textwrap.indent(hit.text, "   ") + "\n")
