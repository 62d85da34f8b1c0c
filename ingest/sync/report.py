"""What a run did."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, Literal

from ingest.core.wording import counted, several
from ingest.state.ledger import Spend, total_usd
from ingest.state.outcomes import RESULTS, UNREAD_PICTURE, Outcome, result_of

Verdict = Literal["running", "queued", "stopped", "attention", "partial", "in_sync", "never_run"]
VERDICTS: Mapping[Verdict, str] = {
    "running": "being updated",
    "queued": "waiting for its turn",
    "stopped": "stopped",
    "attention": "needs attention",
    "partial": "not all done yet",
    "in_sync": "in sync",
    "never_run": "not run",
}
_CHANGES = ("added", "updated", "removed")
_PROBLEMS = ("failed", "held", "review", "problem")
_MOST_EXAMPLES = 5
_FEWEST_FOR_A_PACE = 5
_LISTS = ("changes", "problems", "skipped", "warnings")


@dataclass(slots=True)
class PageCounts:
    discovered: int = 0
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: int = 0
    failed: int = 0
    held: int = 0
    leaving: int = 0
    """Still indexed, and waiting for their removal."""
    left: int = 0
    """For a later run, because of `limit` or a stop."""

    def nonzero(self) -> dict[str, int]:
        """What became of the pages."""
        return {name: count for name, count in asdict(self).items() if count and name != "discovered"}


@dataclass(slots=True)
class ChunkCounts:
    embedded: int = 0
    reused: int = 0
    deleted: int = 0


@dataclass(slots=True)
class LlmCounts:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True, slots=True)
class Change:
    url: str
    change: str
    reason: str


@dataclass(frozen=True, slots=True)
class Problem:
    url: str
    step: str
    reason: str

    def __str__(self) -> str:
        return f"{self.url} ({self.step}): {self.reason}" if self.url else self.reason


@dataclass(frozen=True, slots=True)
class Skip:
    url: str
    reason: str


@dataclass(slots=True)
class Report:
    site: str
    run_id: str = ""
    status: Literal["ok", "attention", "stopped"] = "ok"
    """Of this run. A failure that an earlier run has reported leaves it `ok`."""
    verdict: Verdict = "never_run"
    """Of the site, as this run left it."""
    concerns: list[str] = field(default_factory=list)
    """What keeps the site from being in sync."""
    stopped_because: str | None = None
    dry_run: bool = False
    seconds: float = 0.0
    seconds_left: float | None = None
    """For the pages that are left, at this run's pace."""
    pages: PageCounts = field(default_factory=PageCounts)
    chunks: ChunkCounts = field(default_factory=ChunkCounts)
    llm: LlmCounts = field(default_factory=LlmCounts)
    cost_usd: float | None = 0.0
    """None where a model's price is unknown."""
    spend: list[Spend] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def exit_code(self) -> int:
        return {"ok": 0, "attention": 1, "stopped": 3}[self.status]

    def headline(self) -> str:
        return counted(self.pages.nonzero(), empty="no page checked")

    def to_dict(self) -> dict[str, Any]:
        """The document that `--json` prints."""
        return asdict(self)


def estimate_seconds(pages_left: int, pages_done: int, seconds_spent: float) -> float | None:
    """At the pace so far. None until enough pages are done to tell."""
    return round(seconds_spent * pages_left / pages_done, 1) if pages_done >= _FEWEST_FOR_A_PACE else None


def abridged(report: Report, most: int = 200) -> dict[str, Any]:
    """For the history of runs: every count, and the start of each list."""
    return replace(report, **{name: getattr(report, name)[:most] for name in _LISTS}).to_dict()


def add_outcomes(report: Report, outcomes: Iterable[Outcome]) -> None:
    """`outcomes` come grouped by page. A page counts once, however many jobs it had."""
    pictures: dict[str, str] = {}
    problems: list[Outcome] = []
    for _, group in groupby(outcomes, key=attrgetter("url")):
        own = list(group)
        kind = result_of(outcome.kind for outcome in own)
        result = next((outcome for outcome in reversed(own) if outcome.kind == kind), None)
        if kind == "failed" and any(o.kind == "failed" and o.is_new for o in own):
            report.status = "attention"  # the first failure may have been an earlier job's
        for outcome in own:
            report.chunks.embedded += outcome.embedded
            report.chunks.reused += outcome.reused
            report.chunks.deleted += outcome.deleted
            if outcome.kind == UNREAD_PICTURE:
                pictures[outcome.url] = outcome.reason
            elif outcome is result or outcome.kind not in RESULTS:
                _add(report, outcome)
                if outcome.kind in _PROBLEMS:
                    problems.append(outcome)
    if pictures:
        report.warnings.append(_about_unread(pictures))
    report.warnings = list(dict.fromkeys(report.warnings))
    # What is new comes first, because summaries and alerts show only the first few.
    new, old = [o for o in reversed(problems) if o.is_new], [o for o in problems if not o.is_new]
    report.problems = list(dict.fromkeys(Problem(o.url, o.step, o.reason) for o in new + old))


def _about_unread(pictures: Mapping[str, str]) -> str:
    examples = ", ".join(f"{url} ({where})" for url, where in islice(pictures.items(), _MOST_EXAMPLES))
    return (
        f"Pictures stand in for text on {several(len(pictures), 'page')}, and what they say is not indexed: "
        f"{examples}{' and more' if len(pictures) > _MOST_EXAMPLES else ''}. "
        "With `extract.images: read`, the model transcribes them."
    )


def add_untouched(report: Report, untouched: Mapping[str, int]) -> None:
    report.pages.unchanged += untouched.get("unchanged", 0)
    report.pages.leaving += untouched.get("leaving", 0)
    report.pages.skipped += untouched.get("skipped", 0)
    if waiting := untouched.get("failing"):
        report.warnings.append(
            f"Not yet due for a retry: {several(waiting, 'page')} that failed earlier. See `ingest failed`."
        )


def add_spend(report: Report, spend: list[Spend]) -> None:
    report.spend, report.cost_usd = spend, total_usd(spend)
    for line in spend:
        if line.purpose == "llm":
            report.llm.calls += line.calls
            report.llm.input_tokens += line.input_tokens
            report.llm.output_tokens += line.output_tokens


def mark_stopped(report: Report, reason: str) -> Report:
    report.status, report.stopped_because = "stopped", reason
    report.verdict, report.concerns = "stopped", [reason]
    report.problems.insert(0, Problem("", "run", reason))
    return report


def _add(report: Report, outcome: Outcome) -> None:
    url, kind, reason = outcome.url, outcome.kind, outcome.reason
    if kind in RESULTS:
        setattr(report.pages, kind, getattr(report.pages, kind) + 1)
    if kind in _CHANGES:
        report.changes.append(Change(url, kind, reason))
    elif kind == "skipped":
        report.skipped.append(Skip(url, reason))
    elif kind == "warning" or (kind == "leaving" and reason):
        report.warnings.append(f"{url}: {reason}" if url else reason)
    if outcome.is_new:
        report.status = "attention"
