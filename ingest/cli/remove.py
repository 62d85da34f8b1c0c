"""`ingest remove`."""

from typing import Annotated

import typer

from ingest.cli.consent import YesOption, require_consent
from ingest.cli.options import JsonOption, LocalOption, SiteArgument, load
from ingest.cli.output import print_json, say
from ingest.cli.run import run_and_report
from ingest.core.wording import several


def remove(
    site: SiteArgument,
    url: Annotated[list[str] | None, typer.Option(metavar="URL", help="Only this page. Repeatable.")] = None,
    yes: YesOption = False,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Take a site, or single pages, out of its index and its mirror."""
    import asyncio

    from ingest.app.adapters import store_target, with_its_table
    from ingest.app.runs import remove_site

    loaded = load(site, local)
    target = f"{store_target(asyncio.run(with_its_table(loaded)))} and from its mirror"
    if url:
        require_consent(f"Remove {', '.join(url)} from {target}?", yes=yes)
        run_and_report([site], local, as_json, remove=url)
    require_consent(f"Remove every page of {loaded.config.name} from {target}?", yes=yes)
    result = asyncio.run(remove_site(loaded))
    if as_json:
        print_json(result)
    else:
        gone = f"{several(result.records, 'record')} and {several(result.files, 'file')}"
        say(f"{result.site}: {gone} were removed.")
