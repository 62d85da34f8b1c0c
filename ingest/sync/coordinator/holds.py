"""Pages that look damaged: a few were simply edited, but many at once mean a redesign."""

from collections.abc import Collection

from ingest.state.page import Task
from ingest.sync.brakes import too_many
from ingest.sync.coordinator.agenda import Agenda
from ingest.sync.run import Run


async def judge_held_pages(run: Run, agenda: Agenda, only: Collection[str] | None) -> None:
    held = dict(run.site.pages.held())
    if not held:
        return
    changed = len(held) + run.state.outcomes.tally(run.id).get("updated", 0)
    if run.request.accept or not too_many(len(held), changed):
        await agenda.do(Task.RELEASE, [url for url in held if only is None or url in only], "publishing")
        return
    example = next(iter(held))
    run.flag(
        "",
        "extract",
        f"{len(held)} of {changed} changed pages lost much of their text or their selector, so the site was "
        f"probably redesigned, and their old versions stay. For one, {example}: {held[example]}. Look at it "
        "with `ingest preview`. `ingest doctor` proposes a new selector; --accept publishes them.",
    )
