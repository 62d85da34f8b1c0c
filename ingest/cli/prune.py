"""`ingest prune`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ingest.cli.consent import YesOption, require_consent
from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say
from ingest.core.errors import ConfigError
from ingest.core.wording import several

if TYPE_CHECKING:
    from ingest.app.prune import Pruned
    from ingest.config.site import Site


def prune(
    site: SiteArgument,
    yes: YesOption = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List the records, and delete nothing.")] = False,
    trash_files: Annotated[
        bool, typer.Option("--trash-files", help="Also trash the mirror's .txt files that belong to no page.")
    ] = False,
    restore: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Put back the records that a prune saved in this file."),
    ] = None,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Delete another tool's records of this site, such as n8n's. They are saved to a file first."""
    import asyncio

    from ingest.app.prune import prune_site

    loaded = load(site, local)
    if restore:
        if dry_run or trash_files:
            raise ConfigError("--restore goes with neither --dry-run nor --trash-files. Leave those out.")
        _restore(loaded, restore, as_json)
        return

    result = asyncio.run(prune_site(loaded, dry_run=dry_run or not yes, trash_files=trash_files))
    if not (dry_run or yes) and (question := _question(result, trash_files)):
        _list(result, err=True)
        require_consent(question, yes=False)
        result = asyncio.run(prune_site(loaded, trash_files=trash_files, shown=result))
    elif not as_json:
        _list(result, err=False)
    result.dry_run = dry_run
    if as_json:
        print_json(result)
    else:
        _conclude(loaded, result)
    raise typer.Exit(1 if result.remaining else 0)


def _restore(site: "Site", file: Path, as_json: bool) -> None:
    import asyncio

    from ingest.app.prune_backup import restore_records

    count = asyncio.run(restore_records(site, file))
    if as_json:
        print_json({"site": site.config.name, "restored": count})
    else:
        say(f"{site.config.name}: restored {several(count, 'record')}.")


def _question(found: "Pruned", trash_files: bool) -> str:
    steps = [f"delete {several(found.records, 'record')}"] if found.records else []
    steps += [f"trash {several(len(found.files), 'file')}"] if trash_files and found.files else []
    return f"{' and '.join(steps).capitalize()}?" if steps else ""


def _list(found: "Pruned", *, err: bool) -> None:
    """In full, since this is what someone agrees to."""
    show = partial(say, err=err)
    for heading, lines in (
        ("Leftovers", [f"{page.url}  ({several(page.records, 'record')})" for page in found.pages]),
        ("Files that belong to no page", [file.name for file in found.files]),
        ("Warnings", found.warnings),
    ):
        if lines:
            show(f"{heading}:", bold=True)
            show("\n".join(f"  {line}" for line in lines))


def _conclude(site: "Site", result: "Pruned") -> None:
    from ingest.app.prune import prune_command

    records, files = several(result.records, "record"), several(len(result.files), "file")
    if result.saved_to:
        say(f"{result.site}: deleted {records}. To undo that:")
        say(f"  {prune_command(site, '--restore', result.saved_to)}")
    else:
        say(
            f"{result.site}: "
            + (f"{records} would be deleted." if result.records else "no record to delete.")
        )
    if result.spared:
        say(f"Spared {several(result.spared, 'record')} of pages that may have yet to be indexed.")
    if result.remaining:
        say(f"The index still shows {several(result.remaining, 'record')} of these pages. Prune again.")
    if result.files:
        say(f"Trashed {files}." if result.files_trashed else f"Add --trash-files to trash {files}.")
