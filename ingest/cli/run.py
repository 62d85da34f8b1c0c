"""`ingest run` and `ingest retry`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from ingest.cli.options import SITE_HELP, JsonOption, LocalOption, SiteArgument, WorkerOption
from ingest.cli.output import exit_code_for, print_json, say, say_some
from ingest.core.wording import counted, dollars, roughly, several

if TYPE_CHECKING:
    from ingest.app.runs import Report
    from ingest.app.status import Verdict

_EXIT_CODES_WORST_FIRST = (2, 3, 1, 4, 0)
_COLOURS = {"in_sync": "green", "attention": "yellow", "stopped": "red"}


def run(
    sites: Annotated[
        list[str], typer.Argument(metavar="SITE...", help=f"{SITE_HELP} Several run side by side.")
    ],
    local: LocalOption = False,
    url: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Only this page, or this sitemap's pages. Repeatable."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Fetch at most this many pages.")
    ] = None,
    recheck: Annotated[
        bool, typer.Option("--recheck", help="Request every page, whatever its lastmod says.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Redo, and pay for, every step.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would change, with its estimated cost.")
    ] = False,
    accept: Annotated[
        bool,
        typer.Option("--accept", help="Also apply the changes that a brake (a safety check) holds back."),
    ] = False,
    worker: WorkerOption = False,
    as_json: JsonOption = False,
) -> None:
    """Bring the index in line with the site."""
    options = {"limit": limit, "recheck": recheck, "force": force, "dry_run": dry_run, "accept": accept}
    run_and_report(sites, local, as_json, worker=worker, urls=url or (), **options)


def retry(
    site: SiteArgument, local: LocalOption = False, worker: WorkerOption = False, as_json: JsonOption = False
) -> None:
    """Retry now every page that `ingest failed` lists."""
    run_and_report([site], local, as_json, worker=worker, retry="all")


def run_and_report(
    names: list[str], local: bool, as_json: bool, *, worker: bool = False, **request: Any
) -> NoReturn:
    from ingest.app.runs import Controls, RunRequest, run_sites
    from ingest.cli.interruption import run_interruptibly
    from ingest.cli.progress import showing_progress

    with showing_progress() as on_progress:
        results, signal_code = run_interruptibly(
            lambda stop: run_sites(
                names, RunRequest(**request), Controls(on_progress, stop), local=local, worker=worker
            )
        )
    reports, errors = zip(*results, strict=True)
    if len(names) == 1 and errors[0]:
        raise errors[0]
    if as_json:
        print_json(reports[0] if len(names) == 1 else reports)
    else:
        for report in reports:
            show_report(report)
    codes = (exit_code_for(error) if error else report.exit_code for report, error in results)
    raise typer.Exit(signal_code or min(codes, key=_EXIT_CODES_WORST_FIRST.index))


def show_verdict(subject: str, verdict: "Verdict", detail: str = "") -> None:
    from ingest.app.runs import VERDICTS

    say(f"{subject}: {VERDICTS[verdict]}{detail}", colour=_COLOURS.get(verdict), bold=True)


def show_report(report: "Report") -> None:
    took = f" ({report.seconds:.1f} s)"
    if report.dry_run:
        say(f"{report.site}: a dry run, so nothing was changed, and tokens and cost are estimates{took}")
    else:
        show_verdict(report.site, report.verdict, took)
    llm = report.llm
    found = f"{report.pages.discovered:,} found: " if report.pages.discovered else ""
    say(f"  pages   {found}{report.headline()}")
    if report.seconds_left is not None:
        searchable = "You can already search the indexed pages."
        say(f"  left    {roughly(report.seconds_left)} of work for the next run. {searchable}")
    say(f"  chunks  {counted(asdict(report.chunks))}")
    if llm.calls:
        tokens = f"{llm.input_tokens:,} tokens in, {llm.output_tokens:,} out"
        say(f"  model   {several(llm.calls, 'call')}, {tokens}")
    hint = " (set `prices` in the site file)" if report.cost_usd is None else ""
    say(f"  cost    {dollars(report.cost_usd)}{hint}")

    # A first run's additions say nothing that the count does not.
    changes = [c for c in report.changes if report.dry_run or c.change != "added"]
    lines = [f"{change.change:8}{change.url}  ({change.reason})" for change in changes]
    if report.dry_run:
        say_some("Changes that a run would make", lines, most=len(lines))
    else:
        say_some("Changes", lines)
    say_some("Skipped", [f"{skip.url}: {skip.reason}" for skip in report.skipped], most=5)
    say_some("Warnings", report.warnings, colour="yellow")
    if report.verdict == "in_sync":  # so each of these pages is indexed, as the site has it
        say_some("For review", list(map(str, report.problems)), colour="yellow")
    else:
        say_some("Problems", list(map(str, report.problems)), colour="red")
    if report.status == "ok" and not report.dry_run:  # or the problems have said it
        say_some("What remains", report.concerns, colour="yellow")
