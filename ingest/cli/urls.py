"""`ingest urls`."""

from collections import Counter

import typer

from ingest.cli.options import JsonOption, SiteArgument, load
from ingest.cli.output import print_json, say
from ingest.core.wording import counted, several


def urls(site: SiteArgument, as_json: JsonOption = False) -> None:
    """List the URLs found, with the rule that kept or dropped each."""
    import asyncio

    from ingest.app.preview import urls_of

    routes, report = asyncio.run(urls_of(load(site, local=True)))  # local, so that it needs no keys
    if as_json:
        print_json(
            [
                {"url": u, "included": r.included, "category": r.category, "rule": r.rule}
                for u, r in routes.items()
            ]
        )
    else:
        width = max((len(route.category) for route in routes.values()), default=0)
        for url, route in routes.items():
            mark, category = ("+", route.category) if route.included else ("-", "")
            say(
                f"{mark} {category:{width}}  {url}  ({route.rule})",
                colour=None if route.included else "bright_black",
            )
    kept = Counter(route.category for route in routes.values() if route.included)
    say(
        f"{kept.total():,} of {several(len(routes), 'URL')} included: {counted(dict(kept.most_common()))}",
        err=True,
    )
    for line in (*report.warnings, *map(str, report.problems)):
        say(line, colour="yellow", err=True)
    raise typer.Exit(report.exit_code)
