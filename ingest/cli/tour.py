"""What `ingest demo` shows: a first run, a second that costs nothing, and some answers."""

import asyncio
import tempfile
import threading
from contextlib import suppress
from dataclasses import replace

from ingest.app.runs import run_site
from ingest.app.search import open_searcher
from ingest.cli.output import print_json, say
from ingest.cli.progress import showing_progress
from ingest.cli.search import show_hits
from ingest.cli.summary import show_report
from ingest.config.environment import Environment
from ingest.config.schema import SiteConfig
from ingest.config.site import Site
from ingest.core.records import Hit
from ingest.demo.serve import QUESTIONS, demo_settings
from ingest.sync.context import RunRequest
from ingest.sync.engine import Controls


def take_tour(base_url: str, *, as_json: bool) -> int:
    """Returns the exit code."""
    with tempfile.TemporaryDirectory() as home:
        site = Site(SiteConfig.model_validate(demo_settings(base_url)), Environment({"INGEST_HOME": home}))
        say(f"Ingesting the site of a made-up company, served at {base_url}\n", err=True)
        with showing_progress() as on_progress:
            first = asyncio.run(run_site(site, RunRequest(), Controls(on_progress)))
        if first.status != "ok":
            print_json({"first_run": first}) if as_json else show_report(first)
            return first.exit_code
        second = asyncio.run(run_site(site, RunRequest()))
        answers = asyncio.run(_ask(site))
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


def keep_serving(base_url: str) -> None:
    say(f"Serving until Ctrl-C. In another terminal, try:\n\n  ingest run {base_url}/sitemap.xml")
    with suppress(KeyboardInterrupt):
        threading.Event().wait()


async def _ask(site: Site) -> dict[str, Hit]:
    async with open_searcher(site) as searcher:
        return {question.text: (await searcher.search(question.text, 1))[0] for question in QUESTIONS}
