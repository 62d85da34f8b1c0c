"""The verdict on a site or a run as a badge: the command line's words, and a colour."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ingest.app.status import VERDICTS, RunProgress, Verdict

Tone = Literal["good", "warn", "bad", "busy", "idle"]
_TONES: Mapping[Verdict, Tone] = {
    "running": "busy",
    "queued": "busy",
    "stopped": "bad",
    "attention": "warn",
    "partial": "idle",
    "in_sync": "good",
    "never_run": "idle",
}


class Badge(NamedTuple):
    tone: Tone
    words: str


def verdict_badge(verdict: Verdict) -> Badge:
    return Badge(_TONES[verdict], VERDICTS[verdict].capitalize())


def run_badge(run: RunProgress) -> Badge:
    """The site's verdict after the run.

    It notes the run's problems even if the site is in sync despite them.
    """
    badge = verdict_badge(run.report["verdict"])
    if run.ended and run.report["verdict"] == "running":
        badge = Badge("idle", "Done within a longer run")
    has_problems = run.report["problems"] or run.report["pages"]["failed"]
    if run.ended and has_problems and badge.tone not in ("warn", "bad"):
        return Badge("warn", f"{badge.words}, with problems")
    return badge
