"""Telling people and monitors how a run ended. An alert that fails never fails the run."""

import asyncio

from ingest.config.schema import SiteConfig
from ingest.sync.report import Report

_MOST_PROBLEMS = 5
_TIMEOUT = 10.0


async def send_alert(config: SiteConfig, report: Report, *, even_if_quiet: bool) -> None:
    worth_telling = config.alerts and (report.status != "ok" or even_if_quiet)
    if worth_telling and not await asyncio.to_thread(_alert, config.alerts, *alert_text(report)):
        report.warnings.append("An alert could not be sent. Check the URLs in `alerts`.")


async def send_heartbeat(config: SiteConfig, report: Report) -> None:
    if config.heartbeat and not await _ping(config.heartbeat):
        report.warnings.append("The heartbeat could not be sent. Check the URL in `heartbeat`.")


def alert_text(report: Report) -> tuple[str, str]:
    """Title and body."""
    verdict = {"in_sync": "is in sync", "attention": "needs attention", "stopped": "has stopped"}.get(
        report.verdict, "is not all done yet"
    )
    lines = [f"{report.site}: {report.headline()}."]
    lines += [f"- {problem}"[:600] for problem in report.problems[:_MOST_PROBLEMS]]
    if len(report.problems) > _MOST_PROBLEMS:
        lines.append(f"- and {len(report.problems) - _MOST_PROBLEMS} more")
    if not report.problems:
        lines += [f"- {concern}"[:600] for concern in report.concerns[:_MOST_PROBLEMS]]
    if report.pages.failed:
        lines.append(
            f"`ingest failed {report.site}` lists the pages, and `ingest retry {report.site}` tries them now."
        )
    return f"ingest: {report.site} {verdict}", "\n".join([*lines, f"Run {report.run_id}"])


def _alert(urls: list[str], title: str, body: str) -> bool:
    import apprise

    services = apprise.Apprise()
    understood = services.add(list(urls))
    # As TEXT, so that Apprise escapes a page's words for services that read markup.
    return bool(services.notify(body, title, body_format=apprise.NotifyFormat.TEXT)) and understood


async def _ping(url: str) -> bool:
    import httpx

    try:
        async with httpx.AsyncClient(timeout=_TIMEOUT, follow_redirects=True) as client:
            return (await client.get(url)).is_success
    except httpx.HTTPError:
        return False
