"""`ingest demo`."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from ingest.cli.options import JsonOption
from ingest.cli.output import print_json, say
from ingest.cli.run import show_report
from ingest.cli.search import show_hits


def demo(
    serve: Annotated[
        bool, typer.Option("--serve", help="Only serve the site, to try other commands on it.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free port.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Ingest and search a bundled site. Needs no keys, and leaves nothing behind but the embedding model."""
    import asyncio
    import threading

    from ingest.demo.serve import serve_demo

    with serve_demo(port) as base_url:
        if not serve:
            raise typer.Exit(asyncio.run(_ingest_and_search(base_url, as_json=as_json)))
        say(f"Serving until Ctrl-C. In another terminal, try:\n\n  ingest run {base_url}/sitemap.xml")
        with suppress(KeyboardInterrupt):
            threading.Event().wait()


async def _ingest_and_search(base_url: str, *, as_json: bool) -> int:
    """A first run, a second that costs nothing, and some answers. Returns the exit code."""
    import tempfile

    from ingest.app.runs import Controls, RunRequest, run_site
    from ingest.app.search import open_searcher
    from ingest.cli.progress import showing_progress
    from ingest.config.environment import Environment
    from ingest.config.schema import SiteConfig
    from ingest.config.site import Site
    from ingest.demo.serve import QUESTIONS, demo_settings

    with tempfile.TemporaryDirectory() as home:
        site = Site(SiteConfig.model_validate(demo_settings(base_url)), Environment({"INGEST_HOME": home}))
        say(f"Ingesting the site of a made-up company, served at {base_url}\n", err=True)
        with showing_progress() as on_progress:
            first = await run_site(site, RunRequest(), Controls(on_progress))
        if first.status != "ok":
            print_json({"first_run": first}) if as_json else show_report(first)
            return first.exit_code
        second = await run_site(site, RunRequest())
        async with open_searcher(site) as searcher:
            answers = {question.text: (await searcher.search(question.text, 1))[0] for question in QUESTIONS}
    if as_json:
        best = [{"question": q, "url": hit.url, "text": hit.text} for q, hit in answers.items()]
        print_json({"first_run": first, "second_run": second, "answers": best})
        return 0
    show_report(replace(first, warnings=[], skipped=[]))
    say("\nAgain, as cron would the next night:\n")
    show_report(second)
    for question, hit in answers.items():
        say(f"\n? {question}", colour="green", bold=True)
        show_hits([hit])
    say("Now your own site:  ingest run https://example.com/sitemap.xml")
    return 0
