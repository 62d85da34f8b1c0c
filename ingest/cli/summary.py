"""A run's report, for people."""

from dataclasses import asdict

from ingest.cli.output import counted, say, say_some
from ingest.core.wording import dollars, several
from ingest.sync.report import Report

_VERDICTS = {
    "ok": ("in sync", "green"),
    "attention": ("needs attention", "yellow"),
    "stopped": ("stopped", "red"),
}


def show_report(report: Report) -> None:
    verdict, colour = _VERDICTS[report.status]
    if report.dry_run:
        verdict = "a dry run, so nothing was changed, and tokens and cost are estimates"
    elif report.status == "ok" and report.pages.left:
        verdict = "in sync as far as the limit allows"
    elif report.status == "ok" and not report.run_id:
        verdict = "not run"
    say(f"{report.site}: {verdict} ({report.seconds:.1f} s)", colour=colour, bold=True)
    llm = report.llm
    found = f"{report.pages.discovered:,} found: " if report.pages.discovered else ""
    say(f"  pages   {found}{report.headline()}")
    say(f"  chunks  {counted(asdict(report.chunks).items())}")
    if llm.calls:
        tokens = f"{llm.input_tokens:,} tokens in, {llm.output_tokens:,} out"
        say(f"  model   {several(llm.calls, 'call')}, {tokens}")
    hint = " (set `prices` in the site file)" if report.cost_usd is None else ""
    say(f"  cost    {dollars(report.cost_usd)}{hint}")

    # A first run's additions say nothing that the count does not.
    changes = [c for c in report.changes if report.dry_run or c.change != "added"]
    lines = [f"{change.change:8}{change.url}  ({change.reason})" for change in changes]
    say_some("Changes", lines, most=len(lines) if report.dry_run else 10)
    say_some("Skipped", [f"{skip.url}: {skip.reason}" for skip in report.skipped], most=5)
    say_some("Warnings", report.warnings, colour="yellow")
    say_some("Problems", list(map(str, report.problems)), colour="red")
