"""Running the sites of one command line. One that fails does not stop the rest."""

import asyncio
from collections.abc import Sequence
from typing import NoReturn

import typer

from ingest.app.runs import run_site
from ingest.cli.interruption import run_interruptibly
from ingest.cli.options import load
from ingest.cli.output import exit_code_for, print_json
from ingest.cli.progress import showing_progress
from ingest.cli.summary import show_report
from ingest.core.errors import IngestError
from ingest.core.rate_limit import LocalRateLimiter
from ingest.sync.context import RunRequest
from ingest.sync.engine import Controls
from ingest.sync.report import Report, mark_stopped

_GRAVEST_FIRST = (2, 3, 1, 4, 0)


def run_sites(names: Sequence[str], request: RunRequest, *, local: bool, as_json: bool) -> NoReturn:
    limiter, alone = LocalRateLimiter(), len(names) == 1

    async def one(name: str, controls: Controls) -> tuple[Report, int]:
        try:
            site = load(name, local)
            name = site.config.name
            report = await run_site(site, request, controls, limiter=limiter)
        except IngestError as error:
            if alone:
                raise
            report = Report(name)
            mark_stopped(report, str(error))
            return report, exit_code_for(error)
        return report, report.exit_code

    with showing_progress() as on_progress:

        async def every(interrupt: asyncio.Event) -> list[tuple[Report, int]]:
            controls = Controls(on_progress, interrupt)
            return await asyncio.gather(*(one(name, controls) for name in dict.fromkeys(names)))

        results, signal_code = run_interruptibly(every)

    reports = [report for report, _ in results]
    if as_json:
        print_json(reports[0] if alone else reports)
    else:
        for report in reports:
            show_report(report)
    raise typer.Exit(signal_code or min((code for _, code in results), key=_GRAVEST_FIRST.index))
