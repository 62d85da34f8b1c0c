"""`ingest status`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ingest.cli.options import SITE_HELP, JsonOption, LocalOption, load
from ingest.cli.output import counted, print_json, say, say_some
from ingest.core.wording import dollars, several

if TYPE_CHECKING:
    from ingest.app.status import SiteStatus


def status(
    site: Annotated[
        str | None, typer.Argument(metavar="[SITE]", help=f"{SITE_HELP} By default, all.")
    ] = None,
    local: LocalOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show runs, pages per step, what waits, spend and drift."""
    from ingest.app.services import open_state
    from ingest.app.status import known_site, site_status
    from ingest.config.environment import Environment

    loaded = load(site, local) if site else None
    env = loaded.env if loaded else Environment.load()
    with open_state(env, local=loaded.local if loaded else local) as state:
        rows = [known_site(state, loaded)] if loaded else state.sites.every()
        statuses = [site_status(state, row) for row in rows]
    if as_json:
        print_json(statuses[0] if loaded else statuses)
        return
    for one in statuses:
        _show(one)
    if not statuses:
        say(f"No site has been run from this data folder ({env.home}). Start with `ingest run`.")


def _show(status: "SiteStatus") -> None:
    flag = " (--local)" if status.local else ""
    indexed = f"{several(status.indexed, 'page')} and {several(status.chunks, 'chunk')}"
    say(f"{status.site}{flag}: {indexed} in {status.index or 'no index'}", bold=True)
    waiting = [(name, count) for name, count in status.conditions.items() if name != "ok"]
    waiting += [("to be restructured", status.awaiting_rewrite), ("to be mirrored", status.awaiting_mirror)]
    say(f"  categories  {counted(status.categories.items())}")
    say(f"  last step   {counted(status.steps.items())}")
    say(f"  otherwise   {counted(waiting)}")
    if status.needing_a_look:
        retry = f"; the next retry is due at {status.next_retry_at}" if status.next_retry_at else ""
        say(
            f"  attention   {several(status.needing_a_look, 'page')}, which `ingest failed` lists{retry}",
            colour="yellow",
        )
    say(f"  spent       {dollars(status.cost_usd)}")
    for line in status.spend:
        tokens = f"{line.input_tokens:,} tokens in, {line.output_tokens:,} out"
        say(f"              {line.model}: {several(line.calls, 'call')}, {tokens}, {dollars(line.usd)}")
    say_some("Drift", status.drift, colour="yellow")
    runs = [
        f"{run.started_at or 'not yet':20}  {run.status:11}  {dollars(run.cost_usd):8}  "
        + counted((name, count) for name, count in run.pages.items() if name != "discovered")
        for run in status.runs
    ]
    say_some("Runs", runs)
    say()
