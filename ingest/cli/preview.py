"""`ingest preview`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say, say_some
from ingest.core.wording import dollars

if TYPE_CHECKING:
    from ingest.app.preview import Preview

_MARKS = {
    "kept": (" ", None),
    "added": ("+", "green"),
    "laid out": ("~", "blue"),
    "dropped": ("-", "red"),
    "left out": ("!", "yellow"),
}


def preview(
    site: SiteArgument,
    url: Annotated[
        str, typer.Argument(metavar="URL", help="A page of the site, its path from /, or a note's file.")
    ],
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show one page after each step. Writes nothing, but calls the model unless its reply is cached."""
    import asyncio

    from ingest.app.preview import preview_of

    loaded = load(site, local)
    found = asyncio.run(preview_of(loaded, loaded.address_of_page_or_note(url)))
    document = _document(found)
    if as_json:
        print_json(document)
    else:
        _show(document)
    raise typer.Exit(1 if found.report.pages.failed else 0)


def _document(found: "Preview") -> dict[str, Any]:
    page, report = found.view.page, found.report
    # What an earlier run stored is not what the page gives today.
    extracted, version = (found.view.extracted, found.view.version) if not page.reason else (None, None)
    if found.view.note and version:
        extracted = found.view.source
    return {
        "url": page.url,
        "category": found.route.category,
        "rule": found.route.rule,
        "state": page.condition,
        "reason": page.reason,
        "template": found.template,
        "title": extracted and extracted.title,
        "extracted": extracted and extracted.passage.markdown,
        "restructured": version.text if version and version.reply_keys and not found.view.note else None,
        "arranged": [piece._asdict() for piece in found.view.arranged] if version else [],
        "refusals": version.refusals if version else (),
        "metadata": version.metadata if version else {},
        "chunks": version.chunks if version else (),
        "warnings": [*report.warnings, *filter(None, [page.review])],
        "cost_usd": report.cost_usd,
    }


def _show(page: dict[str, Any]) -> None:
    def section(title: str, text: str | None) -> None:
        if text:
            say(f"\n== {title} ==", colour="cyan", bold=True)
            say(text)

    say(f"{page['url']}: {page['category']} ({page['rule']})", bold=True)
    section("Not indexed as it is", page["reason"])
    section("Left out as the site's template", "\n".join(f"- {block}" for block in page["template"]))
    section("Extracted", page["extracted"])
    for refusal in page["refusals"]:
        section(f"Refused reply of {refusal.model}", "\n".join(f"- {reason}" for reason in refusal.reasons))
    if page["arranged"]:
        _show_arranged(page["arranged"])
    else:
        section("Restructured", page["restructured"])
    section("Metadata", "\n".join(f"{key}: {value}" for key, value in page["metadata"].items()))
    for number, chunk in enumerate(page["chunks"], 1):
        section(f"Chunk {number} of {len(page['chunks'])}, {len(chunk.text)} characters", chunk.text)
    say()
    say_some("Warnings", page["warnings"], colour="yellow")
    if page["chunks"]:
        say(f"Indexing this page as it is now costs {dollars(page['cost_usd'])}.")


def _show_arranged(pieces: list[dict[str, str]]) -> None:
    legend = "+ added by the model, ~ laid out, - dropped, ! proposed by the model and not used"
    say(f"\n== Arranged ({legend}) ==", colour="cyan", bold=True)
    for piece in pieces:
        sign, colour = _MARKS[piece["mark"]]
        say("".join(f"{sign} {line}".rstrip() + "\n" for line in piece["text"].split("\n")), colour=colour)
